"""What holds whatever a model says. This detector answers at random, but alike for the same words."""

from itertools import pairwise
from random import Random

import pytest

from gec_cli.checker import findings_in
from gec_cli.correction.engines import Engine
from gec_cli.correction.kinds import KINDS
from gec_cli.correction.passes import correct_sentences
from gec_cli.detector.detector import Prediction, Suspect
from gec_cli.detector.operations import OPERATIONS, UNLISTED
from gec_cli.options import Options
from gec_cli.text.finding import apply, splice
from gec_cli.text.readers import read
from gec_cli.text.sentences import sentences_of

VOCABULARY = [UNLISTED, *"a an the to of is are i it's don't more not , . ; ? - ' \" ( been dogs".split()]
WORDS = """She he Me I and go goes went to teh the a an apple dont not two dog dogs Ann 42
    , . ? " ' ( ) - “ ’ 🎉 é
    a.txt n't 's do does did what more most big has been is
    it's let's ￼ et al. e.g x THE well-known""".split()
TAGS = "NN NNS NNP VB VBZ VBN MD DT JJ RB IN PRP PRP$ ,".split()
GAPS = [" "] * 12 + ["", "  ", "\n", "\u00a0"]


class Erratic:
    known_words = frozenset(VOCABULARY)

    def predict(self, sentences):
        return [self.prediction([token.text for token in tokens]) for tokens in sentences]

    def prediction(self, words):
        prediction = Prediction([0.001] * (len(words) + 1))
        if len(words) % 2:
            prediction.tags = [Random(word).choice(TAGS) for word in words]
        for index, pair in enumerate(pairwise(["", *words, ""])):
            if (rng := Random(" ".join(pair))).random() < 0.25:
                names = rng.sample([*OPERATIONS, *["delete", "replace"] * 8], 2)
                share, missing = rng.random(), rng.choice([0, 0, rng.random()])
                operations = dict(zip(names, (share, 1 - share), strict=True))
                new = [dict(zip(rng.sample(VOCABULARY, 2), (0.9, 0.1), strict=True)) for _ in range(2)]
                prediction.error[index] = rng.random()
                prediction.suspects[index] = Suspect(missing, operations, *new)
        return prediction


ENGINE = Engine(
    Erratic(), None, {"heads": 1.0}, {"edit": 0.3, "detect": 0.5}, {"chooser": 1.0}, {"gate": 1.0}
)


@pytest.mark.parametrize("syntax", ["text", "markdown", "tokenized"])
@pytest.mark.parametrize("seed", range(4))
def test_findings_are_sound(syntax, seed):
    rng, options = Random(seed), Options()
    kinds = set()
    for _ in range(100):
        text = "".join(rng.choice(WORDS) + rng.choice(GAPS) for _ in range(rng.randint(1, 14)))
        document = read(text, syntax)
        findings = findings_in(document, correct_sentences(sentences_of(document), ENGINE, options), options)
        assert all(a.end <= b.start and a.start < b.start for a, b in pairwise(findings)), text
        for found in findings:
            kinds.add(found.kind)
            assert KINDS[found.kind].rule == found.rule and found.message, text
            assert bool(found.held_back) == (found.replacement is not None and not found.safe), text
            assert text[found.start : found.end] == found.original != found.replacement, text
            assert len(found.alternatives) <= 3, text
            for other in found.alternatives:
                assert splice(text, other.splices, found.start, found.end) == other.replacement, text
        assert all(apply(text, findings).count(kept) == text.count(kept) for kept in ("42", "a.txt", "🎉")), (
            text
        )
    assert len(kinds) > 5

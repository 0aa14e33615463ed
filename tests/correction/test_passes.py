"""The passes over a sentence, with a detector whose answers are written out."""

import pytest

from gec_cli.correction.engines import Engine
from gec_cli.correction.passes import correct_sentences
from gec_cli.correction.review import Reviewer
from gec_cli.detector.detector import Prediction, Suspect
from gec_cli.options import Options
from gec_cli.text.sentences import Sentence

THRESHOLDS = {"edit": 0.4, "comma": 0.7, "detect": 0.6}
VERIFIER = {"bias": -0.5, "chooser": 1.0, "reread": -0.2}


class Scripted:
    """For a word, its error probability and what the heads say of it. Any other word is right."""

    known_words = frozenset({"in", "on"})

    def __init__(self, script):
        self.script = script

    def predict(self, sentences):
        return [self.prediction([token.text for token in tokens]) for tokens in sentences]

    def prediction(self, words):
        errors = [self.script[word][0] if word in self.script else 0.002 for word in words]
        suspects = {n: self.script[word][1] for n, word in enumerate(words) if word in self.script}
        return Prediction([*errors, 0.002], suspects)


def edits(text, script, **options):
    engine = Engine(Scripted(script), None, {"heads": 1.0}, THRESHOLDS, VERIFIER, {"gate": 1.0})
    return correct_sentences([Sentence(text)], engine, Reviewer.of(engine, Options.of(**options)))[
        Sentence(text)
    ]


def becomes(word, chance):
    return 0.9, Suspect(0, {"replace": chance}, {word: 1.0}, {})


def test_a_fix_that_reads_well_gains_confidence():
    (fix,) = edits("We rely at luck.", {"at": becomes("on", 0.5)})
    assert (fix.text, fix.safe) == ("on", True) and fix.confidence > 0.6


def test_a_fix_that_still_looks_wrong_is_only_offered():
    (fix,) = edits("We rely at luck.", {"at": becomes("in", 0.5), "in": (0.9, Suspect(0, {}, {}, {}))})
    assert (fix.text, fix.safe) == ("in", False) and fix.confidence < 0.3


def test_a_fix_in_a_second_sentence_is_read_there():
    script = {
        ",": (0.9, Suspect(0, {"replace": 0.9}, {".": 1.0}, {})),
        "at": becomes("in", 0.5),
        "in": (0.9, Suspect(0, {}, {}, {})),
    }
    found = edits("It is late now, we all rely at luck.", script)
    assert [(fix.text, fix.safe) for fix in found] == [(". We", True), ("in", False)]


@pytest.mark.parametrize(
    ("chance", "options"), [(0.6, {}), (0.6, {"threshold": 0.5}), (0.8, {"threshold": 0.9})]
)
def test_a_comma_that_is_not_sure_is_not_even_hinted_at(chance, options):
    assert edits("At noon we left.", {"we": (0.9, Suspect(chance, {}, {}, {",": 1.0}))}, **options) == []


def test_a_sure_comma_is_added():
    fix, *_ = edits("However we left.", {"we": (0.9, Suspect(0.8, {}, {}, {",": 1.0}))})
    assert (fix.start, fix.text) == (7, ",")


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [("Do not stair at me.", "stair", ["stare"]), ("It has a great size.", "great", [None])],
)
def test_an_unlisted_word_is_a_sound_alike_unless_that_is_far_rarer(text, word, expected):
    assert [edit.text for edit in edits(text, {word: becomes("<unlisted>", 0.95)})] == expected

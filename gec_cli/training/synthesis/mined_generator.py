"""The default generator: errors mined from learners, and everyday slips."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from gec_cli.text.tokens import PLACEHOLDER, tokenize
from gec_cli.training.synthesis.mined import MinedErrors
from gec_cli.training.synthesis.sites import open_class_tags
from gec_cli.training.synthesis.slips import slips_in
from gec_cli.training.synthesis.versions import Cluster, miswrite

# Learners err more often than the writers of the sentences that we start from.
_MINED_BOOST = 0.25
_SECOND_ERROR_BOOST = 1.3


@dataclass(frozen=True)
class MinedGenerator:
    mined: MinedErrors

    def __call__(self, sentences: list[str], tries: int, random: Random) -> Iterator[Cluster]:
        for sentence in sentences:
            correct = _as_in_documents(sentence, random)
            tokens = tokenize(correct)
            written = [token.text for token in tokens]
            words = [word.lower() for word in written]
            versions = []
            for _ in range(tries):
                errors = [
                    *slips_in(words, written, random),
                    *self.mined.errors_in(words, random, _MINED_BOOST),
                ]
                if errors and random.random() < 0.5:
                    errors += self.mined.errors_in(words, random, _SECOND_ERROR_BOOST)
                if (version := miswrite(correct, tokens, errors)).text != correct:
                    versions.append(version)
            yield Cluster(correct, versions)


def _as_in_documents(sentence: str, random: Random) -> str:
    """Sometimes no full stop, as in a list, or inline code in place of a name or beside a noun."""
    if random.random() < 0.06:
        sentence = sentence.removesuffix(".")
    if random.random() > 0.1:
        return sentence
    words = sentence.split(" ")
    for index in random.sample(range(1, len(words) - 1), min(len(words) - 2, 6)):
        before, word, after = words[index - 1 : index + 2]
        if word.istitle() and word.isalpha() and len(word) > 2 and before.islower() and after.islower():
            words[index] = PLACEHOLDER
        elif before == "the" and "NN" in open_class_tags(word):
            words[index - 1 : index + 1] = (
                ["the", f"{PLACEHOLDER} {word}"]
                if open_class_tags(after) or random.random() < 0.5
                else ["", PLACEHOLDER]
            )
        else:
            continue
        break
    return " ".join(filter(None, words))

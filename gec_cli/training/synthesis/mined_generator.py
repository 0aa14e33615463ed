"""The default generator: errors mined from people's corrections, and everyday slips."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from gec_cli.text.tokens import tokenize
from gec_cli.training.synthesis.documents import as_in_documents
from gec_cli.training.synthesis.mined import MinedErrors
from gec_cli.training.synthesis.slips import slips_in
from gec_cli.training.synthesis.versions import Cluster, miswrite

_WRITERS = ((0.8, 0.3, 1), (0.8, 0.3, 1), (0.8, 0.6, 2), (1.0, 1.2, 3), (1.5, 2.5, 6))
"""From careful to struggling: the factor on the slips' rates, that on the mined ones, and the most errors."""


@dataclass(frozen=True)
class MinedGenerator:
    mined: MinedErrors

    def __call__(self, sentences: list[str], tries: int, random: Random) -> Iterator[Cluster]:
        for correct in as_in_documents(sentences, random):
            tokens = tokenize(correct)
            written = [token.text for token in tokens]
            words = [word.lower() for word in written]
            versions = []
            for slip_boost, mined_boost, most in random.choices(_WRITERS, k=tries):
                errors = [
                    *slips_in(words, written, random, slip_boost),
                    *self.mined.errors_in(words, random, mined_boost),
                ]
                random.shuffle(errors)
                if (version := miswrite(correct, tokens, errors, most)).text != correct:
                    versions.append(version)
            yield Cluster(correct, versions)

"""What Wang and Tan's filters share, and the one of them that needs no model."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

from rapidfuzz.distance import Levenshtein

from gec_cli.text.tokens import tokenize
from gec_cli.training.synthesis.versions import Cluster

DISTANCE_LIMIT = 4


class Filter(Protocol):
    name: ClassVar[str]

    def passes(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """For each correct sentence and wrong version, whether to keep the version."""


class DistanceFilter:
    name: ClassVar[str] = "distance"

    def passes(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        return [
            Levenshtein.distance(words(correct), words(wrong)) < DISTANCE_LIMIT for correct, wrong in pairs
        ]


def words(sentence: str) -> list[str]:
    return [token.text for token in tokenize(sentence)]


def sift(clusters: list[Cluster], sieve: Filter) -> list[Cluster]:
    """A cluster goes with its last wrong version; one that never had any stays."""
    pairs = [(cluster.correct, version.text) for cluster in clusters for version in cluster.versions]
    verdicts = iter(sieve.passes(pairs) if pairs else [])
    return [
        Cluster(correct, kept)
        for correct, versions in clusters
        if (kept := [version for version in versions if next(verdicts)]) or not versions
    ]

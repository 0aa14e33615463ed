"""Which annotator a sentence is scored against."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from gec_cli.corpora.m2 import M2Sentence
from gec_cli.evaluation.scores import Counts, f05

Preference = Callable[[float, Counts], tuple[float, ...]]
"""Ranks an annotator by the running F0.5 with them and by the sentence's own counts; the highest wins."""


def candidates(sentence: M2Sentence, annotator: int | None) -> list[int]:
    """The chosen annotator, or else all that the sentence lists. One who is not listed made no edits."""
    return [annotator] if annotator is not None else list(sentence.annotators) or [0]


def choose_annotators(sentences: Iterable[Sequence[Counts]], preference: Preference) -> list[int]:
    """For each sentence in turn, the index of the counts that are best for the score so far."""
    total = np.zeros(3, dtype=int)
    chosen = []
    for options in sentences:
        ranks = list(map(preference, f05(total + np.array(options)).tolist(), options))
        best = ranks.index(max(ranks))
        total += options[best]
        chosen.append(best)
    return chosen

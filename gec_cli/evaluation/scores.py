"""From counts per sentence to scores with bootstrap intervals."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

BETA = 0.5
SAMPLES = 1000
CONFIDENCE = 0.95


class Counts(NamedTuple):
    """One row of a counts array."""

    true_positives: int
    false_positives: int
    false_negatives: int


@dataclass(frozen=True)
class FScore:
    """Scores run from 0 to 1; the interval is that of F0.5."""

    true_positives: int
    false_positives: int
    false_negatives: int
    precision: float
    recall: float
    f05: float
    interval: tuple[float, float] | None


def f05(totals: ArrayLike) -> np.ndarray:
    """F0.5 of summed counts, which lie along the last axis."""
    hits, false_alarms, misses = np.moveaxis(np.asarray(totals), -1, 0)
    weighted_hits = (1 + BETA**2) * hits
    return _share(weighted_hits, weighted_hits + false_alarms + BETA**2 * misses)


def f_score(counts: np.ndarray, samples: int = SAMPLES, seed: int = 0) -> FScore:
    """The score of a (sentences, 3) array. With `samples=0` there is no interval."""
    return f_scores(counts[:, np.newaxis], samples, seed)[0]


def f_scores(counts: np.ndarray, samples: int = SAMPLES, seed: int = 0) -> list[FScore]:
    """One score for each group of a (sentences, groups, 3) array."""
    intervals = bootstrap(counts, f05, samples, seed).tolist() if samples else None
    return [
        FScore(
            hits,
            false_alarms,
            misses,
            precision=float(_share(hits, hits + false_alarms)),
            recall=float(_share(hits, hits + misses)),
            f05=float(f05([hits, false_alarms, misses])),
            interval=tuple(intervals[group]) if intervals else None,
        )
        for group, (hits, false_alarms, misses) in enumerate(counts.sum(axis=0).tolist())
    ]


def bootstrap(
    counts: np.ndarray, statistic: Callable[[np.ndarray], np.ndarray], samples: int, seed: int
) -> np.ndarray:
    """Percentile interval of `statistic` over resampled sentences: low and high, along the last axis."""
    random = np.random.default_rng(seed)
    size = len(counts)
    rows = counts.reshape(size, -1).astype(float)
    totals = [np.bincount(random.integers(size, size=size), minlength=size) @ rows for _ in range(samples)]
    values = statistic(np.reshape(totals, (samples, *counts.shape[1:])))
    tail = (1 - CONFIDENCE) / 2
    return np.moveaxis(np.quantile(values, [tail, 1 - tail], axis=0), 0, -1)


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    # As in the shared tasks' scorers, no mistake out of no chances is a perfect score.
    return np.divide(part, whole, out=np.ones(np.shape(whole)), where=np.greater(whole, 0))

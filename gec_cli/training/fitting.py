"""Coefficients and thresholds, from guesses that are known to be right or wrong."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from gec_cli.correction.scoring import Features

# With fewer examples than this, new coefficients would be noise.
_ENOUGH_TO_FIT = 500


def regression(examples: Sequence[tuple[Features, bool]]) -> Features | None:
    """None if there is too little to go on."""
    if len(examples) < _ENOUGH_TO_FIT or len({right for _, right in examples}) < 2:
        return None
    vectorizer = DictVectorizer(sparse=False)
    rows, right = zip(*examples, strict=True)
    fitted = LogisticRegression(alpha=3.3, fit_intercept=False, max_iter=1000)
    (weights,) = fitted.fit(vectorizer.fit_transform(rows), right).coef_
    return {name: round(float(w), 4) for name, w in zip(vectorizer.feature_names_, weights, strict=True)}


class Guesses(NamedTuple):
    """A corpus's proposed edits, or its flagged words."""

    chances: np.ndarray
    right: np.ndarray
    suspicions: np.ndarray
    """The screen's, of each one's sentence."""
    gold: int

    @classmethod
    def of(cls, rows: Sequence[tuple[float, bool, float]], gold: int) -> "Guesses":
        chances, right, suspicions = np.reshape(rows, (-1, 3)).T
        return cls(chances, right.astype(bool), suspicions, gold)

    def scores(self, threshold: ArrayLike, screen: ArrayLike = 0) -> np.ndarray:
        """F0.5 for each value of whichever threshold is given as several."""
        is_sure = self.chances >= np.reshape(threshold, (-1, 1))
        taken = is_sure & (self.suspicions >= np.reshape(screen, (-1, 1)))
        hits = (taken & self.right).sum(axis=1)
        return 1.25 * hits / np.maximum(taken.sum(axis=1) + 0.25 * self.gold, 1e-9)

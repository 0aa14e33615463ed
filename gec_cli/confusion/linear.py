"""A LIBLINEAR model as arrays, scored with numpy."""

from typing import NamedTuple

import numpy as np

from gec_cli.confusion.keys import ABSENT, find

_LARGEST_STEP = 127


class Linear(NamedTuple):
    """A row for each feature, a column for each word. A weight is its step times its row's scale."""

    keys: np.ndarray
    steps: np.ndarray
    scales: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray, weights: np.ndarray) -> "Linear":
        """Rounds each weight to one byte."""
        scales = (np.abs(weights).max(axis=1) / _LARGEST_STEP).clip(min=1e-4).astype(np.float16)
        return cls(keys, np.round(weights / scales[:, None].astype(np.float32)).astype(np.int8), scales)

    def weights(self, rows: np.ndarray) -> np.ndarray:
        return self.steps[rows] * self.scales[rows].astype(np.float32)[:, None]

    def scores(self, features: np.ndarray) -> np.ndarray:
        """A row for each column of feature keys. Features that the model lacks count for nothing."""
        total = np.zeros((features.shape[1], self.steps.shape[1]), np.float32)
        for rows in find(self.keys, features):
            known = np.flatnonzero(rows != ABSENT)
            total[known] += self.weights(rows[known])
        return total


def probabilities(scores: np.ndarray) -> np.ndarray:
    """LIBLINEAR fits each word against the rest, and normalises the sigmoids."""
    sigmoids = 1 / (1 + np.exp(-scores.astype(np.float64).clip(-50, 50)))
    return sigmoids / sigmoids.sum(axis=1, keepdims=True)

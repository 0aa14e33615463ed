"""From a place's features to the chance of each word of the set."""

from typing import NamedTuple

import numpy as np

from gec_cli.confusion.linear import Linear, probabilities


class Scorer(NamedTuple):
    """Two logistic regressions: the learners' one takes the native one's opinion as features."""

    native: Linear
    learners: Linear
    mixing: np.ndarray
    """The learners' weights for that opinion. All zero where there was no native text."""

    def chances(self, features: np.ndarray, sources: np.ndarray) -> np.ndarray:
        # Not a BLAS product, whose rounding depends on how many rows there are.
        mixed = np.einsum("pf,fw->pw", opinion(self.native, features, sources), self.mixing)
        return probabilities(self.learners.scores(features) + mixed)


def opinion(native: Linear, features: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """How well each word fits each place; then the same again for the source word alone."""
    # Floored, because a very unlikely word is no surer an error; shifted, so that 0 is about one in twenty.
    fits = np.log(probabilities(native.scores(features)) + 1e-4) + 3
    return np.hstack([fits, fits * (np.arange(fits.shape[1]) == sources[:, None])])


def best_alternatives(chances: np.ndarray, sources: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each place, the likeliest word but the one that is there, and its chance."""
    is_source = np.arange(chances.shape[1]) == sources[:, None]
    others = np.where(is_source, -1.0, chances)
    return others.argmax(axis=1), others.max(axis=1)

"""What the network returns for a batch, on any backend."""

from typing import NamedTuple

import numpy as np

TOP_WORDS = 16
SCREENED = "screened"
"""An input of a graph whose words can rest: for each subword, the screen's log odds that it is wrong."""


class Outputs(NamedTuple):
    error: np.ndarray
    """One row for each word."""
    missing: np.ndarray
    operation: np.ndarray
    gated: np.ndarray
    """The rows whose error probability opens the gate. The word heads run on these alone."""
    replacement_chances: np.ndarray
    replacement_words: np.ndarray
    insertion_chances: np.ndarray
    insertion_words: np.ndarray
    tags: np.ndarray | None = None
    """Each word's part of speech, from a network that has that head."""

"""The words near a spelling, found in the vocabulary as a matrix of letters."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from rapidfuzz import process
from rapidfuzz.distance import OSA

from gec_cli.english.words import vocabulary

_LONGEST = 20
_MOST_NEAR = 80


class _Words(NamedTuple):
    spellings: np.ndarray
    lengths: np.ndarray
    letter_sets: np.ndarray


@cache
def _words() -> _Words:
    text = np.frombuffer(b"\n" + vocabulary().lines + bytes(_LONGEST), np.uint8)
    starts, tabs = np.flatnonzero(text == ord("\n"))[:-1] + 1, np.flatnonzero(text == ord("\t"))
    lengths = tabs - starts
    # A short word that was never seen in use is too rare to be what a writer meant.
    kept = (lengths <= _LONGEST) & ((text[tabs + 1] != ord("0")) | (lengths > 7))
    letters, lengths = sliding_window_view(text, _LONGEST)[starts[kept]], lengths[kept].astype(np.int8)
    letters *= np.arange(_LONGEST, dtype=np.int8) < lengths[:, None]
    return _Words(letters.view(f"S{_LONGEST}").ravel(), lengths, _letter_sets(letters))


def _letter_sets(letters: np.ndarray) -> np.ndarray:
    """Each row's letters as a set of bits."""
    sets = np.zeros(len(letters), np.uint32)
    for column in letters.T:
        sets |= np.uint32(1) << (column & 31)
    return sets >> 1


@lru_cache(maxsize=500)
def near_spellings(word: str) -> list[str]:
    """Listed words near a lower-case one, the nearest first."""
    if len(word) > _LONGEST + 2:
        return []
    reach, spelling = 1 + (len(word) > 3) + (len(word) > 6), word.encode("ascii", "replace")
    spellings, lengths, letter_sets = _words()
    # A slip adds one letter at most, and takes one away at most. That rules out nearly all words at once.
    own = _letter_sets(np.frombuffer(spelling, np.uint8)[None])
    is_possible = np.bitwise_count(own ^ letter_sets) <= reach + 1
    rows = np.flatnonzero(is_possible & (np.abs(lengths - len(word)) <= min(reach, 2)))
    # Each letter that one word lacks takes a slip, and so does each letter by which that word is longer.
    theirs, longer = letter_sets[rows], lengths[rows] - len(word)
    lost, gained = np.bitwise_count(own & ~theirs), np.bitwise_count(theirs & ~own)
    fewest_slips = np.maximum(lost + np.maximum(longer, 0), gained - np.minimum(longer, 0))
    possible = spellings.take(rows[fewest_slips <= reach]).tolist()
    near = process.extract(spelling, possible, scorer=OSA.distance, score_cutoff=reach, limit=_MOST_NEAR)
    return [other.decode() for other, _, _ in near if other.lower() != spelling]

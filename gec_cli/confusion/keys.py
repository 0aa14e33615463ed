"""Words and n-grams as 32-bit keys, so that a model is a few sorted arrays and needs no parsing."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

ABSENT = -1

_NUMBER = re.compile(r"\d+")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def normal_form(word: str) -> str:
    """Lower case, with all numbers alike."""
    return word.lower() if word.isalpha() else _NUMBER.sub("0", word.lower())


# Nine words in ten are found here. A larger cache is no faster, and goes on growing for millions of words.
@lru_cache(maxsize=2**13)
def word_key(word: str) -> int:
    return zlib.crc32(normal_form(word).encode("utf-8", "surrogatepass"))


def word_keys(words: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(word_key, words), np.uint32)


def ngram_keys(kind: str, columns: Iterable[np.ndarray], size: int) -> np.ndarray:
    """One key for each row of the columns. N-grams of different kinds get unrelated keys."""
    state = np.full(size, zlib.crc32(kind.encode()), np.uint64) * _MULTIPLIER
    for column in columns:
        state ^= state >> _HALF
        state += column.astype(np.uint64)
        state *= _MULTIPLIER
    return (state >> _HALF).astype(np.uint32)


def find(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Each key's index in a sorted table, or ABSENT."""
    found = np.full(keys.size, ABSENT, np.int32)
    if len(table):
        # Searching in sorted order stays in the processor's cache, which repays the sort several times.
        packed = np.sort(keys.ravel().astype(np.uint64) << _HALF | np.arange(keys.size, dtype=np.uint64))
        ordered = (packed >> _HALF).astype(np.uint32)
        indices = np.searchsorted(table, ordered).clip(max=len(table) - 1)
        found[packed.astype(np.uint32)] = np.where(table[indices] == ordered, indices, ABSENT)
    return found.reshape(keys.shape)


def frequent(keys: np.ndarray, min_count: int) -> tuple[np.ndarray, np.ndarray]:
    """The sorted table of the keys that occur often enough, and their counts."""
    table, counts = np.unique(keys, return_counts=True)
    return table[counts >= min_count], counts[counts >= min_count]

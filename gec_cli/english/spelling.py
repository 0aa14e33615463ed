"""Listed misspellings, near spellings, and spellings that differ only by dialect."""

import re
from bisect import bisect_left, bisect_right
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from gec_cli.english.files import lexicon_rows
from gec_cli.english.words import is_common_word, word_counts

_MOST_NEAR = 150
_ALIKE = (
    (r"(.)\1", r"\1"),
    ("ph", "f"),
    ("ck|q|c(?![eiy])", "k"),
    ("[cz]", "s"),
    ("(?<=.)[aeiouy]+", "a"),
    ("a$", ""),
)


@cache
def listed_misspellings() -> dict[str, str]:
    return {wrong: right for right, *wrongs in lexicon_rows("misspellings.tsv") for wrong in wrongs}


class _Candidates(NamedTuple):
    """Shortest first."""

    words: list[str]
    lengths: list[int]
    letters: np.ndarray


@cache
def _candidates() -> _Candidates:
    """Only words seen in use: the rest of the list is too rare to be what a writer meant."""
    words = [
        word
        for word, count in word_counts().items()
        if count and word.isascii() and (word.islower() or (count >= 40 and not is_common_word(word)))
    ]
    words.sort(key=len)
    return _Candidates(words, list(map(len, words)), _letters_of(words))


def _letters_of(words: list[str]) -> np.ndarray:
    """Each word's letters as a set of bits."""
    codes = np.array(words).view(np.uint32).reshape(len(words), -1)
    return np.bitwise_or.reduce(1 << (codes & 31), axis=1) >> 1


@lru_cache(maxsize=10_000)
def near_spellings(word: str) -> dict[str, float]:
    """Listed words near a lower-case one, each with its cost: about one for each slip."""
    reach = 1 + (len(word) > 3) + (len(word) > 7)
    words, lengths, letters = _candidates()
    first, last = (
        bisect_left(lengths, len(word) - min(reach, 2)),
        bisect_right(lengths, len(word) + min(reach, 2)),
    )
    # A slip adds one letter at most, and takes one away at most. That rules out nearly all words at once.
    own, others = _letters_of([word]), letters[first:last]
    gap = np.maximum(np.bitwise_count(own & ~others), np.bitwise_count(others & ~own))
    possible = [words[n] for n in (first + np.flatnonzero(gap <= reach)).tolist()]
    near = process.extract(word, possible, scorer=OSA.distance, score_cutoff=reach, limit=_MOST_NEAR)
    return {other: spelling_cost(word, other.lower()) for other, _, _ in near if other.lower() != word}


def spelling_cost(wrong: str, right: str) -> float:
    """Slips that keep the sound, or the letters, are the common ones; the first letter is seldom wrong."""
    if wrong.replace("'", "") == right.replace("'", ""):
        return 0.1
    typical = _sound(wrong) == _sound(right) or (len(wrong) == len(right) and sorted(wrong) == sorted(right))
    return OSA.distance(wrong, right) * (0.6 if typical else 1.0) + 0.5 * (wrong[0] != right[0])


@lru_cache(maxsize=20_000)
def _sound(word: str) -> str:
    for letters, sound in _ALIKE:
        word = re.sub(letters, sound, word)
    return word


@cache
def dialect_spellings(dialect: str) -> dict[str, str]:
    """How this dialect writes each word that the other one spells differently."""
    rows = lexicon_rows("dialects.tsv")
    return {row[dialect == "american"]: row[dialect != "american"] for row in rows}


def differ_by_dialect(word: str, other: str) -> bool:
    """Whether two lower-case words are like "colour" and "color"."""
    british = dialect_spellings("british")
    return british.get(word) == other or british.get(other) == word

"""Listed misspellings, near spellings, and spellings that differ only by dialect."""

import re
from bisect import bisect_left, bisect_right
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

from gec_cli.english.files import lexicon_rows
from gec_cli.english.words import is_common_word, word_counts

_MOST_NEAR = 80
_UNVOICED = str.maketrans("bdgvj", "ptkfk", "aeiouhwy'")
_ALIKE = (
    (re.compile(r"(.)(?=\1)"), ""),
    (re.compile("ph"), "f"),
    (re.compile("ck|q|c(?![eiy])"), "k"),
    (re.compile("[cz]"), "s"),
    (re.compile("(?<=.)[aeiouy]+"), "a"),
    (re.compile("a$"), ""),
)


@cache
def listed_misspellings() -> dict[str, str]:
    return {wrong: right for right, *wrongs in lexicon_rows("misspellings.tsv") for wrong in wrongs}


class _Candidates(NamedTuple):
    """Shortest first."""

    words: np.ndarray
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
    return _Candidates(np.array(words, object), list(map(len, words)), _letters_of(words))


def _letters_of(words: list[str]) -> np.ndarray:
    """Each word's letters as a set of bits."""
    codes = np.array(words).view(np.uint32).reshape(len(words), -1)
    return np.bitwise_or.reduce(1 << (codes & 31), axis=1) >> 1


@lru_cache(maxsize=10_000)
def near_spellings(word: str) -> list[str]:
    """Listed words near a lower-case one."""
    reach = 1 + (len(word) > 3) + (len(word) > 6)
    words, lengths, letters = _candidates()
    first, last = (
        bisect_left(lengths, len(word) - min(reach, 2)),
        bisect_right(lengths, len(word) + min(reach, 2)),
    )
    # A slip adds one letter at most, and takes one away at most. That rules out nearly all words at once.
    own, others = _letters_of([word]), letters[first:last]
    gap = np.maximum(np.bitwise_count(own & ~others), np.bitwise_count(others & ~own))
    possible = words[first:last][gap <= reach].tolist()
    near = process.extract(word, possible, scorer=OSA.distance, score_cutoff=reach, limit=_MOST_NEAR)
    return [other for other, _, _ in near if other.lower() != word]


def spelling_cost(wrong: str, right: str) -> float:
    """About one for each slip. One that keeps the sound or the letters is less, a first letter more."""
    if wrong.replace("'", "") == right.replace("'", ""):
        return 0.1
    typical = _sound(wrong) == _sound(right) or (len(wrong) == len(right) and sorted(wrong) == sorted(right))
    return OSA.distance(wrong, right) * (0.6 if typical else 1.0) + 0.5 * (wrong[0] != right[0])


def surprise(wrong: str, right: str) -> float:
    """How unlikely this misspelling of that word is, in nats: about 3 for one slip.

    The weights are those of a regression that ranks near words, fitted on TOEFL-Spell and W&I train.
    """
    if wrong.replace("'", "") == right.replace("'", ""):
        return 0.5
    return (
        1.5 * OSA.distance(wrong, right)
        + 0.5 * OSA.distance(_sound(wrong), _sound(right))
        + 1.3 * OSA.distance(_consonants(wrong), _consonants(right))
        + 1.1 * Indel.distance(sorted(wrong), sorted(right))
        + 1.1 * max(len(wrong) - len(right), 0)
        + 2.4 * (wrong[0] != right[0])
    )


@lru_cache(maxsize=20_000)
def _consonants(word: str) -> str:
    """Those that are heard, with no difference between voiced and unvoiced."""
    return "".join(letter for letter, _ in groupby(_sound(word).translate(_UNVOICED)))


@lru_cache(maxsize=20_000)
def _sound(word: str) -> str:
    for letters, sound in _ALIKE:
        word = letters.sub(sound, word)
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

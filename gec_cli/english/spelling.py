"""Listed misspellings, near spellings, and spellings that differ only by dialect."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gec_cli.english.files import lexicon_rows
from gec_cli.english.words import is_common_word, word_counts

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


@cache
def _words_by_length() -> dict[int, list[str]]:
    """Only words seen in use: the rest of the list is too rare to be what a writer meant."""
    found = defaultdict(list)
    for word, count in word_counts().items():
        if word.isascii() and (count if word.islower() else count >= 40 and not is_common_word(word)):
            found[len(word)].append(word)
    return found


@lru_cache(maxsize=10_000)
def near_spellings(word: str) -> dict[str, float]:
    """Listed words near a lower-case one, each with its cost: about one for each slip."""
    reach = 1 + (len(word) > 3) + (len(word) > 7)
    words = _words_by_length()
    return {
        candidate: spelling_cost(word, candidate.lower())
        for length in range(len(word) - min(reach, 2), len(word) + min(reach, 2) + 1)
        for candidate, _, _ in process.extract(
            word, words.get(length, ()), scorer=OSA.distance, score_cutoff=reach, limit=40
        )
        if candidate.lower() != word
    }


def spelling_cost(wrong: str, right: str) -> float:
    """Slips that keep the sound, or the letters, are the common ones; the first letter is seldom wrong."""
    if wrong.replace("'", "") == right.replace("'", ""):
        return 0.1
    typical = _sound(wrong) == _sound(right) or sorted(wrong) == sorted(right)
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

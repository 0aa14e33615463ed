"""How a misspelling differs from a word, as features for the speller."""

import re
from functools import lru_cache
from itertools import groupby

from rapidfuzz.distance import OSA, Indel, Prefix

Features = dict[str, float]

_VOWELS = "aeiouy"
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_UNVOICED = str.maketrans("bdgvj", "ptkfk", "aeiouhwy'")
_ALIKE = (
    (re.compile(r"(.)(?=\1)"), ""),
    (re.compile("ph"), "f"),
    (re.compile("ck|q|c(?![eiy])"), "k"),
    (re.compile("[cz]"), "s"),
    (re.compile("(?<=.)[aeiouy]+"), "a"),
    (re.compile("a$"), ""),
)


def spelling_cost(wrong: str, right: str) -> float:
    """About one for each slip. One that keeps the sound or the letters is less, a first letter more."""
    if wrong.replace("'", "") == right.replace("'", ""):
        return 0.1
    typical = _sound(wrong) == _sound(right) or (len(wrong) == len(right) and sorted(wrong) == sorted(right))
    return OSA.distance(wrong, right) * (0.6 if typical else 1.0) + 0.5 * (wrong[0] != right[0])


def slip_features(wrong: str, right: str) -> Features:
    """For two lower-case spellings."""
    distance = OSA.distance(wrong, right)
    features = {
        "distance": distance,
        "distance per letter": distance / len(right),
        "sound": OSA.distance(_sound(wrong), _sound(right)),
        "consonants": OSA.distance(_consonants(wrong), _consonants(right)),
        "letters": Indel.distance(sorted(wrong), sorted(right)),
        "longer": max(len(wrong) - len(right), 0),
        "first letter": wrong[0] != right[0],
        "last letter": wrong[-1] != right[-1],
        "ends kept": wrong[:2] == right[:2] and wrong[-2:] == right[-2:],
        "cut short": right.startswith(wrong),
        "letters in front": wrong.endswith(right),
        "letters behind": wrong.startswith(right),
        "only doubling": _undoubled(wrong) == _undoubled(right),
        "only an apostrophe": wrong.replace("'", "") == right.replace("'", ""),
    }
    if distance == 1:
        features[_one_slip(wrong, right)] = 1
    return features


def _one_slip(wrong: str, right: str) -> str:
    place = Prefix.similarity(wrong, right)
    written, meant = wrong[place : place + 1], right[place : place + 1]
    if len(wrong) < len(right):
        return "vowel dropped" if meant in _VOWELS else "consonant dropped"
    if len(wrong) > len(right):
        return "vowel added" if written in _VOWELS else "consonant added"
    if wrong[place + 1 :] != right[place + 1 :]:
        return "letters swapped"
    if written in _VOWELS and meant in _VOWELS:
        return "other vowel"
    return "next key" if written + meant in _KEYBOARD or meant + written in _KEYBOARD else "other letter"


def _undoubled(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


@lru_cache(maxsize=2_000)
def _consonants(word: str) -> str:
    """Those that are heard, with no difference between voiced and unvoiced."""
    return _undoubled(_sound(word).translate(_UNVOICED))


@lru_cache(maxsize=2_000)
def _sound(word: str) -> str:
    for letters, sound in _ALIKE:
        word = letters.sub(sound, word)
    return word

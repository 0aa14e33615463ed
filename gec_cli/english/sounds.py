"""Whether a word takes "a" or "an"."""

import re

from gec_cli.english.words import frequency, is_common_word, uses

_CONSONANT_SOUND = re.compile(
    r"eu|ewe|ouija|once|one(?!r|i)|uni(?![mn]|d[el]|r|ss)|unanim|unary|u[bkrstv][aeiou]|ukr|ufo|ugand"
)
_VOWEL_SOUND = re.compile(r"[aeiou]|hour|honest|honou?r|heir")
# Said both ways, by dialect or by register.
_EITHER = re.compile(r"herb|histor|homage|hotel|heroic|habitual|hors$|hypothe|ukulele")

_INITIALISM = re.compile(r"([A-Z]{2,})(?:\d\w*|v\d|s)?")
# "sequel", "snip", and those that are read out in full.
_NO_LETTERS = frozenset("SQL SNP MB MSG SRC STR FMT LB SQ ST MR MRS NB".split())
_SYLLABLE = re.compile(r"(?:[FHLMNRS]|F[LR]|S[CHKLMNPTW]|S[CPT]R|SPL|SQ|SCH|RH)[AEIOUY]|SCSI")
_WHOLE_NUMBER = re.compile(r"([1-9]\d{0,2})(?:,\d{3})*(?:\.\d+)?(?:th)?")


def indefinite_article(word: str) -> str | None:
    """None where the spelling does not settle it: single letters, "NASA" and "SQL", unlisted words."""
    word = word.removesuffix("'s")
    if initialism := _INITIALISM.fullmatch(word):
        return _before_capitals(initialism[1])
    if number := _WHOLE_NUMBER.fullmatch(word):
        return "an" if word[0] == "8" or number[1] in ("11", "18") else "a"
    lower = word.lower()
    sayable = lower.isascii() and lower.isalpha() and len(lower) > 1 and re.search("[aeiouy]", lower)
    is_known = frequency(lower) or (word[1:].islower() and uses(lower) and _is_said_as_spelt(lower))
    if not sayable or not is_known or _EITHER.match(lower) or lower[0] == "x":
        return None
    return "an" if _VOWEL_SOUND.match(lower) and not _CONSONANT_SOUND.match(lower) else "a"


def _is_said_as_spelt(term: str) -> bool:
    """Unlike "ndarray" and "ulimit", whose first letter is said by its name."""
    return len(term) > 5 and (term[0] in "aeiobcdgjkpqtvwyz" or bool(_SYLLABLE.match(term.upper())))


def _before_capitals(capitals: str) -> str | None:
    """They may be spelt out or said as a word, and often both ways take the same article."""
    first, lower = capitals[0], capitals.lower()
    if len(capitals) > 3 and is_common_word(lower) and frequency(lower) > 5:
        return indefinite_article(lower)
    if first in "AEIO":
        return None if len(capitals) > 2 and _CONSONANT_SOUND.match(lower) else "an"
    if first == "U":
        return "a" if len(capitals) < 4 or capitals[1] in "UST" else None
    if first in "FHLMNRSX":
        return None if capitals in _NO_LETTERS or _SYLLABLE.match(capitals) or len(capitals) > 5 else "an"
    return "a"


def by_sound(word: str, following: str) -> str:
    """A model says that an indefinite article is wanted; the next word's sound says which."""
    return (word in ("a", "an") and indefinite_article(following)) or word

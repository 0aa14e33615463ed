"""Whether a word takes "a" or "an"."""

import re

from gec_cli.english.words import frequency

_CONSONANT_SOUND = re.compile(
    r"eu|ewe|ouija|once|one(?!r|i)|uni(?![mn]|d[el]|r|ss)|unanim|unary|u[bkrstv][aeiou]|ukr|ufo|ugand"
)
_VOWEL_SOUND = re.compile(r"[aeiou]|hour|honest|honou?r|heir")
# Said both ways, by dialect or by register.
_EITHER = re.compile(r"herb|histor|homage|hotel|heroic|habitual|hors$|hypothe|ukulele")


def indefinite_article(word: str) -> str | None:
    """None where the spelling does not settle it: letters, initialisms, numbers, unlisted words."""
    lower = word.lower().removesuffix("'s")
    sayable = lower.isascii() and lower.isalpha() and len(lower) > 1 and re.search("[aeiouy]", lower)
    if not sayable or word.isupper() or not frequency(lower) or _EITHER.match(lower) or lower[0] == "x":
        return None
    return "an" if _VOWEL_SOUND.match(lower) and not _CONSONANT_SOUND.match(lower) else "a"


def by_sound(word: str, following: str) -> str:
    """A model says that an indefinite article is wanted; the next word's sound says which."""
    return (word in ("a", "an") and indefinite_article(following)) or word

"""Whether a new spelling of an unlisted word is surely the word that was meant."""

import re

from gec_cli.correction.analysis import Analysis
from gec_cli.english.grammar import FUNCTION_WORDS, NEGATIONS, NUMBERS, PRONOUNS
from gec_cli.english.inflections import paradigms, tags_of
from gec_cli.english.misspellings import listed_misspellings
from gec_cli.english.neighbours import near_spellings
from gec_cli.english.slips import spelling_cost
from gec_cli.english.speller import surprise
from gec_cli.english.words import frequency, is_common_word, is_word
from gec_cli.text.language import foreign_words

_LONG_WORD = 7
# Of two words, the first starts with a negative prefix and the second with another letter.
_NEGATIVE_PREFIX = re.compile(r"(?=(.))(?:un|in|im|ir|il|dis|non|mis)\S{4,} (?!\1|e[nm])")
_ENDINGS = FUNCTION_WORDS | {"ion", "ions", "able", "ness", "full"}
# "callout", "signoff": a verb and its particle.
_PHRASAL = re.compile(r"(.{3,})(?:out|off|up|down|over)")
_PREFIXED = re.compile(r"(?:re|un|de|pre|non|sub|mis|over|under|auto|multi)(.{5,})")


def is_close_spelling(analysis: Analysis, index: int, old: str, new: str) -> bool:
    if len(old) < 4 and new not in FUNCTION_WORDS:
        # Likelier an abbreviation than a slip.
        return False
    if _extends(old, new):
        return False
    neighbours = [analysis.word(index - 1).lower(), analysis.word(index + 1).lower()]
    if old in foreign_words() or any(
        word in foreign_words() and frequency(word) < 300 for word in neighbours
    ):
        return False
    if _NEGATIVE_PREFIX.match(f"{old} {new}") or _NEGATIVE_PREFIX.match(f"{new} {old}"):
        return False
    forms = {form for paradigm in paradigms(new) for forms in paradigm.values() for form in forms}
    cost = min(spelling_cost(old, form) for form in forms | {new})
    # A long word can have several slips, and still be recognised.
    sounds_alike = len(old) > 5 and min(surprise(old, form) for form in forms | {new}) <= 3.5 + 0.6 * len(old)
    # "thre" is as near to "three" as to "the".
    rivals = (word for word in near_spellings(old) if word != new)
    facts = (word for word in rivals if word in NUMBERS | NEGATIONS or _is_opposite(word, new))
    is_close = cost <= (2 if len(old) > 8 else 1.5) or sounds_alike
    return is_close and not any(spelling_cost(old, word.lower()) <= cost for word in facts)


def _extends(word: str, stem: str) -> bool:
    """Jargon adds letters at either end of a short word: "dword", "tracee". Slips there are of few kinds."""
    slips = {stem[0] + stem, stem + stem[-1], stem + "e", stem + "s"} - {stem.removesuffix("e") + "ee"}
    return len(stem) < _LONG_WORD and (word.startswith(stem) or word.endswith(stem)) and word not in slips


def _is_opposite(word: str, other: str) -> bool:
    """As "asymmetric" is of "symmetric", and "meaningless" of "meanings"."""
    is_prefixed = len(other) > 5 and (word == "a" + other or other == "a" + word)
    return is_prefixed or (word.endswith("less") and "less" not in other and other.startswith(word[:-4]))


def is_coinage(word: str, guess: str) -> bool:
    """ "manpage" and "pyparsing" are made of words, so are hardly slips for "manage" and "parsing"."""
    if word in listed_misspellings() or guess in PRONOUNS or spelling_cost(word, guess) < 1:
        return False
    if (prefixed := _PREFIXED.fullmatch(word)) and is_word(prefixed[1]) and spelling_cost(word, guess) > 1:
        return True
    if (phrasal := _PHRASAL.fullmatch(word)) and "VB" in tags_of(phrasal[1]):
        return True
    # Where one letter stands for another, as in "dependend", the two words are a coincidence.
    cuts = range(3, len(word) - 2 - (len(word) == len(guess)))
    return word[2:] == guess or any(
        min(frequency(word[:cut]), frequency(word[cut:])) > 200 and is_common_word(word[cut:])
        for cut in cuts
        if word[cut:] not in _ENDINGS
    )

"""What the edit heads can say about a word. Training labels and proposals both read this table."""

from collections.abc import Callable
from functools import partial

from gec_cli.english.inflections import TAGS, inflect
from gec_cli.english.words import capitalize, frequency, is_common_word, match_case

# The heads apply what they know of verbs to these too, which the table does not cover.
_AUXILIARY_FORMS = {
    "VBZ": {
        "don't": "doesn't",
        "haven't": "hasn't",
        "aren't": "isn't",
        "weren't": "wasn't",
        "are": "is",
        "were": "was",
    },
    "VB": {"doesn't": "don't", "hasn't": "haven't"},
    "VBD": {"don't": "didn't", "doesn't": "didn't", "haven't": "hadn't", "hasn't": "hadn't", "are": "were"},
}


def _inflected(word: str, tag: str) -> str | None:
    form = _AUXILIARY_FORMS.get(tag, {}).get(word.lower()) or inflect(word.lower(), tag)
    return form and match_case(form, word)


def _possessive(word: str) -> str | None:
    if not word.isalpha():
        return None
    if not word.endswith("s") or word.endswith("ss"):
        return word + "'s"
    owner = _inflected(word, "NN") if word.endswith("ies") else word[:-1]
    # "James" is not more than one Jame.
    return owner + "'s" if owner and frequency(owner) > max(frequency(word) / 20, 20) else None


def _not_possessive(word: str) -> str | None:
    return word[:-2] if word.endswith("'s") else None


def _plural_for_possessive(word: str) -> str | None:
    return _inflected(word[:-2], "NNS") if word.endswith("'s") else None


def _split(word: str) -> str | None:
    halves = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
    usable = [
        pair
        for pair in halves
        if all(is_common_word(half) and (len(half) > 1 or half in "aAI") for half in pair)
    ]
    return " ".join(max(usable, key=lambda pair: min(map(frequency, pair)))) if usable else None


REWRITES: dict[str, Callable[[str], str | None]] = {
    "capitalize": capitalize,
    "lowercase": str.lower,
    "possessive": _possessive,
    "not-possessive": _not_possessive,
    "plural-for-possessive": _plural_for_possessive,
    "split": _split,
    **{tag: partial(_inflected, tag=tag) for tags in TAGS.values() for tag in tags},
}
"""Operations that make the new word from the old one alone."""

MOVES = {f"move{distance:+}": distance for distance in (1, 2, 3, 4, -2, -3, -4)}
"""How many words to jump. One to the left is said as the neighbour's one to the right."""

OPERATIONS = ("keep", "delete", "replace", "respell", "merge", *REWRITES, *MOVES)
OPERATION_IDS = {name: index for index, name in enumerate(OPERATIONS)}

UNLISTED = "<unlisted>"
"""Entry 0 of the word heads' vocabulary: the right word is none of the others."""

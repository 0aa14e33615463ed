"""What the edit heads can say about a word. Training labels and proposals both read this table."""

from collections.abc import Callable
from functools import partial

from gec_cli.english.inflections import TAGS, inflect
from gec_cli.english.words import capitalize, frequency, is_common_word, is_word, match_case


def _inflected(word: str, tag: str) -> str | None:
    form = inflect(word.lower(), tag)
    return form and match_case(form, word)


def _possessive(word: str) -> str | None:
    if "'" in word:
        return None
    singular = _inflected(word, "NN") if word.endswith("ies") else word.removesuffix("s")
    return (singular if singular and is_word(singular) and not word.endswith("ss") else word) + "'s"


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

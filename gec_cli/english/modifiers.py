"""Compounds that take a hyphen before a noun, as in "a large-scale problem"."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from gec_cli.english.files import lexicon_rows
from gec_cli.english.grammar import AUXILIARIES, FUNCTION_WORDS, MID_ADVERBS, NEGATIONS, PRONOUNS
from gec_cli.english.inflections import tags_of

# After these, the words are a predicate or have an adverb of their own: "is well known", "very high level".
_NOT_BEFORE = AUXILIARIES | PRONOUNS | NEGATIONS | {"very", "too", "so", "how", "as", "more", "most", "less"}


@cache
def _modifiers() -> dict[tuple[str, str], list[list[str]]]:
    """By their first two words, the longest first."""
    found: dict[tuple[str, str], list[list[str]]] = {}
    compounds = [compound.split("-") for (compound,) in lexicon_rows("modifiers.txt")]
    for compound in sorted(compounds, key=len, reverse=True):
        found.setdefault((compound[0], compound[1]), []).append(compound)
    return found


@lru_cache(maxsize=2_000)
def _is_noun(word: str) -> bool:
    tags = tags_of(word)
    is_grammar = word in FUNCTION_WORDS or word in MID_ADVERBS
    return bool(tags & {"NN", "NNS"}) and not is_grammar and not tags & {"VBD", "VBG", "RB"}


def stands_before_noun(before: str, after: str) -> bool:
    """Whether the words between these two can modify the second."""
    return before.lower() not in _NOT_BEFORE and before != "-" and after.islower() and _is_noun(after)


def _may_be_basis(word: str) -> bool:
    """Any noun or acronym joins "based", so those compounds are not listed."""
    return word.isalpha() and ((word.isupper() and len(word) > 1) or _is_noun(word))


def open_modifiers(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The spans of words that lack their hyphens."""
    modifiers = _modifiers()
    for start, (word, second) in enumerate(pairwise(words[:-1])):
        compounds = modifiers.get((word if start else word.lower(), second), ())
        if second == "based" and _may_be_basis(word):
            compounds = [[word, "based"]]
        for compound in compounds:
            end = start + len(compound)
            if end < len(words) and list(words[start + 1 : end]) == compound[1:]:
                if stands_before_noun(words[start - 1] if start else "", words[end]):
                    yield start, end
                break

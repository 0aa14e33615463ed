"""Forms of a word, from a table, so that no invented form is ever written."""

import re
from functools import cache, lru_cache

from gec_cli.english.files import lexicon_bytes
from gec_cli.english.words import is_word, word_counts

TAGS = {"NOUN": ("NN", "NNS"), "VERB": ("VB", "VBZ", "VBD", "VBN", "VBG"), "ADJ": ("JJ", "JJR", "JJS", "RB")}
"""The Penn tags of each part of speech, in the order of the table's columns."""

DEGREE_TAGS = frozenset({"JJR", "JJS"})

Paradigm = dict[str, list[str]]

_REGULAR_ENDING = re.compile(r"(.{2,}?)(ies|ied|ier|iest|es|ed|ing|er|est|s|d)")


@cache
def _lines() -> list[bytes]:
    return lexicon_bytes("inflections.tsv").splitlines()


def _rows_with(form: str) -> list[list[str]]:
    """The word list names the table's rows that hold each form, so that no index is built at start-up."""
    return [_lines()[int(number)].decode().split("\t") for number in word_counts().cells(form)[1:]]


@lru_cache(maxsize=3_000)
def paradigms(word: str) -> list[Paradigm]:
    """Every set of forms that this lower-case word belongs to. "goed" and "womans" find theirs too."""
    rows = _rows_with(word) or [row for stem in _regular_stems(word) for row in _rows_with(stem)]
    if word.endswith("s") and all(row[0] != "NOUN" for row in rows):
        # "knifes" is listed as a verb, and may yet be meant for "knives".
        rows += [row for row in _rows_with(word[:-1]) if row[0] == "NOUN"]
    return [
        {tag: cell.split("/") for tag, cell in zip(TAGS[part], cells, strict=True) if cell}
        for part, *cells in rows
    ]


def _regular_stems(word: str) -> list[str]:
    match = _REGULAR_ENDING.fullmatch(word)
    if not match or is_word(word):
        return []
    stem, ending = match.groups()
    if ending.startswith("ie"):
        return [stem + "y"]
    if ending[0] not in "ei":
        return [stem]
    return [stem, stem[:-1]] if stem[-1] == stem[-2] else [stem + "e", stem]


def inflect(word: str, tag: str) -> str | None:
    """The form of a lower-case word for a tag, where that is another word."""
    options = [
        forms for paradigm in paradigms(word) if (forms := paradigm.get(tag)) and _is_other(word, forms, tag)
    ]
    return options[0][0] if options else None


@lru_cache(maxsize=2_000)
def tags_of(word: str) -> frozenset[str]:
    return frozenset(tag for paradigm in paradigms(word) for tag, forms in paradigm.items() if word in forms)


def classes_of(word: str) -> set[str]:
    """Its parts of speech, as the first two letters of their tags."""
    return {tag[:2] for tag in tags_of(word)}


def are_related(word: str, other: str) -> bool:
    """Whether two lower-case words are forms of one word."""
    return any(other in forms for paradigm in paradigms(word) for forms in paradigm.values())


def _is_other(word: str, forms: list[str], tag: str) -> bool:
    """ "travelled" is as good as "traveled", but "person" is listed as a plural only for rare uses."""
    return forms[0] != word if tag == "NNS" else word not in forms


def is_plural(word: str) -> bool:
    """Many singulars are listed as their own plural too, for their uncountable use; those are not."""
    return tags_of(word) & {"NN", "NNS"} == {"NNS"}

"""Acronyms that a text uses before it defines them, or defines twice."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gec_cli.english.grammar import FUNCTION_WORDS

_BRACKETED = re.compile(r" \(([A-Z]{2,8})s?\)")
_WORD = re.compile(r"[A-Za-z]+")
# An abstract stands alone, and so does a new chapter: both define their own.
_OPENING, _SHORTEST_ABSTRACT = 2_000, 300
"""In characters, as is the chapter."""
_CHAPTER = 15_000


class Misplaced(NamedTuple):
    paragraph: int
    start: int
    end: int
    text: str | None
    """What should stand there instead; None where the writer must move the definition."""
    kind: str
    long_form: str


def _long_form_start(text: str, end: int, acronym: str) -> int | None:
    """Where the words start whose initials spell it. Small words may go without a letter."""
    letters = list(acronym.lower())
    for word in reversed(list(_WORD.finditer(text, max(end - 30 * len(acronym), 0), end))):
        if word[0][0].lower() == letters[-1]:
            letters.pop()
        elif word[0] not in FUNCTION_WORDS:
            break
        if not letters:
            return word.start()
    return None


def misplaced_acronyms(paragraphs: Sequence[str]) -> Iterator[Misplaced]:
    """Headings and captions must be left out, as they are read on their own."""
    defined: dict[str, tuple[int, int, str]] = {}
    position = 0
    for number, text in enumerate(paragraphs):
        for match in _BRACKETED.finditer(text):
            acronym = match[1]
            if (start := _long_form_start(text, match.start(), acronym)) is None:
                continue
            long_form = text[start : match.start()]
            if acronym not in defined:
                if early := _first_use(acronym, [*paragraphs[:number], text[:start]]):
                    yield Misplaced(*early, None, "undefined-acronym", long_form)
            else:
                first, then, meaning = defined[acronym]
                in_abstract = (
                    first < number and then < _OPENING and len(paragraphs[first]) > _SHORTEST_ABSTRACT
                )
                is_same = meaning.lower().rstrip("s") == long_form.lower().rstrip("s")
                if is_same and not in_abstract and position - then < _CHAPTER:
                    yield Misplaced(
                        number, start, match.end(), match[0][2:-1], "redefined-acronym", long_form
                    )
            defined[acronym] = number, position, long_form
        position += len(text)


def _first_use(acronym: str, paragraphs: list[str]) -> tuple[int, int, int] | None:
    """Not if it first stands beside a bracket, where it may be defined in another way."""
    use = re.compile(rf"(?<![\w./-]){acronym}s?(?![\w/-]|\.\w)")
    for number, text in enumerate(paragraphs):
        if acronym in text and (match := use.search(text)):
            is_glossed = text.endswith("(", 0, match.start()) or text.startswith((" (", ")"), match.end())
            return None if is_glossed else (number, *match.span())
    return None

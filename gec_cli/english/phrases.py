"""Fixed phrases, collocations and false friends that writers get wrong, each with its reason."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from gec_cli.english.files import lexicon_rows
from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.english.phrase_patterns import Pattern, spellings


class Entry(NamedTuple):
    pattern: Pattern
    replacements: list[str]
    kind: str
    reason: str


class Misuse(NamedTuple):
    """Words `start:end` should be the first of the fixes, or else another of them."""

    start: int
    end: int
    fixes: list[list[str]]
    kind: str
    reason: str


def entries() -> Iterator[Entry]:
    kind = reason = ""
    for cells in lexicon_rows("phrases.tsv"):
        if len(cells) == 1:
            kind = cells[0].removesuffix(":")
        else:
            reason = cells[2] if len(cells) > 2 else reason
            yield Entry(Pattern(cells[0]), cells[1].removeprefix("-").split(" / "), kind, reason)


@cache
def _entries_by_word() -> dict[str, list[Entry]]:
    """Each entry is filed under its rarest words, so that most sentences try very few."""
    index = defaultdict(list)
    for entry in entries():
        rarest = min(entry.pattern.required, key=_commonness)
        for word in spellings(rarest):
            index[word].append(entry)
    return dict(index)


def _commonness(element: str) -> float:
    """Guessed from the words' lengths, as looking them all up would slow the start."""
    return sum(1 if word in FUNCTION_WORDS else len(word) ** -2 for word in element.split("|"))


def misuses(words: Sequence[str]) -> Iterator[Misuse]:
    index, lower = _entries_by_word(), [word.lower().replace(" ", "") for word in words]
    line, present = f" {' '.join(lower)} ", set(lower)
    for word in sorted(index.keys() & present):
        for pattern, replacements, kind, reason in index[word]:
            if not pattern.may_match(present):
                continue
            counted = start = 0
            for match in pattern.matches(line):
                start, counted = (
                    start + line.count(" ", counted, match.start("phrase")),
                    match.start("phrase"),
                )
                end = start + match["phrase"].count(" ")
                fixes = [pattern.rewrite(match, replacement) for replacement in replacements]
                yield Misuse(start, end, fixes, kind, reason)

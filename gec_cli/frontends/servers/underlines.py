"""Findings as spans that can be underlined: one for a missing word takes in a word beside the gap."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from gec_cli.checker import findings_in
from gec_cli.english.words import is_word
from gec_cli.frontends.servers.scheduler import Edits
from gec_cli.options import Options
from gec_cli.text.document import Block, Document
from gec_cli.text.finding import Alternative, Finding
from gec_cli.text.projection import rivals, unpadded
from gec_cli.text.prose_index import ProseIndex
from gec_cli.text.sentences import split

_WORD = r"\w[\w'’\u0300-\u036f]*"
_WORD_AFTER = re.compile(rf"\W{{0,3}}{_WORD}")
_WORD_BEFORE = re.compile(rf"{_WORD}\W{{0,3}}\Z")
_LONGEST_WORD = 60


class Underline(NamedTuple):
    start: int
    end: int
    fixes: list[Alternative]
    """The likeliest first. Each replacement is for all of `start:end`."""
    finding: Finding
    block: Block
    sentence: str
    place: int
    """In the sentence."""

    @property
    def is_unknown_word(self) -> bool:
        word = self.finding.original
        return self.finding.rule == "spelling" and word.isalpha() and not is_word(word)


def underlines_in(document: Document, edits: Edits, options: Options) -> list[Underline]:
    """In order. Like findings, they do not overlap."""
    text, prose = document.text, _Prose(document)
    located = findings_in(document, edits, options)
    findings = [unpadded(finding, text) for finding in located]
    underlines: list[Underline] = []
    for index, finding in enumerate(findings):
        start, end = finding.start, finding.end
        if start == end:
            earliest = underlines[-1].end if underlines else 0
            latest = findings[index + 1].start if index + 1 < len(findings) else len(text)
            free = (span for span in prose.beside(finding) if earliest <= span[0] and span[1] <= latest)
            start, end = next(free, (start, end))
        fixes = [
            Alternative(f"{text[start : fix.start]}{fix.replacement}{text[fix.end : end]}", fix.splices)
            for fix in (unpadded(rival, text) for rival in rivals(located[index]))
        ]
        underlines.append(Underline(start, end, fixes, finding, *prose.around(finding.start)))
    return underlines


class _Prose:
    def __init__(self, document: Document) -> None:
        self._text, self._blocks, self._index = document.text, document.blocks, ProseIndex(document)

    def around(self, offset: int) -> tuple[Block, str, int]:
        """The block, the sentence, and the place in it."""
        number, inside = self._index.place_of(offset)
        block, sentences = self._blocks[number], split(self._blocks[number])
        position = max(bisect_right(sentences, inside, key=lambda located: located[0]) - 1, 0)
        if not sentences:
            return block, "", 0
        start, sentence = sentences[position]
        return block, sentence.text, inside - start

    def beside(self, gap: Finding) -> Iterator[tuple[int, int]]:
        """Spans that touch the gap, best first: a word with no markup in between, then any character."""
        at = gap.start
        before, after = self._index.piece_at(at - 1), self._index.piece_at(at)
        words = [
            before.verbatim
            and before.end >= at
            and _WORD_BEFORE.search(self._text, max(before.start, at - _LONGEST_WORD), at),
            after.verbatim and after.start <= at and _WORD_AFTER.match(self._text, at, after.end),
        ]
        # "the " belongs with the word after it, and "," with the word before.
        leans_forward = (gap.replacement or "").endswith(" ")
        yield from (word.span() for word in (reversed(words) if leans_forward else words) if word)
        yield from (
            (start, start + 1) for start in (at, at - 1) if self._text[start : start + 1] not in "\r\n"
        )

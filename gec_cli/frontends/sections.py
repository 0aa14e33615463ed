"""A part cut into sections of a few seconds' work, whose findings do not depend on the cuts."""

from collections.abc import Callable, Iterator
from copy import copy
from itertools import groupby
from typing import TypeVar

from gec_cli.frontends.inputs import Part
from gec_cli.text.document import Block, Document, uses_curly_quotes

SECTION_CHARACTERS = 64_000

Entry = TypeVar("Entry")


class Sectioner:
    """Is given each part in order.

    A new apostrophe in a paragraph that has no quotes follows the rest of the document. A stream
    has no rest as yet, so there it follows the last paragraph that had any.
    """

    def __init__(self) -> None:
        self.curly = False

    def sections(self, part: Part) -> list[Document]:
        """Each has the part's whole text, and some of its blocks."""
        document = part.document
        if part.is_first:
            self.curly = False
        if document.curly is None and part.data is None:
            styles = list(map(self._running_style, document.blocks))
        else:
            styles = [_usual_style(document)] * len(document.blocks)
        sections = []
        for curly, group in groupby(zip(styles, document.blocks, strict=True), key=lambda pair: pair[0]):
            for blocks in in_steps([block for _, block in group], lambda block: len(block.text)):
                section = copy(document)
                # Shared, so that the lines are counted once.
                section.line_starts = document.line_starts
                section.blocks, section.curly = blocks, curly
                sections.append(section)
        return sections

    def _running_style(self, block: Block) -> bool:
        own = uses_curly_quotes(block.text)
        self.curly = self.curly if own is None else own
        return self.curly


def prose_length(document: Document) -> int:
    return sum(len(block.text) for block in document.blocks)


def _usual_style(document: Document) -> bool:
    if document.curly is not None:
        return document.curly
    return bool(uses_curly_quotes("".join(block.text for block in document.blocks)))


def in_steps(entries: list[Entry], length: Callable[[Entry], int]) -> Iterator[list[Entry]]:
    """Consecutive entries that are together about a section long."""
    start = size = 0
    for end, entry in enumerate(entries, 1):
        size += length(entry)
        if size >= SECTION_CHARACTERS or end == len(entries):
            yield entries[start:end]
            start, size = end, 0

"""A part cut into sections of a few seconds' work, whose findings do not depend on the cuts."""

from collections.abc import Iterator
from copy import copy
from itertools import groupby
from typing import NamedTuple

from gec_cli.frontends.inputs.parts import Part
from gec_cli.text.document import Block, Document, uses_curly_quotes
from gec_cli.text.records.fields import Field

SECTION_CHARACTERS = 16_000


class Section(NamedTuple):
    prose: Document
    """The whole text of the part or of the field, and some of its blocks."""
    field: Field | None = None

    @property
    def length(self) -> int:
        return sum(len(block.text) for block in self.prose.blocks)


class Sectioner:
    """Is given each part in order.

    A new apostrophe in a paragraph that has no quotes follows the rest of the document. A stream
    has no rest as yet, so there it follows the last paragraph that had any. A field is a document.
    """

    def __init__(self) -> None:
        self.curly = False

    def sections(self, part: Part) -> list[Section]:
        document = part.document
        if part.is_first:
            self.curly = False
        if part.fields:
            return [Section(prose, field) for field in part.fields for prose in _cut_whole(field.prose)]
        if document.curly is None and part.data is None:
            return list(map(Section, _cut(document, list(map(self._running_style, document.blocks)))))
        return list(map(Section, _cut_whole(document)))

    def _running_style(self, block: Block) -> bool:
        own = uses_curly_quotes(block.text)
        self.curly = self.curly if own is None else own
        return self.curly


def _cut_whole(document: Document) -> Iterator[Document]:
    usual = document.curly
    if usual is None:
        usual = uses_curly_quotes("".join(block.text for block in document.blocks))
    return _cut(document, [bool(usual)] * len(document.blocks))


def _cut(document: Document, styles: list[bool]) -> Iterator[Document]:
    for curly, group in groupby(zip(styles, document.blocks, strict=True), key=lambda pair: pair[0]):
        for blocks in _in_steps([block for _, block in group]):
            section = copy(document)
            # Shared, so that the lines are counted once.
            section.line_starts = document.line_starts
            section.blocks, section.curly = blocks, curly
            yield section


def _in_steps(blocks: list[Block]) -> Iterator[list[Block]]:
    """Consecutive blocks that are together about a section long."""
    start = size = 0
    for end, block in enumerate(blocks, 1):
        size += len(block.text)
        if size >= SECTION_CHARACTERS or end == len(blocks):
            yield blocks[start:end]
            start, size = end, 0

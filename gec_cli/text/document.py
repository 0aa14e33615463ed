"""A document is the untouched source, plus the spans of it that are prose."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from gec_cli.text.finding import Splice
from gec_cli.text.project import ALONE, Project

if TYPE_CHECKING:
    from gec_cli.text.sentences import Sentence

LINE_END = re.compile(r"\r\n|\r|\n")


class Piece(NamedTuple):
    """What the checker reads for `source[start:end]`. Source between two pieces is markup."""

    text: str
    start: int
    end: int
    verbatim: bool = True
    """True if it is the source, character for character. Anything else is kept whole: a line break
    (read as a space), a placeholder, an entity."""
    opener: int = 0
    """The length of the markup that opens a link or an emphasis just before it."""
    closer: int = 0
    """The length of the markup that belongs just after it: the end of a link, a citation."""

    def part(self, start: int, end: int) -> "Piece":
        """The piece that reads `text[start:end]`, or all of one that is kept whole."""
        if not self.verbatim:
            return self
        opener, closer = self.opener * (start == 0), self.closer * (end >= len(self.text))
        text = self.text[start:end]
        return Piece(text, self.start + start, self.start + start + len(text), True, opener, closer)


class Wall(NamedTuple):
    """Where the source turns from a block's prose to another's: at a footnote, or the next table cell."""

    own_end: int
    other_start: int


class Role(Enum):
    PARAGRAPH = auto()
    ITEM = auto()
    """May be a sentence, but is not made to start or end like one: a list item, a caption, a stray line."""
    LABEL = auto()
    """Seldom a sentence: a heading or a table cell."""


@dataclass(slots=True)
class Block:
    """Prose that is read together. No sentence crosses from one block to another."""

    pieces: Sequence[Piece]
    role: Role = Role.PARAGRAPH
    quoted: bool = False
    """Someone else's words: reported, never changed unasked."""
    fit: Callable[[list[Splice]], list[Splice] | None] = list
    """Adds what keeps a change inside a table's column or a title's underline; None if nothing can."""
    walls: Sequence[Wall] = ()
    """In order. No finding reaches over one, or it could overlap a finding of the other block."""
    linked: bool = False
    """Links name it by its words, as they do a title or a glossary's term. It is not changed unasked."""
    ignored: frozenset[str] = frozenset()
    """The rules and kinds that a comment has silenced here."""
    # A large file has a million blocks, and `cached_property` would give each a dictionary.
    _text: str | None = field(default=None, init=False, repr=False, compare=False)
    _offsets: list[int] | None = field(default=None, init=False, repr=False, compare=False)
    sentences: Sequence[tuple[int, "Sentence"]] | None = field(
        default=None, init=False, repr=False, compare=False
    )
    """Kept by `sentences.split`."""

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = "".join([piece.text for piece in self.pieces])
        return self._text

    @property
    def offsets(self) -> list[int]:
        """Where each piece starts in `text`, then its length."""
        if self._offsets is None:
            self._offsets = [0, *accumulate(len(piece.text) for piece in self.pieces)]
        return self._offsets

    def piece_after(self, offset: int) -> int:
        return min(bisect_right(self.offsets, offset), len(self.pieces)) - 1

    def piece_before(self, offset: int) -> int:
        return max(bisect_left(self.offsets, offset) - 1, 0)

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The source of `text[start:end]`, as far as the first wall."""
        first, last = self.piece_after(start), self.piece_before(end)
        head, tail = self.pieces[first], self.pieces[last]
        start = head.start + (start - self.offsets[first] if head.verbatim else 0)
        end = tail.start + end - self.offsets[last] if tail.verbatim else tail.end
        wall = self.wall_within(start, end)
        return start, max(wall.own_end, start) if wall else end

    def wall_within(self, start: int, end: int) -> Wall | None:
        """The first that this span of the source reaches over."""
        index = bisect_left(self.walls, start, key=lambda wall: wall.other_start)
        return next((wall for wall in self.walls[index : index + 1] if wall.other_start < end), None)

    def part(self, start: int, end: int) -> "Block":
        """The block that reads `text[start:end]`."""
        pieces = [
            self.pieces[index].part(max(start - self.offsets[index], 0), end - self.offsets[index])
            for index in range(self.piece_after(start), self.piece_before(end) + 1)
        ]
        return replace(self, pieces=pieces)


class Cell(NamedTuple):
    """A cell of a notebook."""

    number: int
    """Among all cells, from 1."""
    line_starts: list[int]
    """Where in the source each line of its text starts."""


@dataclass
class Document:
    text: str
    blocks: list[Block]
    escape: Callable[[str], str] = str
    """Makes new text safe in this document's markup."""
    tokenized: bool = False
    """Whether the source is space-separated tokens, as new text must then be."""
    curly: bool | None = None
    """Whether a new apostrophe is curly where its block gives no hint. None: as in the rest of the prose."""
    structure: list[str] = field(default_factory=list)
    """The markup in order, without the prose: what no correction may change."""
    includes: list[str] = field(default_factory=list)
    """The files that the source reads in, as it names them."""
    is_style: Callable[[str, int, int, str | None], bool] | None = None
    """Given a sentence, a span of it and its new text if any: whether this kind of text allows the old."""
    cells: Sequence[Cell] = ()
    """In a notebook, those that hold prose."""
    project: Project = ALONE
    """What it was read with, and has to be read with again."""

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_END.finditer(self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1. A byte order mark takes no column."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1 - (line == 1 and self.text.startswith("\ufeff"))

    def cell_at(self, offset: int) -> tuple[int, int] | None:
        """In a notebook, the cell and the line in it, from 1."""
        if not self.cells:
            return None
        cell = self.cells[max(bisect_right(self.cells, offset, key=lambda cell: cell.line_starts[0]) - 1, 0)]
        return cell.number, max(bisect_right(cell.line_starts, offset), 1)


def uses_curly_quotes(text: str) -> bool | None:
    """Apostrophes decide, then quotation marks; None if there are neither."""
    for curly, straight in (("’", "'"), ("“", '"')):
        if curly in text or straight in text:
            return text.count(curly) > text.count(straight)
    return None

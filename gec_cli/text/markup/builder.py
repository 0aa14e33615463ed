"""What every reader shares: it says what it meets in the source, and the builder makes the document."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import pairwise
from typing import NamedTuple

from gec_cli.english.grammar import CONJUNCTIONS, PREPOSITIONS
from gec_cli.errors import GecError
from gec_cli.text.document import Block, Document, Piece, Role, Wall
from gec_cli.text.finding import Splice
from gec_cli.text.hyphenation import mended
from gec_cli.text.markup.packing import pack
from gec_cli.text.markup.silencing import Silencer
from gec_cli.text.sentences import has_end_mark
from gec_cli.text.tokens import PLACEHOLDER

DEEPEST_NESTING = 100
# Each takes hundreds of bytes, though a few characters can make one.
MOST_BLOCKS = 1_000_000
MOST_PIECES = 200_000

Span = tuple[int, int]
Fit = Callable[[list[Splice]], list[Splice] | None]

# Spaces between two words of one line are ordinary prose.
_RUN = re.compile(r"(?P<words>[^ \t\r\n]++(?:[ ]++[^ \t\r\n]++)*+)|[ \t\r\n]++")
_INNER_SPACES = re.compile(r"(?<=\S)[ \t]++")
_LEADS_TO_NOUN = PREPOSITIONS | CONJUNCTIONS | {"see", "following", "unlike", "cf.", "e.g.", "e.g.,", "also"}
_LETTER = re.compile(r"[^\W\d_]")


def check_nesting(depth: int) -> None:
    if depth > DEEPEST_NESTING:
        raise GecError(f"the markup is nested more than {DEEPEST_NESTING} levels deep")


def _is_name(block: Block) -> bool:
    """Whether it is only the few words of one link, as in a menu."""
    *others, last = block.pieces
    is_one_span = last.closer > 0 and not any(piece.closer for piece in others)
    return is_one_span and block.text.count(" ") < 4 and not has_end_mark(block.text)


def _both(inner: Fit, outer: Fit) -> Fit:
    """A title or a table inside a cell has to fit the cell too."""
    return lambda splices: (fitted := inner(splices)) and outer(fitted)


def _interleaved(blocks: list[Block]) -> Iterator[list[Block]]:
    """The groups of blocks that lie inside or between one another. A fit may reach beyond its block."""
    first = reach = 0
    for index, block in enumerate(blocks):
        if index and block.pieces[0].start >= reach and blocks[index - 1].fit is list:
            if index - first > 1:
                yield blocks[first:index]
            first = index
        reach = max(reach, block.pieces[-1].end)
    yield blocks[first:]


def _raise_walls(blocks: list[Block]) -> None:
    # The space that joins two lines of a cell spans the cells beside it, so spaces do not count.
    pieces = sorted(
        (piece.start, piece.end, number)
        for number, block in enumerate(blocks)
        for piece in block.pieces
        if not piece.text.isspace()
    )
    walls: list[list[Wall]] = [[] for _ in blocks]
    for (_, end, number), (start, _, other) in pairwise(pieces):
        if number != other:
            walls[number].append(Wall(end, start))
    for block, own in zip(blocks, walls, strict=True):
        block.walls = own


class Context(NamedTuple):
    role: Role = Role.PARAGRAPH
    quoted: bool = False
    hidden: bool = False
    fit: Fit = list
    linked: bool = False


@dataclass
class _Draft:
    """The block being read."""

    pieces: list[Piece] = field(default_factory=list)
    space: Piece | None = None
    """Held back until more prose comes, so that no block starts or ends with a space or doubles one."""
    space_is_optional: bool = False
    opener: int | None = None
    """Where the markup starts that opens before the next piece."""
    after_hard_break: bool = False
    starts_with_link: bool = False


class Builder:
    def __init__(self, source: str, protected: Iterable[Span] = ()) -> None:
        """`protected` spans, in order, are placeholders even where the parser takes them for prose."""
        self.source = source
        self.blocks: list[Block] = []
        self._protected = list(protected)
        self._silencer = Silencer(source)
        self._contexts = [Context()]
        self._draft = _Draft()
        self._suspended: list[_Draft] = []
        self._changeable = bytearray(len(source))
        """1 for each character of the source that a fix may change."""
        self._outline: list[str] = []
        self._last: Block | None = None
        self._interrupted = False

    @property
    def context(self) -> Context:
        return self._contexts[-1]

    @property
    def recent_text(self) -> str:
        """The last few words of the open block."""
        return "".join(self._text_of(piece, 30) for piece in self._draft.pieces[-3:])

    @property
    def in_sentence(self) -> bool:
        text = self.recent_text
        return bool(text) and not has_end_mark(text)

    @property
    def expects_noun(self) -> bool:
        """A citation is written both ways: "as shown in [1]", and "in networks [1]"."""
        text = self.recent_text
        return not self.in_sentence or text[-1] in ",(" or text.rpartition(" ")[2].lower() in _LEADS_TO_NOUN

    def enter(
        self,
        role: Role | None = None,
        quoted: bool = False,
        hidden: bool | None = None,
        fit: Fit | None = None,
        linked: bool = False,
    ) -> None:
        """Starts a container, such as a list item. What is not given is as in the container around it."""
        check_nesting(len(self._contexts))
        self.end_block()
        outer = self.context
        hidden = outer.hidden if hidden is None else hidden
        fit = _both(fit, outer.fit) if fit else outer.fit
        self._contexts.append(Context(role or outer.role, quoted or outer.quoted, hidden, fit, linked))
        self._outline.append(sys.intern(f"{len(self._contexts)} {self.context.role.name}"))

    def leave(self) -> None:
        self.end_block()
        self._contexts.pop()

    def enter_aside(self) -> None:
        """Starts a footnote: the sentence that holds it goes on after `leave_aside`."""
        self._suspended.append(self._draft)
        self._draft = _Draft()
        self.enter(Role.ITEM)

    def leave_aside(self, end: int) -> None:
        self.leave()
        self._draft = self._suspended.pop()
        self.attach(end)

    def prose(self, start: int, end: int) -> None:
        for first, last in self._protected_in(start, end):
            self._runs(start, first)
            start = min(last, end)
            self.placeholder(max(first, self._reached), start)
        self._runs(start, end)

    def character(self, text: str, start: int, end: int) -> None:
        """Prose that is not written as it is read: an entity, an escape, an accent command."""
        if self._protected_in(start, end):
            self.placeholder(start, end)
        elif text.isspace():
            self.space(start, end)
        elif text:
            self.elastic(start, end)
            self._add(Piece(text, start, end, False))

    def placeholder(self, start: int, end: int) -> None:
        pieces = self._draft.pieces
        if pieces and pieces[-1].text == PLACEHOLDER and not self._draft.space:
            pieces[-1] = pieces[-1]._replace(end=end, closer=0)
            self._draft.opener = None
        else:
            self._add(Piece(PLACEHOLDER, start, end, False))

    def placeholders(self, start: int, end: int) -> None:
        """Markup that stands for several things, and so takes a plural verb."""
        self._add(Piece(f"{PLACEHOLDER} and {PLACEHOLDER}", start, end, False))

    def space(self, start: int, end: int) -> None:
        """A line break, or markup that is read as a space."""
        self._draft.space = Piece(" ", start, end, False)
        self._draft.opener = None

    def hard_break(self, start: int, end: int) -> None:
        """A forced line break: a space where the sentence plainly goes on, else the end of the block."""
        self.space(start, end)
        self._draft.after_hard_break = True

    def open(self, start: int, link: bool = False) -> None:
        """Inline markup, such as a link, opens here."""
        self._draft.starts_with_link |= link and not self._draft.pieces
        if self._draft.opener is None:
            self._draft.opener = start

    def close(self, end: int) -> None:
        """Inline markup has closed here."""
        draft = self._draft
        if draft.pieces and not draft.space and draft.opener is None:
            draft.pieces[-1] = draft.pieces[-1]._replace(closer=end - draft.pieces[-1].end)
        draft.opener = None

    def attach(self, end: int) -> None:
        """A citation, a note's mark or struck text ends here. It is unread, and clings to the word before."""
        draft = self._draft
        space, draft.space = draft.space, None
        self.close(end)
        draft.space, draft.space_is_optional = space, True

    def comment(self, text: str, start: int, end: int) -> None:
        self._silencer.note(text, start, end)

    def elastic(self, start: int, end: int) -> None:
        """Markup whose length follows that of the prose, and so is no part of the structure."""
        self._changeable[start:end] = b"\1" * (end - start)

    def interrupt(self) -> None:
        """Code, a formula or a list stands here, and a sentence may run into it or on from it."""
        self.end_block()
        if self._last and self._last.role == Role.PARAGRAPH and not has_end_mark(self._last.text):
            self._last.role = Role.ITEM
        self._interrupted = True

    def end_block(self) -> None:
        pieces = [piece._replace(text=self._text_of(piece)) for piece in self._draft.pieces]
        starts_with_link, self._draft = self._draft.starts_with_link, _Draft()
        if not pieces:
            return
        block = Block(
            pieces, self.context.role, self.context.quoted, self.context.fit, linked=self.context.linked
        )
        if self.context.hidden or not _LETTER.search(block.text) or (starts_with_link and _is_name(block)):
            self.interrupt()
            return
        if self._interrupted and block.role == Role.PARAGRAPH and not block.text[0].isupper():
            block.role = Role.ITEM
        if len(self.blocks) >= MOST_BLOCKS:
            raise GecError(f"has more than {MOST_BLOCKS:,} paragraphs, list items and table cells")
        pack(block)
        self.blocks.append(block)
        self._last, self._interrupted = block, False

    def document(self, escape: Callable[[str], str]) -> Document:
        self.end_block()
        blocks = self._silencer.audible(sorted(self.blocks, key=lambda block: block.pieces[0].start))
        for group in _interleaved(blocks):
            _raise_walls(group)
        return Document(self.source, mended(blocks), escape, structure=[*self._outline, self._skeleton()])

    @property
    def _reached(self) -> int:
        last = self._draft.space or (self._draft.pieces[-1] if self._draft.pieces else None)
        return last.end if last else 0

    def _protected_in(self, start: int, end: int) -> list[Span]:
        first = bisect_right(self._protected, start, key=lambda span: span[1])
        return self._protected[first : bisect_left(self._protected, (end, 0))]

    def _text_of(self, piece: Piece, most: int | None = None) -> str:
        """A verbatim piece is cut from the source only once it has stopped growing."""
        start = max(piece.start, piece.end - most) if most else piece.start
        return self.source[start : piece.end] if piece.verbatim else piece.text

    def _runs(self, start: int, end: int) -> None:
        for run in _RUN.finditer(self.source, start, end):
            if run["words"]:
                if not self.context.hidden:
                    self.elastic(*run.span())
                self._add(Piece(run[0][0], *run.span()))
            elif run[0].strip(" "):
                self.space(*run.span())
            elif not self._draft.space or self._draft.space.verbatim:
                self._draft.space, self._draft.opener = Piece(" ", *run.span()), None

    def _add(self, piece: Piece) -> None:
        draft, first = self._draft, piece.text[0]
        opener = 0 if draft.opener is None else piece.start - draft.opener
        if draft.after_hard_break and not (first.islower() or self.recent_text.endswith(",")):
            self.interrupt()
            draft = self._draft
        if draft.space and draft.pieces and not (draft.space_is_optional and first in ",.;:!?)"):
            self._append(draft.space)
        self._append(piece._replace(opener=opener))
        draft.space = draft.opener = None
        draft.space_is_optional = draft.after_hard_break = False

    def _append(self, piece: Piece) -> None:
        pieces = self._draft.pieces
        if pieces and pieces[-1].verbatim and piece.verbatim and pieces[-1].end == piece.start:
            pieces[-1] = pieces[-1]._replace(end=piece.end)
        elif len(pieces) < MOST_PIECES:
            pieces.append(piece)
        else:
            raise GecError(
                f"has a paragraph that markup and line breaks cut into over {MOST_PIECES:,} pieces"
            )

    def _skeleton(self) -> str:
        """The source without its prose. Markup that turns into prose, or prose into markup, shows in it."""
        skeleton = StringIO(newline="")
        for markup in re.finditer(b"\0+", self._changeable):
            skeleton.write(self.source[markup.start() : markup.end()].lstrip(" \t"))
        return _INNER_SPACES.sub("", skeleton.getvalue())

"""A field is checked as the plain text that it stands for, and its findings are taken back to the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gec_cli.text.document import Block, Document, Piece
from gec_cli.text.finding import Finding, Splice, splice
from gec_cli.text.plain import read_plain


class Escape(NamedTuple):
    """One character of a value that takes several in the source."""

    position: int
    source_end: int


@dataclass
class Field:
    start: int
    end: int
    """In the source, inside any quotes."""
    value: str
    escapes: Sequence[Escape] = ()
    prose: Document = field(init=False)

    def __post_init__(self) -> None:
        self.prose = read_plain(self.value)

    def escaped(self, text: str) -> str:
        """New text as this field spells it."""
        return text

    def fit(self, splices: list[Splice]) -> list[Splice] | None:
        """One fix's changes to the source, escaped; None if the field cannot take them."""
        return [change._replace(text=self.escaped(change.text)) for change in splices]

    def completed(self, splices: list[Splice]) -> list[Splice]:
        """With whatever the field needs once, however many fixes it gets."""
        return splices

    def in_source(self, finding: Finding, source: Document) -> Finding:
        """`finding` is one in `prose`."""
        start, end = self._offset(finding.start), self._offset(finding.end)
        splices = self.fit([Splice(self._offset(a), self._offset(b), new) for a, b, new in finding.splices])
        line, column = source.position(start)
        return replace(
            finding,
            start=start,
            end=end,
            line=line,
            column=column,
            original=source.text[start:end],
            replacement=splice(source.text, splices, start, end) if splices else None,
            safe=finding.safe and bool(splices),
            splices=tuple(splices or ()),
        )

    def source_blocks(self) -> Iterator[Block]:
        """The same prose, as spans of the source."""
        for block in self.prose.blocks:
            pieces = [part for piece in block.pieces for part in self._source_pieces(piece)]
            yield replace(block, pieces=pieces, fit=self.fit)

    def _offset(self, index: int) -> int:
        before = self._escapes_before(index)
        last = self.escapes[before - 1] if before else Escape(-1, self.start)
        return last.source_end + index - last.position - 1

    def _escapes_before(self, index: int) -> int:
        return bisect_left(self.escapes, index, key=lambda escape: escape.position)

    def _source_pieces(self, piece: Piece) -> Iterator[Piece]:
        if not piece.verbatim:
            yield piece._replace(start=self._offset(piece.start), end=self._offset(piece.end))
            return
        within = self.escapes[self._escapes_before(piece.start) : self._escapes_before(piece.end)]
        start = piece.start
        for end in [*(escape.position + side for escape in within for side in (0, 1)), piece.end]:
            if start < end:
                first, last = self._offset(start), self._offset(end)
                yield Piece(self.value[start:end], first, last, verbatim=last - first == end - start)
            start = end


class Fault(NamedTuple):
    """A record that cannot be read, and so passes unchanged."""

    start: int
    cause: str


class Records(NamedTuple):
    """What was read from the start of a text."""

    length: int
    fields: list[Field]
    faults: list[Fault]


RecordReader = Callable[[str, bool], Records]
"""Is given whole lines from the first unread record on, and whether they are the last."""


def completed(fields: Sequence[Field], splices: list[Splice]) -> list[Splice]:
    """The splices, with what their fields need besides."""
    by_field: dict[int, list[Splice]] = {}
    for change in splices:
        number = bisect_right(fields, change.start, key=lambda each: each.start) - 1
        by_field.setdefault(number, []).append(change)
    return [change for number, own in by_field.items() for change in fields[number].completed(own)]

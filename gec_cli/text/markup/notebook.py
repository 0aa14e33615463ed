"""Reads a Jupyter notebook's Markdown cells where they stand in its JSON, so that no other byte changes."""

import json
import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from gec_cli.errors import GecError
from gec_cli.text.document import Block, Cell, Document, Piece, Wall
from gec_cli.text.markup import markdown
from gec_cli.text.project import ALONE, Project

_DECODER = json.JSONDecoder(parse_int=float)
_PUNCTUATION = re.compile(r"[\s\ufeff,:]*+")
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_RUN = re.compile(r"[^\\]++|(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\.")
_BETWEEN_CELLS = "\n\n"


class _Value(NamedTuple):
    start: int
    end: int


class _Markdown:
    """The cells' text, joined, and where in the JSON each run of it is spelt."""

    def __init__(self, source: str) -> None:
        self._source = source
        self.parts: list[str] = []
        self.length = 0
        self._starts, self._firsts, self._lasts = array("q"), array("q"), array("q")

    def add(self, strings: _Value) -> tuple[int, int]:
        """Returns the span of the cell's text."""
        start = self.length
        for string in _STRING.finditer(self._source, *strings):
            for run in _RUN.finditer(self._source, *string.span(1)):
                self._append(json.loads(f'"{run[0]}"') if run[0][0] == "\\" else run[0], *run.span())
        end = self.length
        self._append(_BETWEEN_CELLS, strings.end, strings.end)
        return start, end

    def start_of(self, offset: int) -> int:
        run = bisect_right(self._starts, offset) - 1
        return min(self._firsts[run] + offset - self._starts[run], self._lasts[run])

    def end_of(self, offset: int) -> int:
        run = max(bisect_left(self._starts, offset) - 1, 0)
        return self._lasts[run] - (self._starts[run] + len(self.parts[run]) - offset)

    def in_source(self, block: Block) -> Block:
        pieces = [part for piece in block.pieces for part in self._pieces(piece)]
        walls = [Wall(self.end_of(wall.own_end), self.start_of(wall.other_start)) for wall in block.walls]
        return replace(block, pieces=pieces, walls=walls)

    def _pieces(self, piece: Piece) -> Iterator[Piece]:
        """Prose is cut at each escape, which is kept whole."""
        inner = self._starts[bisect_right(self._starts, piece.start) : bisect_left(self._starts, piece.end)]
        reached = 0
        for cut in [*(inner if piece.verbatim else ()), piece.end]:
            part = piece.part(reached, reached := cut - piece.start)
            start, end = self.start_of(part.start), self.end_of(part.end)
            opener = part.opener and start - self.start_of(part.start - part.opener)
            closer = part.closer and self.end_of(part.end + part.closer) - end
            is_verbatim = part.verbatim and end - start == len(part.text)
            yield Piece(part.text, start, max(start, end), is_verbatim, opener, closer)

    def _append(self, text: str, first: int, last: int) -> None:
        self.parts.append(text)
        self._starts.append(self.length)
        self._firsts.append(first)
        self._lasts.append(last)
        self.length += len(text)


def read(source: str, project: Project = ALONE) -> Document:
    joined = _Markdown(source)
    numbers, spans, others = [], [], []
    reached = 0
    for number, strings in _markdown_cells(source):
        numbers.append(number)
        spans.append(joined.add(strings))
        others.append(source[reached : strings.start])
        reached = strings.end
    inner = markdown.read("".join(joined.parts), project, spans)
    starts = inner.line_starts
    cells = [
        Cell(
            number,
            [joined.start_of(at) for at in starts[bisect_left(starts, start) : bisect_right(starts, end)]],
        )
        for number, (start, end) in zip(numbers, spans, strict=True)
    ]
    # Some tools write every other character as an escape, and some do not.
    is_ascii = source.isascii() and not inner.text.isascii()
    return Document(
        source,
        [joined.in_source(block) for block in inner.blocks],
        lambda text: json.dumps(inner.escape(text), ensure_ascii=is_ascii)[1:-1],
        structure=[*inner.structure, *others, source[reached:]],
        cells=cells,
    )


def _markdown_cells(source: str) -> Iterator[tuple[int, _Value]]:
    """Each one's number among all cells, from 1, and where its `source` stands."""
    try:
        notebook = _DECODER.decode(source.replace("\ufeff", " ", source.startswith("\ufeff")))
    except json.JSONDecodeError as error:
        raise GecError(f"not valid JSON ({error.msg.removesuffix(' at')} at line {error.lineno})") from None
    except RecursionError:
        raise GecError("not a notebook: its JSON is nested too deeply") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise GecError("not a Jupyter notebook of format 4: it has no list of cells")
    places = _values(source, _member(source, source.index("{"), "cells").start)
    for number, (cell, place) in enumerate(zip(notebook["cells"], places, strict=True), 1):
        if isinstance(cell, dict) and cell.get("cell_type") == "markdown" and _is_text(cell.get("source")):
            yield number, _member(source, place.start, "source")


def _is_text(value: Any) -> bool:
    return isinstance(value, str) or (
        isinstance(value, list) and all(isinstance(line, str) for line in value)
    )


def _values(source: str, bracket: int) -> Iterator[_Value]:
    """The items of a valid array, or the keys and values of an object."""
    end = bracket + 1
    while (gap := _PUNCTUATION.match(source, end)) and source[gap.end()] not in "]}":
        _, end = _DECODER.raw_decode(source, gap.end())
        yield _Value(gap.end(), end)


def _member(source: str, brace: int, name: str) -> _Value:
    values = list(_values(source, brace))
    keys = [json.loads(source[start:end]) for start, end in values[::2]]
    return dict(zip(keys, values[1::2], strict=True))[name]

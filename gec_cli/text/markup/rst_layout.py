"""The reStructuredText that depends on the width of its text: tables, and the underlines of titles."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gec_cli.text.finding import Splice
from gec_cli.text.markup.builder import Fit
from gec_cli.text.markup.lines import Line
from gec_cli.text.projection import Padding

GRID_BORDER = re.compile(r"\+(?:[-=]++\+)++")
SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++")
# An underline so much longer than its title has a fixed width, and room for any fix.
_AMPLE = 20

Cell = list[Line]
"""Its lines, with the spaces that pad them."""


def width(text: str) -> int:
    """In columns."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
    )


def _growth(splices: Sequence[Splice]) -> int:
    return sum(len(text) - (end - start) for start, end, text in splices)


def fit_title(title: Line, underline: Line, overlined: bool) -> Fit:
    def fit(splices: list[Splice]) -> list[Splice] | None:
        growth = _growth(splices)
        if growth <= 0 or len(underline.text) - width(title.text) >= _AMPLE:
            return splices
        # Reaching over the rest of the title keeps a second fix from counting on the same room.
        return (
            None
            if overlined
            else [*splices, Padding(underline.end, underline.end, underline.text[0] * growth)]
        )

    return fit


def fit_cell(cell: Cell, margin: int) -> Fit:
    """The padding gives or takes what a line loses or gains, but keeps `margin` spaces."""

    def fit(splices: list[Splice]) -> list[Splice] | None:
        fitted = list(splices)
        for line in cell:
            growth = _growth([change for change in splices if line.start <= change.start <= line.end])
            padding = len(line.text) - len(line.text.rstrip())
            if growth > max(padding - margin, 0):
                return None
            if growth:
                fitted.append(Padding(line.end - max(growth, 0), line.end, " " * -growth))
        return sorted(fitted, key=lambda change: change[:2])

    return fit


def _is_one_column_each(lines: Sequence[Line]) -> bool:
    """Otherwise columns are not offsets, and the table is left unread."""
    return all("\t" not in line.text and all(width(c) == 1 for c in set(line.text)) for line in lines)


def _cut(lines: Sequence[Line], left: int, right: int | None) -> Cell:
    return [Line(line.text[:right], line.start).after(left) for line in lines]


def grid_cells(lines: Sequence[Line]) -> Iterator[Cell]:
    """The cells of each row that no cell of another row reaches into."""
    if not _is_one_column_each(lines) or len({len(line.text) for line in lines}) > 1:
        return
    borders = [index for index, line in enumerate(lines) if GRID_BORDER.fullmatch(line.text)]
    for top, bottom in pairwise(borders):
        row = lines[top + 1 : bottom]
        if not any(re.search(r"\+[-=]{2,}+\+", line.text) for line in row):
            corners = (corner.start() for corner in re.finditer(r"\+", lines[top].text))
            walls = [column for column in corners if all(line.text[column] == "|" for line in row)]
            yield from (_cut(row, left + 1, right) for left, right in pairwise(walls))


def simple_cells(lines: Sequence[Line]) -> Iterator[tuple[Cell, bool]]:
    """Each cell, and whether it must keep its width: the last of a line may grow freely."""
    if not _is_one_column_each(lines):
        return
    columns = [column.span() for column in re.finditer("=+", lines[0].text)]
    rows: list[list[Line]] = []
    for line in lines:
        if line.text[: columns[0][1]].strip():
            rows.append([])
        rows[-1].append(line)
    for row in rows:
        gaps = (line.text[left[1] : right[0]] for line in row for left, right in pairwise(columns))
        if not any(gap.strip() for gap in gaps):
            yield from ((_cut(row, *column), True) for column in columns[:-1])
            yield _cut(row, columns[-1][0], None), False

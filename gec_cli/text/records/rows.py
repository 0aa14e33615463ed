"""Where the cells of a row of CSV or TSV lie. Python's `csv` gives only their values."""

import re
from typing import NamedTuple

from gec_cli.errors import GecError

LONGEST_QUOTED = 4_000_000
"""Characters. A quote that is still open after so many is taken as never closed."""
_INSIDE_QUOTES = re.compile(r'(?:[^"]++|"")*+')
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)?")


class Cell(NamedTuple):
    start: int
    end: int
    """Inside any quotes."""
    is_quoted: bool

    def value(self, text: str) -> str:
        spelt = text[self.start : self.end]
        return spelt.replace('""', '"') if self.is_quoted else spelt


class Row(NamedTuple):
    cells: list[Cell]
    end: int
    """After the line break."""


class UnfinishedRow(Exception):
    """A quoted cell goes on in lines that have not come yet."""


def line_end(text: str, start: int) -> int:
    """After the line break."""
    return _end_of(_LINE, text, start)


class Dialect:
    def __init__(self, delimiter: str) -> None:
        self.delimiter = delimiter
        self._bare = re.compile(rf"[^{re.escape(delimiter)}\r\n]*+")

    def row(self, text: str, start: int, is_end: bool) -> Row:
        cells = []
        while True:
            cell = self._quoted(text, start, is_end) or Cell(start, _end_of(self._bare, text, start), False)
            cells.append(cell)
            after = cell.end + cell.is_quoted
            if not text.startswith(self.delimiter, after):
                return Row(cells, line_end(text, after))
            start = after + 1

    def _quoted(self, text: str, start: int, is_end: bool) -> Cell | None:
        """Many TSV files know no quoting, so there a quote that opens no proper cell is only text."""
        if not text.startswith('"', start):
            return None
        limit = start + LONGEST_QUOTED
        end = _end_of(_INSIDE_QUOTES, text, start + 1, limit)
        inside = text[start:end]
        is_tsv = self.delimiter == "\t"
        # Such as a quotation that opens in one row's sentence and closes in the next.
        if is_tsv and "\t" in inside and ("\n" in inside or "\r" in inside):
            return None
        if end == len(text) < limit and not is_end:
            raise UnfinishedRow
        if end < min(len(text), limit) and text[end + 1 : end + 2] in ("", "\r", "\n", self.delimiter):
            return Cell(start + 1, end, True)
        if is_tsv:
            return None
        raise GecError("a quoted field is not closed, or holds a quote that is not doubled")


def _end_of(pattern: re.Pattern[str], text: str, start: int, limit: int | None = None) -> int:
    match = pattern.match(text, start, limit or len(text))
    return match.end() if match else start

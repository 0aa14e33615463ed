"""Where the cells of a row of CSV or TSV lie. Python's `csv` gives only their values."""

import re
from typing import NamedTuple

from gec_cli.errors import GecError

LONGEST_QUOTED = 4_000_000
"""Characters. A quote that is still open after so many is taken as never closed."""
_MOST_BAD_LINES = 100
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


class BadRow(GecError):
    def __init__(self, end: int) -> None:
        super().__init__("a quoted field is not closed, or holds a quote that is not doubled")
        self.end = end


def line_end(text: str, start: int) -> int:
    """After the line break."""
    return _end_of(_LINE, text, start)


class Dialect:
    def __init__(self, delimiter: str) -> None:
        self.delimiter = delimiter
        mark = re.escape(delimiter)
        self._bare = re.compile(rf"[^{mark}\r\n]*+")
        self._first_quote_opens = re.compile(rf'(?:[^"]*+(?<={mark}))?"[^{mark}\r\n]')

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
        raise BadRow(self._bad_row_end(text, start, is_end))

    def _bad_row_end(self, text: str, cell_start: int, is_end: bool) -> int:
        """After the line where its quotes pair up, lest the rest of a cell be taken for rows and changed."""
        start, quotes = cell_start, 0
        for _ in range(_MOST_BAD_LINES):
            if start == len(text) and not is_end:
                raise UnfinishedRow
            end = line_end(text, start)
            if quotes and (
                end > cell_start + LONGEST_QUOTED or self._first_quote_opens.match(text, start, end)
            ):
                break
            quotes += text.count('"', start, end) - text.count('\\"', start, end)
            if quotes % 2 == 0:
                return end
            start = end
        return line_end(text, cell_start)


def _end_of(pattern: re.Pattern[str], text: str, start: int, limit: int | None = None) -> int:
    match = pattern.match(text, start, limit or len(text))
    return match.end() if match else start

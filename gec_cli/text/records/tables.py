"""CSV and TSV: a header that names the columns, then a record in each row."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from gec_cli.errors import GecError
from gec_cli.text.finding import Splice, splice
from gec_cli.text.records.fields import Escape, Fault, Field, Records
from gec_cli.text.records.rows import BadRow, Cell, Dialect, Row, UnfinishedRow, line_end

# Spreadsheets may put a title, or a line such as "sep=;", above the header.
_HEADER_LINES = 20
# A number or a date, which titles and records hold and headers seldom do.
_FIGURE = re.compile(r"\W*+\d[\d\W]*+")


class _Quoted(Field):
    def escaped(self, text: str) -> str:
        return text.replace('"', '""')


@dataclass
class _Bare(Field):
    """A CSV field, which is put in quotes if a fix makes them necessary."""

    delimiter: str = ","

    def fit(self, splices: list[Splice]) -> list[Splice] | None:
        # Readers differ on whether `1, "text"` is quoted, so no way of quoting it suits them all.
        if self.value.lstrip(" ").startswith('"'):
            old = "".join(self.value[start - self.start : end - self.start] for start, end, _ in splices)
            if {'"', self.delimiter} & set(old + "".join(change.text for change in splices)):
                return None
        return splices

    def completed(self, splices: list[Splice]) -> list[Splice]:
        new = splice(self.value, [Splice(a - self.start, b - self.start, text) for a, b, text in splices])
        adds_quote = new.startswith('"') or any('"' in change.text for change in splices)
        if adds_quote or self.delimiter in new:
            return [Splice(self.start, self.end, '"' + new.replace('"', '""') + '"')]
        return splices


class _Literal(Field):
    """A bare TSV field. Readers differ on whether quotes mean anything there, so none may come or go."""

    def fit(self, splices: list[Splice]) -> list[Splice] | None:
        for start, end, text in splices:
            old, rest = self.value[start - self.start : end - self.start], self.value[end - self.start :]
            exposes_quote = (text + rest).startswith('"') and not self.value.startswith('"')
            if old.count('"') != text.count('"') or "\t" in old + text:
                return None
            if exposes_quote and start == self.start:
                return None
        return splices


class _Header(NamedTuple):
    dialect: Dialect
    column: int
    width: int
    end: int


class TableReader:
    """Reads one file. Its delimiter is the first of `delimiters` that gives a column of this name."""

    def __init__(self, name: str, delimiters: str) -> None:
        self._name = name
        self._dialects = [Dialect(delimiter) for delimiter in delimiters]
        self._header: _Header | None = None

    def __call__(self, text: str, is_end: bool = True) -> Records:
        start = 0
        fields, faults = [], []
        with suppress(UnfinishedRow):
            if self._header is None and (text or not is_end):
                self._header = self._find_header(text, is_end)
                start = self._header.end
            while self._header and start < len(text):
                try:
                    row = self._header.dialect.row(text, start, is_end)
                    end = row.end
                    if cell := self._cell(text, row, self._header):
                        fields.append(_field(text, cell, self._header.dialect.delimiter))
                except GecError as error:
                    faults.append(Fault(start, str(error)))
                    if isinstance(error, BadRow):
                        end = error.end
                start = end
        return Records(start, fields, faults)

    def _find_header(self, text: str, is_end: bool) -> _Header:
        start = 0
        above: dict[Dialect, list[list[str]]] = {dialect: [] for dialect in self._dialects}
        for _ in range(_HEADER_LINES):
            if start == len(text) and not is_end:
                raise UnfinishedRow
            for dialect in self._dialects:
                try:
                    row = dialect.row(text, start, is_end)
                except BadRow:
                    continue
                names = [cell.value(text).strip() for cell in row.cells]
                is_under_titles = all(_is_title(row_above, names) for row_above in above[dialect])
                if is_under_titles and (column := self._column(names)) is not None:
                    return _Header(dialect, column, len(names), row.end)
                above[dialect].append(names)
            start = line_end(text, start)
        first = re.split(r"[\r\n]", text.lstrip()[:200])[0]
        raise GecError(f"no header names a column '{self._name}'; the first row is '{first}'")

    def _column(self, names: list[str]) -> int | None:
        """Letter case counts only where it tells two columns apart."""
        alike = [number for number, name in enumerate(names) if name.lower() == self._name.lower()]
        columns = [number for number in alike if names[number] == self._name] or alike
        if len(columns) > 1:
            raise GecError(f"more than one column is named '{self._name}'")
        return columns[0] if columns else None

    def _cell(self, text: str, row: Row, header: _Header) -> Cell | None:
        filled = [number for number, cell in enumerate(row.cells) if text[cell.start : cell.end].strip()]
        if not filled:
            return None
        # A cell too many is usually a delimiter in the text, which may have shifted the columns.
        if len(row.cells) <= header.column or filled[-1] >= header.width:
            count = len(row.cells)
            raise GecError(f"{count} field{'s' * (count != 1)}, but the header has {header.width}")
        return row.cells[header.column]


def _is_title(above: list[str], header: list[str]) -> bool:
    """If not, the row above is the header, and a name in the row below it is only a value."""
    if sum(map(bool, above)) < max(sum(map(bool, header)), 2):
        return True
    if any(map(_FIGURE.fullmatch, header)):
        return False
    return len(above) != len(header) or any(map(_FIGURE.fullmatch, above))


def _field(text: str, cell: Cell, delimiter: str) -> Field:
    start, end, value = cell.start, cell.end, cell.value(text)
    if cell.is_quoted:
        doubled = enumerate(re.finditer('""', text[start:end]))
        return _Quoted(start, end, value, [Escape(m.start() - n, start + m.end()) for n, m in doubled])
    return _Literal(start, end, value) if delimiter == "\t" else _Bare(start, end, value, (), delimiter)

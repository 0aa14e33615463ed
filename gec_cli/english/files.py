"""Reads the files in `lexicons/`."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from importlib.resources import files
from typing import Any

_PAGE = 2048


def lexicon_bytes(name: str) -> bytes:
    return (files("gec_cli.lexicons") / name).read_bytes()


def lexicon_text(name: str) -> str:
    return lexicon_bytes(name).decode()


def lexicon_rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in lexicon_text(name).splitlines() if line and not line.startswith("#")]


def lexicon_words(name: str) -> frozenset[str]:
    return frozenset(word for (line,) in lexicon_rows(name) for word in line.split())


class SortedTable[Value](Mapping[str, Value]):
    """Sorted lines of a key, a tab and more cells, searched in place: a dict would take 50 ms to build."""

    def __init__(self, lines: bytes, value_of: Callable[[list[str]], Value]) -> None:
        self.lines, self._value_of = lines, value_of
        self._page_starts, self._first_keys = [0], [b""]
        while 0 < (start := lines.find(b"\n", self._page_starts[-1] + _PAGE) + 1) < len(lines):
            self._page_starts.append(start - 1)
            self._first_keys.append(lines[start : lines.index(b"\t", start)])
        self._page_starts.append(len(lines))

    def cells(self, key: str) -> list[str]:
        """Those after the key; none if it is not listed."""
        start = self._find(key)
        return self.lines[start : self.lines.index(b"\n", start)].decode().split("\t") if start else []

    def _find(self, key: str) -> int:
        """Where the cells after the key start, or 0."""
        wanted = key.encode(errors="replace")
        page = bisect_right(self._first_keys, wanted)
        wanted += b"\t"
        if page == 1 and self.lines.startswith(wanted):
            return len(wanted)
        found = self.lines.find(b"\n" + wanted, self._page_starts[page - 1], self._page_starts[page])
        return found + 1 + len(wanted) if found >= 0 else 0

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self._find(key) > 0

    def get(self, key: str, default: Any = None) -> Any:
        cells = self.cells(key)
        return self._value_of(cells) if cells else default

    def __getitem__(self, key: str) -> Value:
        if not (cells := self.cells(key)):
            raise KeyError(key)
        return self._value_of(cells)

    def __iter__(self) -> Iterator[str]:
        return (line.partition("\t")[0] for line in self.lines.decode().splitlines())

    def __len__(self) -> int:
        return self.lines.count(b"\n")


def lexicon_counts(name: str) -> SortedTable[int]:
    return SortedTable(lexicon_bytes(name), lambda cells: int(cells[0]))

"""Lines of the source, for the syntaxes whose blocks are found line by line."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

_LINE = re.compile(r"([^\r\n]*+)(?:\r\n|\r|\n|\Z)")


class Line(NamedTuple):
    """A line without the indentation and the marks of the containers around it."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, count: int) -> "Line":
        return Line(self.text[count:], self.start + min(count, len(self.text)))


def lines_of(source: str, start: int) -> list[Line]:
    return [Line(match[1].rstrip(), match.start()) for match in _LINE.finditer(source, start)]


def text_at(lines: Sequence[Line], at: int) -> str:
    return lines[at].text if at < len(lines) else ""


def next_blank(lines: Sequence[Line], at: int) -> int:
    return next((index for index in range(at, len(lines)) if not lines[index].text), len(lines))


class Joined:
    """A paragraph's lines as one text, in which inline markup can be looked for."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.text = "\n".join(line.text for line in lines)
        self._lines = lines
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)]

    def in_source(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        return self._lines[index].start + offset - self._starts[index]

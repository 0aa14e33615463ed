"""Comments as lines of text, without their markers."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gec_cli.text.comments.languages import Language
from gec_cli.text.comments.lexing import Region

_LINE = re.compile(r"([^\r\n]*+)(?:\r\n|\r|\n|\Z)")
_NOT_SPACE = re.compile(r"\S")
_QUOTES = re.compile(r"""[rRuU]?("{3}|'{3}|["'])""")
_NEXT_LINE = re.compile(r"[ \t]*+(?:\r\n?|\n)[ \t]*+")
# What makes a comment a doc comment: "//!", "#'", "#:", "-- |", "///<".
_DOC_MARK = r"(?:[!'](?!\S)|:(?!\S)|<(?!\S)|!<|(?<=--)[ ][|^](?![^\r\n]*\|))?"
_GUTTER = re.compile(r"[ \t]*+\*++(?!\S)")
_TRAILING_RULE = re.compile(r"[ \t](?:[-=*#/~]{3,}+|[*#])\Z")
_CGO_IMPORT = re.compile(r'\s*+import\s++"C"')
# A longer line is not one that a person wrote.
_LONGEST_LINE = 5000


class Line(NamedTuple):
    text: str
    """Without the spaces around it; empty if the line is blank."""
    start: int
    indent: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, count: int) -> "Line":
        rest = self.text[count:].lstrip()
        return Line(rest, self.end - len(rest), self.indent)


class Comment(NamedTuple):
    """A docstring, a block comment, or line comments that stand one below another."""

    lines: list[Line]
    quotes: str = ""
    """Those of a docstring."""


def comments(source: str, regions: Iterable[Region], language: Language) -> Iterator[Comment]:
    lines: list[Line] = []
    last = _Single("", 0, 0, [])
    for single in _singles(source, regions, language):
        if lines and not _continues(source, last, single):
            if not _CGO_IMPORT.match(source, last.end):
                yield Comment(lines, last.quotes)
            lines = []
        lines += single.lines
        last = single
    # Go compiles the comment above that import as C.
    if lines and not _CGO_IMPORT.match(source, last.end):
        yield Comment(lines, last.quotes)


class _Single(NamedTuple):
    """One comment, as the language counts them."""

    line_marker: str
    start: int
    end: int
    lines: list[Line]
    quotes: str = ""


def _continues(source: str, above: _Single, below: _Single) -> bool:
    is_next = below.line_marker == above.line_marker != "" and _NEXT_LINE.fullmatch(
        source, above.end, below.start
    )
    return bool(is_next) and _column(source, above.start) == _column(source, below.start)


def _column(source: str, offset: int) -> int:
    before = source[max(offset - 200, 0) : offset]
    return len(before[max(map(before.rfind, "\r\n\ufeff")) + 1 :].expandtabs(4))


def _singles(source: str, regions: Iterable[Region], language: Language) -> Iterator[_Single]:
    """Whatever a lexer calls a comment but has no marker, such as code under `#if 0`, is left out."""
    markers = "|".join(f"{re.escape(marker)}++" for marker in language.line_markers) or "(?!)"
    line_comment = re.compile(rf"((?:{markers}){_DOC_MARK})([^\r\n]*+)")
    for start, end, is_docstring in regions:
        if is_docstring and (quotes := _QUOTES.match(source, start)):
            lines = _docstring_lines(source, quotes.end(), end - len(quotes[1]), _column(source, start))
            yield _Single("", start, end, lines, quotes[1])
            continue
        while first := _NOT_SPACE.search(source, start, end):
            at = first.start()
            if pair := next((pair for pair in language.delimiters if source.startswith(pair[0], at)), None):
                close = source.find(pair[1], at + len(pair[0]), end)
                if close < 0:
                    break
                start = close + len(pair[1])
                yield _Single("", at, start, _block_lines(source, at + len(pair[0]), close))
            elif match := line_comment.match(source, at, end):
                start = match.end()
                # In "a#b" and "http://x" it is likelier that the lexer is wrong.
                if not at or source[at - 1].isspace() or source[at - 1] in "\ufeff;,)}":
                    yield _Single(match[1], at, start, [_line(source, *match.span(2))])
            else:
                break


def _line(source: str, start: int, end: int) -> Line:
    if end - start > _LONGEST_LINE:
        return Line("", start)
    text = source[start:end].rstrip()
    body = text.lstrip()
    spaces = text[: len(text) - len(body)]
    return Line(_TRAILING_RULE.sub("", body).rstrip(), start + len(spaces), len(spaces.expandtabs(4)))


def _spans(source: str, start: int, end: int) -> list[tuple[int, int]]:
    return [match.span(1) for match in _LINE.finditer(source, start, end)]


def _docstring_lines(source: str, start: int, end: int, column: int) -> list[Line]:
    first, *rest = (_line(source, *span) for span in _spans(source, start, end))
    margin = min([column, *(line.indent for line in rest if line.text)])
    return [first._replace(indent=margin), *rest]


def _block_lines(source: str, start: int, end: int) -> list[Line]:
    inside = source[start:end]
    start += len(inside) - len(inside.lstrip("*!|<"))
    end = max(start, end - (len(inside) - len(inside.rstrip("*"))))
    first, *rest = _spans(source, start, end)
    gutters = [_GUTTER.match(source, *span) for span in rest]
    if sum(map(bool, gutters)) * 2 >= sum(bool(source[left:right].strip()) for left, right in rest):
        rest = [
            (gutter.end() if gutter else left, right)
            for gutter, (left, right) in zip(gutters, rest, strict=True)
        ]
    lines = [_line(source, *span) for span in rest]
    # The first line follows the opener, so its own indentation means nothing.
    margin = min((line.indent for line in lines if line.text), default=0)
    return [_line(source, *first)._replace(indent=margin), *lines]

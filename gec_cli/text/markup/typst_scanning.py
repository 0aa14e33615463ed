"""Finds where Typst's code, formulas, raw text and comments end, without reading them."""

import re
from collections.abc import Callable

ContentReader = Callable[[int], int]
"""Given the offset after an opening square bracket, it returns that after the closing one."""

_NAME = re.compile(r"(?:[^\W\d][\w-]*+)?")
_STRING = r'"(?:[^"\\]|\\.)*+"?'
_ATOM = re.compile(rf"{_STRING}|\d[\w.%]*(?<!\.)|[\w-]*+", re.DOTALL)
_FIELD = re.compile(r"\.[^\W\d][\w-]*+")
_CODE = re.compile(rf"{_STRING}|/[/*]|[`$()\[\]{{}};\r\n]", re.DOTALL)
_MATHS = re.compile(rf"\\.|{_STRING}|/[/*]|\$|\#[\w.-]*+\(", re.DOTALL)
_COMMENT_MARK = re.compile(r"/\*|\*/")
_LINE_END = re.compile(r"[\r\n]|\Z")
_TICKS = re.compile("`+")
_ELSE = re.compile(r"[ \t]*+else\b")


def name_at(source: str, at: int) -> str:
    return source[at : _end_of(_NAME, source, at)]


def is_display(text: str) -> bool:
    """Whether this formula or raw text is set as a block."""
    return (
        text[1:2].isspace() and text[-2:-1].isspace()
        if text[0] == "$"
        else text[:3] == "```" and "\n" in text
    )


def comment_end(source: str, at: int) -> int:
    if source.startswith("//", at):
        return next(_LINE_END.finditer(source, at)).start()
    depth = 0
    for mark in _COMMENT_MARK.finditer(source, at):
        if not (depth := depth + (1 if mark[0] == "/*" else -1)):
            return mark.end()
    return len(source)


def raw_end(source: str, at: int) -> int:
    ticks = source[at : _end_of(_TICKS, source, at)]
    closer = at if len(ticks) == 2 else source.find(ticks, at + len(ticks))
    return closer + len(ticks) if closer >= 0 else len(source)


def maths_end(source: str, at: int) -> int:
    """A formula may hold code that holds a formula, so the brackets of calls are counted."""
    at += 1
    while token := _MATHS.search(source, at):
        at = token.end()
        if token[0] == "$":
            return at
        if token[0][0] == "/":
            at = comment_end(source, token.start())
        elif token[0][0] == "#":
            at = _parenthesis_end(source, at)
    return len(source)


def arguments_end(source: str, at: int, content: ContentReader) -> int:
    """After the parentheses that open here, if any do."""
    return _code_end(source, at, content, _after_group) if source.startswith("(", at) else at


def call_end(source: str, at: int, content: ContentReader) -> int:
    """After a value, with its fields and arguments."""
    at = _end_of(_ATOM, source, at)
    is_first = source[at - 1] == "#"
    while True:
        if source.startswith(("(", "[", "{", "`", "$") if is_first else ("(", "["), at):
            at = _code_end(source, at, content, _after_group)
        elif field := _FIELD.match(source, at):
            at = field.end()
        else:
            return at + source.startswith(";", at)
        is_first = False


def statement_end(source: str, at: int, content: ContentReader) -> int:
    return _code_end(source, at, content, lambda *_: False)


def control_end(source: str, at: int, content: ContentReader) -> int:
    """After the body of an `if` or a loop, and of each `else`."""
    return _code_end(
        source, at, content, lambda source, end: source[end - 1] in "]}" and not _ELSE.match(source, end)
    )


def _after_group(_source: str, _end: int) -> bool:
    return True


def _code_end(source: str, at: int, content: ContentReader, stops: Callable[[str, int], bool]) -> int:
    """At the end of the line or of the content around it, or after an outermost group that `stops` it."""
    depth = 0
    while token := _CODE.search(source, at):
        mark, at = token[0][0], token.end()
        if not depth and (mark in ";\r\n)]}" or token[0] == "//"):
            return token.start() + (mark == ";")
        if mark == "[":
            at = content(at)
        elif mark in "/`$":
            at = {"/": comment_end, "`": raw_end, "$": maths_end}[mark](source, token.start())
        depth += (mark in "({") - (mark in ")}")
        if not depth and mark != "/" and stops(source, at):
            return at
    return len(source)


def _parenthesis_end(source: str, at: int) -> int:
    depth = 1
    for token in re.compile(rf"\\.|{_STRING}|[()]", re.DOTALL).finditer(source, at):
        if not (depth := depth + (token[0] == "(") - (token[0] == ")")):
            return token.end()
    return len(source)


def _end_of(pattern: re.Pattern[str], source: str, at: int) -> int:
    match = pattern.match(source, at)
    return match.end() if match else at

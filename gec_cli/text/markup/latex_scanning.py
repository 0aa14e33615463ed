"""Finds where LaTeX's arguments, formulas and environments end, without reading them."""

import re

_BRACES = re.compile(r"\\.|%[^\r\n]*+|[{}]", re.DOTALL)
_RAW_BRACES = re.compile(r"[{}]")
# White space and comments, but no blank line, may stand before an argument.
_BEFORE_GROUP = re.compile(
    r"[ \t]*+(?:(?:%[^\r\n]*+)?+(?:\r\n?+|\n)[ \t]*+(?:%[^\r\n]*+(?:\r\n?+|\n)[ \t]*+){0,9}+)?\{"
)
_OPTION = re.compile(
    r"\*|<[\d+,|-]++>|\[(?:\\.|\{(?:[^{}]|\{[^{}]{0,500}+\}){0,500}+\}|[^\[\]{}]){0,500}+\]", re.DOTALL
)
_SPACED_OPTION = re.compile(rf"[ \t]*+(?:{_OPTION.pattern})", re.DOTALL)
_DETACHED_OPTION = re.compile(rf"[ \t]*+(?:(?:\r\n?+|\n)[ \t]*+)?+(?=\[)(?:{_OPTION.pattern})", re.DOTALL)
_MATHS_TOKEN = re.compile(r"\\.|%[^\r\n]*+|[${}]|\n[ \t\r]*+\n", re.DOTALL)


def group_start(source: str, at: int) -> int | None:
    """The opening brace of the argument that follows."""
    match = _BEFORE_GROUP.match(source, at)
    return match.end() - 1 if match else None


def group_end(source: str, brace: int, raw: bool = False) -> int:
    """In a `raw` group, such as an address, "%" starts no comment."""
    depth = 0
    for token in (_RAW_BRACES if raw else _BRACES).finditer(source, brace):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.end()
    return len(source)


def options_end(source: str, at: int, spaced: bool = False) -> int:
    while option := (_SPACED_OPTION if spaced else _OPTION).match(source, at):
        at = option.end()
    return at


def arguments_end(source: str, at: int, count: int | None = None, raw: bool = False) -> int:
    """After `count` arguments in braces, or all that follow, and the options among them."""
    at = options_end(source, at)
    while count != 0 and (brace := _argument_start(source, at)) is not None:
        at = group_end(source, brace, raw)
        count = None if count is None else count - 1
        at = at if count == 0 else options_end(source, at)
    return at


def _argument_start(source: str, at: int) -> int | None:
    """A bracket after a space is an option only if an argument follows; otherwise it is prose."""
    option = _DETACHED_OPTION.match(source, at)
    return group_start(source, options_end(source, option.end()) if option else at)


def maths_end(source: str, at: int, closing: str) -> int:
    """As in TeX, a formula that is never closed ends with its paragraph."""
    depth = 0
    for token in _MATHS_TOKEN.finditer(source, at):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth <= 0 and source.startswith(closing, token.start()):
            return token.start() + len(closing)
        if token[0][0] == "\n":
            return token.start()
    return len(source)


def environment_end(source: str, at: int, name: str) -> int:
    # A listing may show its own \begin, but cannot hold its own \end.
    nests = not re.search("verbatim|listing|minted|comment|code", name, re.IGNORECASE)
    depth = 1
    for token in re.compile(rf"\\(begin|end)\s*+\{{{re.escape(name)}\}}").finditer(source, at):
        depth += nests if token[1] == "begin" else -1
        if not depth:
            return token.end()
    return len(source)


def stretch_end(source: str, at: int, closing: str) -> int:
    r"""After the command `closing`; for \fi, the one that matches."""
    opening = r"|(if(?!f\b|thenelse)[a-zA-Z@]*+)" if closing == "fi" else ""
    depth = 1
    for token in re.compile(rf"\\(?:{closing}(?![a-zA-Z]){opening})").finditer(source, at):
        depth += 1 if token.lastindex else -1
        if not depth:
            return token.end()
    return len(source)


def verbatim_end(source: str, at: int) -> int:
    r"""After the text of \verb|...| or \url{...}."""
    at = options_end(source, at)
    if source.startswith("{", at):
        return group_end(source, at, raw=True)
    mark = re.escape(source[at : at + 1])
    match = re.compile(rf"{mark}[^\r\n]*?(?:{mark}|(?![^\r\n]))").match(source, at)
    return match.end() if match else at

"""Reads a source file. Its prose is in its comments and docstrings, and the rest is never touched."""

import re
from functools import partial
from itertools import groupby

from gec_cli.text.comments.extracting import Comment, Line, comments
from gec_cli.text.comments.inline import read_inline
from gec_cli.text.comments.languages import LANGUAGES
from gec_cli.text.comments.lexing import lex
from gec_cli.text.comments.not_prose import is_licence
from gec_cli.text.comments.paragraphs import paragraphs
from gec_cli.text.comments.style import is_comment_style, with_coined_parts
from gec_cli.text.document import Document, Role
from gec_cli.text.finding import Splice
from gec_cli.text.markup.builder import Builder

# In a docstring, or after a remark, it may have a marker of its own.
_SILENCING = re.compile(r"(?:^|(?:#|//|--|\.\.)[ ]?)(?P<command>gec:.*+)", re.IGNORECASE)
# Nothing else can end a comment or a docstring, or be markup in one. A fix needs no more.
_WRITABLE = re.compile(r"[\w ,.;:!?'’-]*+")


def read(source: str, language: str) -> Document:
    lexed = lex(source, language)
    names = with_coined_parts(lexed.names)
    builder = Builder(source)
    for comment in comments(source, lexed.regions, LANGUAGES[language]):
        fit = partial(_fit, source, comment.quotes)
        lines = [_without_command(builder, line) for line in _without_licence(comment)]
        for paragraph in paragraphs(lines, has_bare_types=language == "php"):
            builder.enter(Role.LABEL if paragraph.is_heading else Role.ITEM, paragraph.is_quoted, fit=fit)
            read_inline(builder, paragraph.lines, names)
            builder.leave()
    document = builder.document(str)
    document.is_style = partial(is_comment_style, names)
    return document


def _without_licence(comment: Comment) -> list[Line]:
    """A docstring may name its licence in one paragraph; any other comment that does is unread."""
    parts = [list(part) for _, part in groupby(comment.lines, key=lambda line: bool(line.text))]
    is_legal = [is_licence(" ".join(line.text for line in part)) for part in parts]
    if any(is_legal) and (not comment.quotes or sum(is_legal) > 1):
        return []
    return [line for part, legal in zip(parts, is_legal, strict=True) if not legal for line in part]


def _without_command(builder: Builder, line: Line) -> Line:
    match = _SILENCING.search(line.text)
    if not match:
        return line
    builder.comment(match["command"], line.start + match.start(), line.end)
    return line._replace(text=line.text[: match.start()].rstrip())


def _fit(source: str, quotes: str, splices: list[Splice]) -> list[Splice] | None:
    """An apostrophe must not end a docstring in single quotes."""
    for _, end, text in splices:
        ends_docstring = quotes == "'" or (quotes == "'''" and source[end] == "'")
        if not _WRITABLE.fullmatch(text) or ("'" in text and ends_docstring):
            return None
    return splices

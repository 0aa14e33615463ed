"""Where a source file's comments and docstrings lie, and which names its code uses."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple


class Region(NamedTuple):
    """A docstring with its quotes, or comments that touch, with their markers."""

    start: int
    end: int
    is_docstring: bool = False


class Lexed(NamedTuple):
    regions: list[Region]
    names: set[str]


IDENTIFIER = re.compile(r"[^\W\d]\w*+")


def lex(source: str, language: str) -> Lexed:
    # Lexers know neither carriage returns nor byte order marks, and want the last line ended.
    dropped = [match.start() - n for n, match in enumerate(re.finditer(r"\A\ufeff|\r(?=\n)", source))]
    text = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n") + "\n"
    has_mark = source.startswith("\ufeff")

    def in_source(offset: int) -> int:
        return min(offset + max(bisect_left(dropped, offset), has_mark), len(source))

    if language == "python":
        from gec_cli.text.comments.python import python_regions

        regions = python_regions(text, names := set[str]())
    else:
        regions = _regions(text, language, names := set[str]())
    return Lexed([Region(in_source(start), in_source(end), kind) for start, end, kind in regions], names)


def _regions(text: str, language: str, names: set[str]) -> Iterator[Region]:
    """Adds to `names` as it goes."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Keyword, Name, String, Text

    start = end = at = 0
    # Some lexers count their offsets from an inner piece of the text, so only the lengths are trusted.
    for _, kind, value in get_lexer_by_name(language).get_tokens_unprocessed(text):
        if not text.startswith(value, at):
            break
        is_code = kind in (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
        if (kind in Comment and not is_code) or kind in String.Doc:
            if at > end:
                yield Region(start, end)
                start = at
            end = at + len(value)
        elif kind in Name or kind in (Keyword.Type, Comment.Preproc):
            names.update(IDENTIFIER.findall(value))
        elif kind is Text and language in ("bash", "cmake", "make"):
            # These lexers take commands and their arguments for text.
            names.update(IDENTIFIER.findall(value))
        at += len(value)
    yield Region(start, end)

"""Where a source file's comments and docstrings lie, and which names its code uses."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gec_cli.text.comments.languages import LANGUAGES


class Region(NamedTuple):
    """A docstring with its quotes, or comments that touch, with their markers."""

    start: int
    end: int
    is_docstring: bool = False


class Lexed(NamedTuple):
    regions: list[Region]
    names: set[str]


_IDENTIFIER = re.compile(r"[^\W\d]\w*+")
_NOT_A_QUOTE = re.compile(r"""\\.|'"'""")
_HEREDOC = r"""(?<!<)<<-?[ ]?["'\\]?([A-Za-z_][\w-]*+).*+\n(?:.*+\n){0,2000}?[ \t]*+\1$"""
_JSX_TEXT = r"""(?<=[\w"'}/<])>[^<>{};=]*+(?=<[/A-Za-z>]|\{)"""
# Text in which a lexer finds comments, though the language has none there.
_LITERALS = {
    "bash": _HEREDOC,
    # Only a whole line is a comment.
    "docker": _HEREDOC + r"|(?<=\S)[ \t]++\#.*+",
    "haskell": r"\{-\#|\[\w++\|(?:[^|]|\|(?!\])){0,5000}+\|\]",
    "javascript": _JSX_TEXT,
    "jsx": _JSX_TEXT,
    "make": r"^define[ ](?s:.*?)(?:^endef|\Z)",
    "perl": r"^__(?:DATA|END)__(?s:.*+)",
    "php": r"(?:\#|//)(?:(?!\#|//).)*?\?>",
    "r": r"""\b[rR]"\((?s:.*?)(?:\)"|\Z)""",
    "sql": r"(\$\w*+\$)(?s:.*?)(?:\1|\Z)",
    "swift": r'(\#++)"(?s:.*?)(?:"\1|\Z)',
    "tsx": _JSX_TEXT,
}


def lex(source: str, language: str) -> Lexed:
    # Lexers know neither carriage returns nor byte order marks, and want the last line ended.
    dropped = [match.start() - n for n, match in enumerate(re.finditer(r"\A\ufeff|\r(?=\n)", source))]
    text = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n") + "\n"
    has_mark = source.startswith("\ufeff")

    def in_source(offset: int) -> int:
        return min(offset + max(bisect_left(dropped, offset), has_mark), len(source))

    names: set[str] = set()
    if language in ("python", "cython"):
        from gec_cli.text.comments.python import python_regions

        regions = python_regions(text, names)
    else:
        regions = _outside_literals(text, language, _regions(text, language, names))
    return Lexed([Region(in_source(start), in_source(end), kind) for start, end, kind in regions], names)


def _outside_literals(text: str, language: str, regions: Iterable[Region]) -> Iterator[Region]:
    """Lexers miss some strings, such as those in C's macros, so a comment after an open quote is none."""
    matches = re.finditer(_LITERALS[language], text, re.MULTILINE) if language in _LITERALS else ()
    literals = [match.span() for match in matches]
    for region in regions:
        following = bisect_right(literals, (region.start, len(text)))
        before = text[max(region.start - 300, 0) : region.start].rpartition("\n")[2]
        is_quoted = _NOT_A_QUOTE.sub("", before).count('"') % 2
        if not is_quoted and not (following and region.start < literals[following - 1][1]):
            yield region


def _regions(text: str, language: str, names: set[str]) -> Iterator[Region]:
    """Adds to `names` as it goes."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Keyword, Name, String, Text

    # A comment that is never closed would be lexed as code, in quadratic time.
    text += "".join(closer for _, closer in LANGUAGES[language].delimiters)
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
            names.update(_IDENTIFIER.findall(value))
        elif kind is Text and language in ("bash", "cmake", "make"):
            # These lexers take commands and their arguments for text.
            names.update(_IDENTIFIER.findall(value))
        at += len(value)
    yield Region(start, end)

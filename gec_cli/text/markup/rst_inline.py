"""Reads the inline markup of one reStructuredText paragraph."""

import re
from collections.abc import Sequence

from gec_cli.text.markup.builder import Builder
from gec_cli.text.markup.lines import Joined, Line

_NAME = r"[^\W_]++(?:[-_.:+][^\W_]++)*+"
_MAY_OPEN = r"""(?<![^\s\-:/'"<(\[{‘“«–—¡¿])"""
_MAY_CLOSE = r"""(?![^\s\-.,:;!?\\/'")\]}>’”»–—…])"""
_MARKUP = re.compile(
    rf"""(?P<escape>\\.) | (?P<break>\n) | {_MAY_OPEN} (?:
        (?P<note>\[(?:\d++|\#(?:{_NAME})?|\*)\]_{_MAY_CLOSE})
        | (?P<reference>(?:\[{_NAME}\]_|(?P<name>[^\W_]++(?:[-_.:+][^\W_]++){{0,20}}+)__?){_MAY_CLOSE})
        | (?::(?P<role>[\w.+-]++(?::[\w.+-]++){{0,3}}):(?=`[^`]))?
          (?P<opener>\*\*|\*(?!\*)|``|_?`(?!`)|\|) (?=\S)
    )""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {
    opener: re.compile(rf"(?<=[^\s{escaped}]){closer}{_MAY_CLOSE}")
    for opener, closer, escaped in (
        ("**", r"\*\*", r"\\"),
        ("*", r"\*", r"\\"),
        ("``", "``", ""),
        ("`", rf"`(?:__?|:{_NAME}:)?", r"\\"),
        ("_`", "`", r"\\"),
        ("|", r"\|_{0,2}", r"\\"),
    )
}
_PLAIN = re.compile(r"(?P<escape>\\.)|(?P<break>\n)|(?P<code>`++[^`]*+`++)", re.DOTALL)
_TITLED = re.compile(r"([^<]*[^\s<])\s++<[^<>]++>")
_PAIRS = frozenset(("''", '""', "()", "[]", "{}", "<>", "‘’", "“”", "«»"))
_LINK_ROLES = ("ref", "doc", "download")
_EMPHASIS_ROLES = ("emphasis", "strong", "dfn")
_REFERENCE = re.compile(r"`([^`<>]++)`_(?!_)|<([^`<>]++)_>|(?<![\w.-])([\w.-]++)(?<=_)")


def link_name(text: str) -> str:
    return " ".join(text.lower().split())


def linked_names(source: str) -> set[str]:
    """The titles and link texts that other links refer to by their words."""
    return {link_name(match[1] or match[2] or match[3][:-1]) for match in _REFERENCE.finditer(source)}


class Paragraph:
    def __init__(self, builder: Builder, lines: Sequence[Line], linked: set[str]) -> None:
        joined = Joined(lines)
        self._builder, self._linked = builder, linked
        self._text, self._at = joined.text, joined.in_source
        self._unclosed: set[str] = set()
        """Openers whose closer is known not to follow, so that it is not looked for again."""

    def read(self) -> None:
        self._read(_MARKUP, 0, len(self._text))
        self._builder.end_block()

    def _read(self, pattern: re.Pattern[str], start: int, end: int) -> None:
        while match := pattern.search(self._text, start, end):
            self._builder.prose(self._at(start), self._at(match.start()))
            start = self._markup(match)
        self._builder.prose(self._at(start), self._at(end))

    def _markup(self, match: re.Match[str]) -> int:
        builder, kind = self._builder, match.lastgroup
        start, end = self._at(match.start()), self._at(match.end())
        if kind == "opener":
            return self._enclosed(match)
        if kind == "break":
            builder.space(start, end)
        elif kind == "escape":
            builder.character(match[0][1].strip(), start, end)
        elif kind == "note":
            builder.attach(end)
        else:
            builder.placeholder(start, end)
        return match.end()

    def _enclosed(self, match: re.Match[str]) -> int:
        builder, text, opener = self._builder, self._text, match["opener"]
        start, inside = match.span()
        is_quoted = text[start - 1 : start] + text[inside] in _PAIRS
        closer = None if is_quoted or opener in self._unclosed else _CLOSERS[opener].search(text, inside + 1)
        if not closer:
            self._unclosed |= set() if is_quoted else {opener}
            builder.prose(self._at(start), self._at(inside))
            return inside
        length = self._prose_length(match, closer)
        if length:
            builder.open(self._at(start), link=closer[0].endswith("_") or match["role"] in _LINK_ROLES)
            self._read(_PLAIN, inside, inside + length)
            builder.close(self._at(closer.end()))
        else:
            builder.placeholder(self._at(start), self._at(closer.end()))
        return closer.end()

    def _prose_length(self, match: re.Match[str], closer: re.Match[str]) -> int:
        """How much of the content is prose: all of an emphasis, and a link's text unless it is also a key."""
        content = self._text[match.end() : closer.start()]
        if match["opener"][0] == "*" or match["role"] in _EMPHASIS_ROLES:
            return len(content)
        is_link = match["role"] in _LINK_ROLES or (match["opener"] == "`" and closer[0].endswith("_"))
        titled = _TITLED.fullmatch(content) if is_link else None
        return len(titled[1]) if titled and link_name(titled[1]) not in self._linked else 0

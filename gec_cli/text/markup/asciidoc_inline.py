"""Reads the inline markup of one AsciiDoc paragraph."""

import html
import re
from collections.abc import Sequence

from gec_cli.text.markup.builder import Builder
from gec_cli.text.markup.lines import Joined, Line

_MAY_OPEN = r"(?<![\w;:}])"
_BRACKETED = r"(?:[^\[\]\\]|\\.|\[[^\[\]]{0,500}+\]){0,3000}+"
_MARKUP = re.compile(
    rf"""(?P<hard_break>[ ]\+(?:\n|$)) | (?P<break>\n)
    | (?P<quote>["']`(?=[^\s`]) | (?<=[^\s`])`["'] | (?<=`)`")
    | (?P<unread>\[\[\[?[^\[\]]++\]\]\]? | \(\(\([^()]++\)\)\) | (?:indexterm|anchor):[^\s\[]*+\[[^\[\]]*+\])
    | (?P<entity>&(?:[a-zA-Z]\w{{1,30}}+|\#\d{{1,6}}+|\#x[\da-fA-F]{{1,5}}+);) | (?P<space>\{{(?:nbsp|sp)\}})
    | <<[^\s,<>][^,<>]*+(?:,[ \n]*+(?P<label>[^<>]++))?>>
    | (?: (?P<macro>footnote|(?<![\w-])(?![\w-]{{0,30}}footnote:)[a-z][\w-]{{0,30}}+):(?!:)
        | (?P<attribute>\{{[\w-]++\}}) ) [^\s\[\]]{{0,2000}}+ \[(?P<text>{_BRACKETED})\]
    | \{{[\w:-]++\}} | \b[a-z]{{3,6}}://[^\s\[\]<>]*[^\s\[\]<>.,;:!?)*_] | \(\([^()]++\)\) | \\\S\w*+
    | \^[^\s^]++\^ | ~[^\s~]++~ | \((?:C|R|TM)\) | [-=]> | <[-=]
    | (?P<role>\[[\w.#% -]{{1,80}}+\])? (?P<opener>\+\+\+?|\$\$|``|\*\*|__|\#\# | {_MAY_OPEN}[+`*_\#](?=\S))
    | (?<=\S)(?P<closer>[*_\#])(?![^\W_])""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {mark: re.compile(rf"(?<=\S){re.escape(mark)}(?![^\W_])") for mark in "+`*_#"} | {
    mark: re.compile(re.escape(mark)) for mark in ("+++", "++", "$$", "``", "**", "__", "##")
}
_LINKS = frozenset(("link", "xref", "mailto", "http", "https", "ftp", "irc"))


class Paragraph:
    def __init__(self, builder: Builder, lines: Sequence[Line], is_legacy: bool) -> None:
        """In the legacy syntax, backticks inside quotation marks make code, and no curved quotes."""
        self._is_legacy = is_legacy
        joined = Joined(lines)
        self._builder, self._text, self._at = builder, joined.text, joined.in_source
        self._open: set[str] = set()
        self._unclosed: set[str] = set()
        """Openers whose closer is known not to follow, so that it is not looked for again."""

    def read(self, start: int = 0, end: int | None = None) -> None:
        end = len(self._text) if end is None else end
        while start < end and (match := _MARKUP.search(self._text, start, end)):
            self._builder.prose(self._at(start), self._at(match.start()))
            start = self._markup(match)
        if start < end:
            self._builder.prose(self._at(start), self._at(end))

    def _markup(self, match: re.Match[str]) -> int:
        builder, kind = self._builder, match.lastgroup
        start, end = self._at(match.start()), self._at(match.end())
        if kind in ("opener", "closer"):
            return self._mark(match, match[kind])
        if kind == "quote" and self._is_legacy and match[0][0] != "`":
            builder.prose(start, start + 1)
            return match.start() + 1
        if kind == "hard_break":
            builder.hard_break(start, end)
        elif kind in ("break", "space"):
            builder.space(start, end)
        elif kind == "quote":
            builder.character(match[0].strip("`"), start, end)
        elif kind == "entity" and len(meaning := html.unescape(match[0])) == 1:
            builder.character(meaning, start, end)
        elif kind == "unread":
            builder.attach(end)
        elif kind == "text" and match["macro"] == "footnote":
            builder.enter_aside()
            self.read(*match.span(kind))
            builder.leave_aside(end)
        elif kind == "label" or (kind == "text" and _is_link_text(match)):
            builder.open(start, link=True)
            # A caret at the end asks for a new window.
            self.read(match.start(kind), match.start(kind) + len(match[kind].removesuffix("^")))
            builder.close(end)
        else:
            builder.placeholder(start, end)
        return match.end()

    def _mark(self, match: re.Match[str], mark: str) -> int:
        builder, start, end = self._builder, self._at(match.start()), self._at(match.end())
        if mark in self._open and not match["role"]:
            self._open.remove(mark)
            builder.close(end)
            return match.end()
        may_close = match["opener"] and mark not in self._unclosed
        closer = _CLOSERS[mark].search(self._text, match.end() + 1) if may_close else None
        if not closer:
            self._unclosed |= {mark} if match["opener"] else set()
            builder.prose(start, end)
        elif mark[0] in "+$`" or match["role"]:
            # A role may well set its text as a path or a command.
            builder.placeholder(start, self._at(closer.end()))
            return closer.end()
        else:
            self._open.add(mark)
            builder.open(start)
        return match.end()


def _is_link_text(match: re.Match[str]) -> bool:
    """With "=" the brackets hold attributes, and in a mail address a comma starts the subject."""
    is_link = match["macro"] in _LINKS or bool(match["attribute"])
    has_attributes = "=" in match["text"] or (match["macro"] == "mailto" and "," in match["text"])
    return is_link and bool(match["text"].strip("^")) and not has_attributes

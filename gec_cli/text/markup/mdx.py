"""Reads MDX: Markdown with JSX and JavaScript. Its compiler is in JavaScript, so those are masked here."""

import re
from collections import defaultdict
from typing import NamedTuple

from gec_cli.text.document import Document
from gec_cli.text.finding import Splice
from gec_cli.text.markup import html
from gec_cli.text.markup.markdown import read_masked
from gec_cli.text.markup.masking import Mask
from gec_cli.text.markup.templates import body_start

_BREAK = r"(?:\r\n?+|\n)"
_LINE_START = r"(?<![^\r\n\ufeff])"
_TOKEN = re.compile(
    rf"""(?P<listing>(?P<fence>`{{3,}}+(?![^`\r\n]*+`)|~{{3,}}+|\$\$(?=[ \t]*+[\r\n])) [^\r\n]*+
        (?:{_BREAK}(?![ \t>]*+(?P=fence)[`~]*+[ \t]*+(?![^\r\n]))[^\r\n]*+)*+ {_BREAK}?[^\r\n]*+)
    | (?P<ticks>`++) (?:[^`\r\n]++|(?!(?P=ticks)(?!`))`++|{_BREAK}(?![ \t]*+(?:[\r\n]|```))){{1,20}}+
        (?P=ticks)
    | `++ | \\[^\r\n] | <!--.*?(?:-->|\Z) | \{{\#[\w-]++\}}
    | (?P<indent>{_BREAK}(?:[ ]{{4}}|[ ]*+\t)[ \t]*+)
    | {_LINE_START}(?P<module>import|export)[ ]
    | (?P<expression>\{{)
    | <(?P<closing>/?)(?P<name>(?:[A-Za-z_$][\w$.:-]*+(?=[\s/>]))|(?=>))""",
    re.VERBOSE | re.DOTALL,
)
# A quotation mark with no partner on its line is an apostrophe in JSX text.
_JAVASCRIPT = re.compile(
    rf"""(?P<open>[{{(\[]) | (?P<close>[}})\]]) | (?P<blank>{_BREAK}[ \t]*+(?=[\r\n]))
    | "(?:[^"\\\r\n]|\\.)*+" | (?<!\w)'(?:[^'\\\r\n]|\\.)*+' | `(?:[^`\\]|\\.)*+`?
    | /\*.*?(?:\*/|\Z) | (?<!:)//[^\r\n]*+""",
    re.VERBOSE | re.DOTALL,
)
_IN_TAG = re.compile(r""""[^"]*+"?|'[^']*+'?|[{>]""")
_COMMENT = re.compile(r"\{\s*+/\*(.*?)\*/\s*+\}", re.DOTALL)
_IN_PARAGRAPH = re.compile(rf"[\w,]{_BREAK}\Z")
_ENDS_LINE = re.compile(r"[ \t]*+(?![^\r\n])")
# A component's name is all that tells whether its children are code.
_CODE_COMPONENT = re.compile(
    r"(?:Code|Pre|Kbd|Math|Mermaid|Terminal|Command|Snippet|Highlighter|Editor|Playground|Latex|Katex|Tree)"
    r"(?![a-z])"
)
_LONGEST_LINE = 2000


class _Tag(NamedTuple):
    name: str
    start: int
    end: int


def read(source: str) -> Document:
    return read_masked(_Masker(source).mask(), also_special="{}")


def _javascript_end(source: str, at: int, is_module: bool = False) -> int:
    """After the brace that closes the one at `at`. An import or export ends at a blank line instead."""
    depth = 0
    for token in _JAVASCRIPT.finditer(source, at):
        if is_module or token[0] in "{}":
            depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if depth <= 0 and (token["blank"] or not is_module):
            return token.start() if is_module else token.end()
    return len(source)


def _tag_end(source: str, at: int) -> int:
    while (token := _IN_TAG.search(source, at)) and token[0] != ">":
        at = _javascript_end(source, token.start()) if token[0] == "{" else token.end()
    return token.end() if token else len(source)


class _Masker:
    def __init__(self, source: str) -> None:
        self._source = source
        self._mask = Mask(source)
        self._open: dict[str, list[_Tag]] = defaultdict(list)

    def mask(self) -> Mask:
        at = body_start(self._source)
        while token := _TOKEN.search(self._source, at):
            at = self._take(token)
        for tags in self._open.values():
            for tag in tags:
                self._unread(tag.start, tag.end)
        return self._mask

    def _take(self, token: re.Match[str]) -> int:
        """Returns where reading goes on."""
        source, (start, end) = self._source, token.span()
        if token["listing"]:
            if self._head(start).strip(" \t>-*+.)0123456789"):
                return token.end("fence")
            self._mask.divide(start, end)
        elif token["indent"]:
            # Indentation makes no code in MDX. Before the line break it leaves every word where it was.
            self._mask.put(start, "\n".rjust(end - start))
        elif token["module"] and not _IN_PARAGRAPH.search(source, max(start - 3, 0), start):
            self._mask.divide(start, end := _javascript_end(source, start, is_module=True))
        elif token["expression"]:
            self._expression(start, end := _javascript_end(source, start))
        elif token["name"] is not None:
            return self._tag(_Tag(token["name"], start, _tag_end(source, end)), bool(token["closing"]))
        return end

    def _expression(self, start: int, end: int) -> None:
        if comment := _COMMENT.fullmatch(self._source, start, end):
            self._mask.comments.append(Splice(start, end, comment[1]))
        if comment and end - start >= len("<!---->") and not self._starts_line(start):
            self._mask.put(start, "<!--".ljust(end - start - 3) + "-->")
        else:
            self._unread(start, end)

    def _tag(self, tag: _Tag, is_closing: bool) -> int:
        name, start, end = tag
        if is_closing and self._open[name]:
            self._element(self._open[name].pop(), tag)
        elif name == "br" and not self._starts_line(start):
            self._mask.put(start, "<br".ljust(end - start - 1) + ">")
        elif is_closing or name in html.VOID or self._source.startswith("/>", end - 2):
            self._unread(start, end)
        elif html.hides_text(name) or _CODE_COMPONENT.search(name.removesuffix("CodeGroup")):
            closer = re.compile(rf"</{re.escape(name)}\s*+>").search(self._source, end)
            end = closer.end() if closer else len(self._source)
            self._unread(start, end)
        else:
            self._open[name].append(tag)
        return end

    def _element(self, opener: _Tag, closer: _Tag) -> None:
        fills_lines = self._starts_line(opener.start) and (
            self._ends_line(opener.end) or (self._ends_line(closer.end) and not opener.name.islower())
        )
        in_row = self._head(opener.start).lstrip().startswith("|")
        for tag, bracket in ((opener, "<b"), (closer, "</b")):
            if not in_row and (
                fills_lines or opener.name in html.BLOCKS or self._is_alone(tag.start, tag.end)
            ):
                self._mask.divide(tag.start, tag.end)
            elif tag.name:
                self._mask.put(tag.start, bracket.ljust(tag.end - tag.start - 1) + ">")
            else:
                self._mask.hide(tag.start, tag.end)

    def _unread(self, start: int, end: int) -> None:
        (self._mask.divide if self._is_alone(start, end) else self._mask.hide)(start, end)

    def _head(self, at: int) -> str:
        """What stands before it on its line."""
        before = self._source[max(at - _LONGEST_LINE, 0) : at]
        return before[max(before.rfind("\n"), before.rfind("\r")) + 1 :].lstrip("\ufeff")

    def _starts_line(self, at: int) -> bool:
        return not self._head(at).strip()

    def _ends_line(self, at: int) -> bool:
        return _ENDS_LINE.match(self._source, at) is not None

    def _is_alone(self, start: int, end: int) -> bool:
        return self._starts_line(start) and self._ends_line(end)

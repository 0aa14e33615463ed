"""Reads Typst. Its own parser has no kept Python binding that gives the syntax tree."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from gec_cli.text.document import Document, Role
from gec_cli.text.markup import typst_scanning as scan
from gec_cli.text.markup.builder import Builder, check_nesting

_MARKUP = re.compile(
    r"""(?P<line_break>(?:\r\n?+|\n)(?P<indent>[ \t]*+)) | (?P<bracket>[\[\]])
    | (?P<escape>\\(?:u\{[\da-fA-F]{1,6}\}|\S)) | (?P<hard_break>\\)
    | (?P<link>https?://(?:[\w!#$%&*+,./:;=?@~'-]|\([^\s()]*+\)|\[[^\s\[\]]*+\])*(?<![!,.:;?']))
    | (?P<comment>/[/*]) | (?P<raw>`) | (?P<maths>\$) | (?P<code>\#(?=[\w({\["`$]))
    | (?P<label><[\w.:-]++>) | (?P<reference>@[\w.:-]*[\w-])
    | (?P<shorthand>---?|-\?|~) | (?P<emphasis>(?<![^\W_])[*_]|[*_](?![^\W_]))""",
    re.VERBOSE,
)
_MARKER = re.compile(r"[ \t]*+(?:(?P<heading>=++)|[-+]|\d++\.|(?P<term>/))(?:[ \t]++|(?![^\r\n]))")
_SHORTHANDS = {"--": "–", "---": "—", "-?": "\u00ad", "~": " "}
_ENDS_LINE = re.compile(r"[ \t]*+(?:<[\w.:-]++>[ \t]*+)?(?://|[\r\n\]]|\Z)")
_INLINE = frozenset("emph strong text underline overline highlight smallcaps link box".split())
_CHANGES_KIND = re.compile(r"\b(?:font|lang):")
_STATEMENTS = frozenset("let set show import include return".split())
_CONTROL = frozenset("if for while context".split())
_UNREAD = re.compile(r"let$|set$|.*(?:raw|code|listing|verb|cmd|command|shell|terminal|algo|diagram|canvas)")
_ESCAPES = str.maketrans({mark: "\\" + mark for mark in "\\#$*_`<@[]~"})


def read(source: str) -> Document:
    reader = _Reader(source)
    at = int(source.startswith("\ufeff"))
    while at < len(source):
        # A stray closing bracket ends nothing.
        at = reader.content(at)
    document = reader.builder.document(lambda text: text.translate(_ESCAPES))
    document.curly = None if "’" in source else False
    return document


@dataclass
class _Content:
    """What is open in the document or in one pair of square brackets."""

    brackets: int = 0
    emphases: set[str] = field(default_factory=set)
    item_indent: int | None = None
    """Lines indented by more than this go on with the open heading or item."""


class _Reader:
    """Each method that reads something returns where reading goes on."""

    def __init__(self, source: str) -> None:
        self._source = source
        self.builder = Builder(source)
        self._discarded = Builder(source)
        """Is told of content that is parsed only to find its end."""
        self._discarded.enter(hidden=True)
        self._depth = 0

    def content(self, at: int) -> int:
        """Markup, up to and with the bracket that closes it."""
        self._depth += 1
        check_nesting(self._depth)
        source, state = self._source, _Content()
        at = self._marker(state, at, 0)
        while (match := _MARKUP.search(source, at)) and (match[0] != "]" or state.brackets):
            self.builder.prose(at, match.start())
            at = self._markup(state, match)
        self.builder.prose(at, match.start() if match else len(source))
        self._leave_item(state)
        self._depth -= 1
        return match.end() if match else len(source)

    def _markup(self, state: _Content, match: re.Match[str]) -> int:
        source, builder, kind = self._source, self.builder, match.lastgroup
        start, end = match.span()
        if kind == "line_break":
            return self._line(state, start, end, len(match["indent"]))
        if kind == "code":
            return self._code(start, end)
        if kind == "bracket":
            state.brackets += 1 if match[0] == "[" else -1
            builder.prose(start, end)
        elif kind == "emphasis":
            state.emphases ^= {match[0]}
            builder.open(start) if match[0] in state.emphases else builder.close(end)
        elif kind == "comment":
            end = scan.comment_end(source, start)
            builder.comment(source[start + 2 : end], start, end)
        elif kind == "shorthand" or (kind == "escape" and len(match[0]) == 2):
            builder.character(_SHORTHANDS.get(match[0], match[0][-1]), start, end)
        elif kind == "hard_break":
            builder.hard_break(start, end)
        elif kind == "label":
            builder.attach(end)
        elif kind == "reference":
            end = self._skipped(end + 1) if source.startswith("[", end) else end
            # A key with a year is a citation, which is a part of the sentence only where a noun must come.
            is_aside = re.search(r"\d\d", match[0]) and not builder.expects_noun
            builder.attach(end) if is_aside else builder.placeholder(start, end)
        elif kind in ("raw", "maths"):
            end = scan.raw_end(source, start) if kind == "raw" else scan.maths_end(source, start)
            builder.placeholder(start, end)
            if scan.is_display(source[start:end]):
                builder.interrupt()
        else:
            builder.placeholder(start, end)
        return end

    def _line(self, state: _Content, start: int, end: int, indent: int) -> int:
        is_blank = self._source[end : end + 1] in "\r\n"
        if is_blank:
            self.builder.end_block()
            return end
        if state.item_indent is not None and indent <= state.item_indent:
            self._leave_item(state)
        self.builder.space(start, end)
        return self._marker(state, end, indent)

    def _marker(self, state: _Content, at: int, indent: int) -> int:
        if not (marker := _MARKER.match(self._source, at)):
            return at
        self._leave_item(state)
        if not marker["heading"]:
            self.builder.interrupt()
        self.builder.enter(Role.LABEL if marker["heading"] else Role.ITEM)
        state.item_indent = len(self._source) if marker["heading"] else indent
        return marker.end()

    def _leave_item(self, state: _Content) -> None:
        if state.item_indent is not None:
            self.builder.leave()
            state.item_indent = None

    def _code(self, start: int, at: int) -> int:
        source, builder = self._source, self.builder
        name = scan.name_at(source, at)
        end = self._expression(at, name, self._skipped)
        if builder is self._discarded:
            return end
        arguments_end = scan.arguments_end(source, at + len(name), self._skipped)
        holds_text = source.startswith("[", arguments_end)
        if holds_text and name == "footnote":
            builder.enter_aside()
            self.content(arguments_end + 1)
            builder.leave_aside(end)
        elif name in ("footnote", "strike") or (name == "cite" and not builder.expects_noun):
            builder.attach(end)
        elif holds_text and name in _INLINE and not _CHANGES_KIND.search(source, at, arguments_end):
            builder.open(start, link=name == "link")
            self.content(arguments_end + 1)
            builder.close(end)
        elif self._stands_apart(name, start, end):
            builder.interrupt()
            if not _UNREAD.match(name) and not _CHANGES_KIND.search(
                source, at, arguments_end * (name == "text")
            ):
                role = Role.LABEL if name in ("heading", "table", "grid", "title") else Role.ITEM
                self._expression(at, name, lambda inside: self._block(inside, role, name == "quote"))
        else:
            builder.placeholder(start, end)
        return end

    def _stands_apart(self, name: str, start: int, end: int) -> bool:
        """Whether the code is layout between sentences, and no word in one."""
        is_apart = not self.builder.in_sentence or self.builder.recent_text.endswith(":")
        is_long = self._source.find("\n", start, end) >= 0 or name in ("figure", "table", "pagebreak", "v")
        return name in _STATEMENTS or ((is_apart or is_long) and bool(_ENDS_LINE.match(self._source, end)))

    def _expression(self, at: int, name: str, content: scan.ContentReader) -> int:
        if name in _STATEMENTS:
            return scan.statement_end(self._source, at, content)
        if name in _CONTROL:
            return scan.control_end(self._source, at, content)
        return scan.call_end(self._source, at, content)

    def _block(self, at: int, role: Role, quoted: bool) -> int:
        self.builder.enter(role, quoted)
        end = self.content(at)
        self.builder.leave()
        return end

    def _skipped(self, at: int) -> int:
        with self._discarding():
            return self.content(at)

    @contextmanager
    def _discarding(self) -> Iterator[None]:
        builder, self.builder = self.builder, self._discarded
        yield
        self.builder.end_block()
        self.builder = builder

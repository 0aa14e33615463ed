"""Reads HTML, as a page or inside Markdown."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from html.parser import HTMLParser
from itertools import pairwise
from typing import NamedTuple

from gec_cli.text.document import Document, Role
from gec_cli.text.markup.builder import Builder
from gec_cli.text.markup.templates import body_start, foreign_spans

_INLINE = frozenset(
    "a abbr acronym b bdi bdo big cite data dfn em font i ins mark nobr small span strong time u".split()
)
_STRUCK = frozenset(("del", "s", "strike"))
_PLACEHOLDERS = frozenset(
    """audio button canvas code embed img input kbd math object output ruby samp select sub sup svg tt var
    video""".split()
)
_HIDDEN = frozenset("address iframe listing nav noscript pre script style template textarea xmp".split())
VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
_ROLES = dict.fromkeys("h1 h2 h3 h4 h5 h6 title th td dt label legend option".split(), Role.LABEL) | (
    dict.fromkeys("li dd caption figcaption summary".split(), Role.ITEM)
)
_INTERRUPTING = frozenset("blockquote dl figure ol table ul".split()) | _HIDDEN
BLOCKS = _INTERRUPTING | frozenset(
    "article aside body center details div figcaption footer form head header hr html main p section".split()
    + "tbody tfoot thead tr".split()
    + [name for name in _ROLES if name != "label"]
)
_OTHERS = frozenset(("br", "label", "q", "wbr"))
# A start tag ends an open element of these names, so long as no list or table lies between.
_ENDS = {"li": {"li"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}, "option": {"option"}, "body": {"head"}}
_ENDS |= {"td": {"td", "th"}, "th": {"td", "th"}, "tr": {"tr", "td", "th"}}
# What documentation generators call code when they do not use <code>.
_CODE_CLASSES = frozenset("code highlight katex math MathJax mermaid notranslate sig sourceCode".split())
_INLINE_CODE_CLASSES = frozenset(
    "command filename function headerlink literal option parameter pre type".split()
)
_TAKES_NOTE = re.compile(r"(?:[a-z]{3}|[.,;:])$")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});?")
_DOLLAR_MATHS = re.compile(r"\$\$[^$<>]++\$\$|\$(?=[^\s\d])[^$<>\r\n]++(?<=\S)\$")


def read(source: str) -> Document:
    builder = Builder(source, foreign_spans(source, _DOLLAR_MATHS))
    elements = Elements(builder)
    start = body_start(source)
    elements.read(source[start:], start)
    elements.close(len(source))
    # A page in pure ASCII may declare any encoding, so it is kept that way. A legacy one may lack "’".
    is_narrow = source.isascii() or ("’" not in source and "&rsquo;" in source)
    return builder.document(_escape_to_ascii if is_narrow else _escape)


def _escape(text: str) -> str:
    return html.escape(text, quote=False)


def _escape_to_ascii(text: str) -> str:
    return _escape(text).replace("’", "&rsquo;").encode("ascii", "xmlcharrefreplace").decode()


class _Token(NamedTuple):
    start: int
    kind: str
    name: str = ""
    """A tag's name or a comment's text."""
    attributes: tuple[tuple[str, str | None], ...] = ()


class _Tokenizer(HTMLParser):
    """Lists where each token starts; it ends where the next one does."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self.tokens: list[_Token] = []
        # The last "<" flushes the text before it. An unfinished tag or comment is then left over, as markup.
        self.feed(text + "<")
        self._note("other")

    def _note(self, kind: str, name: str = "", attributes: tuple[tuple[str, str | None], ...] = ()) -> None:
        line, column = self.getpos()
        self.tokens.append(_Token(self._line_starts[line - 1] + column, kind, name, attributes))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("empty" if tag in VOID else "start", tag, tuple(attrs))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("empty", tag, tuple(attrs))

    def handle_endtag(self, tag: str) -> None:
        self._note("end", tag)

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("comment", data)

    def handle_decl(self, decl: str) -> None:
        self._note("other")

    def unknown_decl(self, data: str) -> None:
        self._note("other")

    def handle_pi(self, data: str) -> None:
        self._note("instruction")

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """As in a browser, "<![" starts a comment; the base class raises on most of them."""
        closing = "]]>" if self.rawdata.startswith("<![CDATA[", i) else ">"
        end = self.rawdata.find(closing, i)
        self._note("other")
        return end + len(closing) if end >= 0 else -1


class _Kind(Enum):
    BLOCK = auto()
    INLINE = auto()
    QUOTATION = auto()
    PLACEHOLDER = auto()
    STRUCK = auto()
    """Withdrawn: the sentence is read without it."""
    HIDDEN = auto()
    INSIDE_HIDDEN = auto()


class _Element(NamedTuple):
    name: str
    kind: _Kind
    start: int


class Elements:
    """Follows the open elements, and tells the builder what they hold."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._open: list[_Element] = []
        self._counts: Counter[str] = Counter()
        self._blocks: list[str] = []

    @property
    def depth(self) -> int:
        return len(self._open)

    @property
    def hides_text(self) -> bool:
        return bool(self._open) and self._open[-1].kind in (
            _Kind.PLACEHOLDER,
            _Kind.STRUCK,
            _Kind.HIDDEN,
            _Kind.INSIDE_HIDDEN,
        )

    def read(self, text: str, offset: int, inline: bool = False, prose: bool = True) -> None:
        """`text` stands at `offset` in the source. In Markdown's `inline` HTML, "<name>" is a placeholder."""
        for token, following in pairwise(_Tokenizer(text).tokens):
            start, end = offset + token.start, offset + min(following.start, len(text))
            is_unknown = inline and not _is_known(token.name) and token.kind != "comment"
            if token.kind == "end" and not is_unknown:
                self._end(token.name, start, end)
            elif token.kind in ("start", "empty") and not is_unknown:
                self._start(token, start, end)
            elif self.hides_text:
                continue
            elif token.kind == "comment":
                self._builder.comment(token.name, start, end)
            elif is_unknown or token.kind == "instruction":
                self._builder.placeholder(start, end)
            elif token.kind == "text" and prose:
                self._text(text, token.start, end - offset, offset)

    def close(self, at: int, down_to: int = 0) -> None:
        while self.depth > down_to:
            self._pop(at, at)

    def _text(self, text: str, start: int, end: int, offset: int) -> None:
        for first, last, meaning in _entities(text, start, end):
            self._builder.prose(offset + start, offset + first)
            if meaning is None:
                self._builder.placeholder(offset + first, offset + last)
            else:
                self._builder.character(meaning, offset + first, offset + last)
            start = last
        self._builder.prose(offset + start, offset + end)

    def _start(self, token: _Token, start: int, end: int) -> None:
        name = token.name
        if name in BLOCKS and self._blocks[-1:] == ["p"]:
            self._end("p", start, start)
        while self._blocks and self._blocks[-1] in _ENDS.get(name, ()):
            self._end(self._blocks[-1], start, start)
        kind = _Kind.INSIDE_HIDDEN if self.hides_text else _kind_of(token, self._builder.in_sentence)
        if name in _INTERRUPTING and kind != _Kind.INSIDE_HIDDEN:
            self._builder.interrupt()
        if name == "br" and kind != _Kind.INSIDE_HIDDEN:
            self._builder.hard_break(start, end)
            return
        if kind == _Kind.BLOCK:
            self._builder.enter(_ROLES.get(name) or self._role_inside(name), quoted=name == "blockquote")
        elif kind == _Kind.INLINE:
            self._builder.open(start, link=name == "a")
        elif kind == _Kind.QUOTATION:
            self._builder.character('"', start, end)
        self._open.append(_Element(name, kind, start))
        self._counts[name] += 1
        if name in BLOCKS:
            self._blocks.append(name)
        if token.kind == "empty":
            self._pop(end, end)

    def _role_inside(self, name: str) -> Role | None:
        """Tables lay out whole pages, so a paragraph in a cell is more than a label."""
        return Role.ITEM if name == "p" and self._builder.context.role == Role.LABEL else None

    def _end(self, name: str, start: int, end: int) -> None:
        if not self._counts[name]:
            if name in BLOCKS and not self.hides_text:
                self._builder.end_block()
            return
        # Formatting that ends inside a block which it wraps, as in "<b><p></b>", does not end the block.
        if name in _INLINE and self._open[-1].kind == _Kind.BLOCK:
            return
        while self._open[-1].name != name:
            self._pop(start, start)
        self._pop(start, end)

    def _pop(self, start: int, end: int) -> None:
        element = self._open.pop()
        self._counts[element.name] -= 1
        if element.name in BLOCKS:
            self._blocks.pop()
        if element.kind == _Kind.BLOCK:
            self._builder.leave()
        elif element.kind == _Kind.INLINE and start < end:
            self._builder.close(end)
        elif element.kind == _Kind.QUOTATION:
            self._builder.character('"', start, end)
        elif element.kind == _Kind.STRUCK or (
            element[:2] == ("sup", _Kind.PLACEHOLDER) and _TAKES_NOTE.search(self._builder.recent_text)
        ):
            self._builder.attach(end)
        elif element.kind == _Kind.PLACEHOLDER:
            self._builder.placeholder(element.start, end)
        if element.kind == _Kind.HIDDEN or (element.kind == _Kind.BLOCK and element.name in _INTERRUPTING):
            self._builder.interrupt()


def hides_text(name: str) -> bool:
    """Whether an element of this name holds none of the writer's own prose."""
    return name in _PLACEHOLDERS or name in _HIDDEN or name in _STRUCK or name == "blockquote"


def _is_known(name: str) -> bool:
    return any(name in names for names in (_INLINE, _STRUCK, _PLACEHOLDERS, BLOCKS, _OTHERS))


def _kind_of(token: _Token, in_sentence: bool) -> _Kind:
    name, attributes = token.name, dict(token.attributes)
    # A site's own element may be either, and is most likely inline where a sentence runs into it.
    is_inline = name in _INLINE or name == "wbr" or (in_sentence and name not in BLOCKS)
    classes = (attributes.get("class") or "").split()
    is_hidden = name not in ("html", "body") and (
        not (attributes.get("lang") or "en").lower().startswith("en")
        or attributes.get("translate") == "no"
        or not _CODE_CLASSES.isdisjoint(classes)
        or (name in _INLINE and not _INLINE_CODE_CLASSES.isdisjoint(classes))
    )
    if name in _PLACEHOLDERS or (is_hidden and is_inline):
        return _Kind.PLACEHOLDER
    if name in _HIDDEN or is_hidden:
        return _Kind.HIDDEN
    if name in _STRUCK:
        return _Kind.STRUCK
    if name == "q":
        return _Kind.QUOTATION
    return _Kind.INLINE if is_inline else _Kind.BLOCK


def _entities(text: str, start: int, end: int) -> Iterator[tuple[int, int, str | None]]:
    """Each with what it stands for; None for one that the document defines for itself."""
    for match in _ENTITY.finditer(text, start, end):
        meaning = html.unescape(match[0])
        if len(meaning) < 3:
            yield *match.span(), meaning
        elif match[0].endswith(";"):
            yield *match.span(), None

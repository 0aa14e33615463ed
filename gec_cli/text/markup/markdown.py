"""Reads GitHub's Markdown, with MyST and the additions of other documentation generators."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

from pyromark import Options, events_with_range

from gec_cli.text.document import Document, Role
from gec_cli.text.markup.builder import Builder, Span, check_nesting
from gec_cli.text.markup.html import Elements
from gec_cli.text.markup.masking import Mask
from gec_cli.text.markup.myst import mask_directives
from gec_cli.text.markup.templates import body_start, foreign_spans, merged
from gec_cli.text.project import ALONE, Project, slug
from gec_cli.text.surroundings import titles_named_in

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)
_ROLES = {"Heading": Role.LABEL, "TableCell": Role.LABEL, "Item": Role.ITEM, "FootnoteDefinition": Role.ITEM}
_INLINE = frozenset(("Emphasis", "Strong", "Link"))
_INTERRUPTING = frozenset(("List", "Table", "BlockQuote", "CodeBlock"))
_EXTENSIONS = re.compile(
    r"""\[\[[^\[\]\r\n]++\]\]                       # wiki links
    | (?<=\])\[[^\[\]\r\n]++\]                      # keys that are defined in another file
    | \[[-\w ]{0,20}[@^][^\[\]\r\n]++\]             # citations
    | (?<![\w:]):[a-z][a-z0-9_+-]*+:(?!\w)          # emoji
    | \{[:.\#][^{}\r\n]*+\}                         # attributes
    | \{[\w:-]++\}(?=`)                             # MyST's roles""",
    re.VERBOSE,
)
# Whole lines that are a site generator's, and that no sentence runs through.
_DIRECTIVE = re.compile(
    r"""(?<![^\r\n])[ \t>]*+(?P<directive>
        :::[ ]++\w++(?:\.\w++)++ (?:[ \t]*+(?:\r\n?+|\n)[ \t]++\S[^\r\n]*+)++     # mkdocstrings
        | :::[^\r\n]*+ (?:(?:\r\n?+|\n)[ \t]*+:[\w-]++:[^\r\n]*+)*+               # with MyST's options
        | export[ ](?:const[ ]\w++[ ]=|default[ ]\w++[;(]|(?:default[ ])?function[ ]\w++\()  # MDX
          [^\r\n]*+ (?:(?:\r\n?+|\n)[ \t]*+\S[^\r\n]*+)*+
        | (?: !!! | \?\?\?\+?[ ] | ===[!+]{0,2}[ ]" | ///(?!\S) | -++8<-++[ ] | \[TOC\] | \([\w.:-]++\)=
            | %[ ] | \+\+\+ | import[ ][^\r\n]{0,200}?[ ]from[ ]['"] ) [^\r\n]*+
    )""",
    re.VERBOSE,
)
_ADMONITION = re.compile(
    r"""(?<![^\r\n])([ ]*+)
    (?=(?:!!!|\?\?\?\+?|===)[ ](?:[\w-]++(?:[ ]inline(?:[ ]end)?)?[ ]*+(?![^"\r\n])|")) .{5}""",
    re.VERBOSE,
)
_QUOTED_LINE = re.compile(r"(?<=[\r\n])[ \t>]++")
_MARKDOWN_IN_HTML = re.compile(r"```|~~~|\]\(")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_LONGEST_COMMAND = 200
_UNPARSABLE = re.compile("[\0\ud800-\udfff]")
_SPECIAL = r"\`*_[]<>|$~#&"
_ANCHOR = re.compile(r"""(?:\]\(|\]:[ ]|href=["'])#([^\s)"']++)""")


def read(source: str, project: Project = ALONE, cells: Sequence[Span] | None = None) -> Document:
    """If `cells` are given, only they are read, and no markup runs from one into the next."""
    mask = Mask(source)
    for start, end in cells or [(0, len(source))]:
        mask_directives(mask, start, end)
    return read_masked(mask, project, cells)


def read_masked(
    mask: Mask, project: Project = ALONE, cells: Sequence[Span] | None = None, also_special: str = ""
) -> Document:
    reader = _Reader(mask, project)
    for start, end in cells or [(0, len(mask.source))]:
        reader.read(start, end)
    escapes = str.maketrans({mark: "\\" + mark for mark in _SPECIAL + also_special})
    return reader.builder.document(lambda text: text.translate(escapes))


def _code_points(text: str) -> Callable[[int], int]:
    """Turns the parser's offsets, which count UTF-8 bytes, into offsets in `text`."""
    starts, surplus = array("q"), array("q", [0])
    for wide in _NOT_ASCII.finditer(text):
        starts.append(wide.start() + surplus[-1])
        surplus.append(surplus[-1] + len(wide[0].encode()) - 1)
    return lambda offset: offset - surplus[bisect_left(starts, offset)]


def _unpack(event: Any) -> tuple[str, Any]:
    """An event or a tag is a name, or a dictionary of one name and its details."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


class _Reader:
    def __init__(self, mask: Mask, project: Project) -> None:
        self._source = source = mask.text
        self._unmasked = mask.source
        protected = merged([*foreign_spans(source, _EXTENSIONS, _DIRECTIVE), *mask.placeholders])
        self.builder = Builder(mask.source, protected)
        for start, end, comment in mask.comments:
            self.builder.comment(comment, start, end)
        directives = [match.span("directive") for match in _DIRECTIVE.finditer(source)]
        self._directive_starts = {start for start, _ in directives}
        self._directive_ends = {end for _, end in directives}
        self._directive_ends |= {start + len(source[start:end].rstrip()) for start, end in directives}
        self._html = Elements(self.builder)
        self._anchors = {*map(slug, _ANCHOR.findall(source)), *titles_named_in(source)}
        self._project = project
        self._depth = 0
        self._quotes = 0
        self._html_depths: list[int] = []
        """For each open container, how many HTML elements were open before it."""
        self._skipped_depth: int | None = None
        """The depth of the element whose content is not read."""
        self._reached = 0

    def read(self, start: int, end: int) -> None:
        offset = start + body_start(self._source[start:end])
        # The parser takes a lone carriage return for a line break in some places only.
        body = re.sub(r"\r(?!\n)", "\n", _UNPARSABLE.sub("\ufffd", self._source[offset:end]))
        # The body of a MkDocs admonition is indented by four, just like that of this list item.
        body = _ADMONITION.sub(r"\1-   x", body)
        in_body = _code_points(body)
        for event, span in events_with_range(body, options=_OPTIONS):
            self._take(*_unpack(event), offset + in_body(span["start"]), offset + in_body(span["end"]))
        self._html.close(end)
        self.builder.interrupt() if end < len(self._source) else self.builder.end_block()

    def _take(self, kind: str, value: Any, start: int, end: int) -> None:
        if kind == "Start":
            self._depth += 1
            check_nesting(self._depth)
            if self._skipped_depth is None:
                self._start(*_unpack(value), start, end)
        elif kind == "End":
            if self._skipped_depth is None:
                self._end(_unpack(value)[0], end)
            elif self._skipped_depth == self._depth:
                self._skipped_depth = None
            self._depth -= 1
        elif self._skipped_depth is not None:
            return
        elif kind == "InlineHtml":
            self._html.read(self._without_prefixes(start, end), start, inline=True)
        elif not self._html.hides_text:
            self._leaf(kind, value, start, end)

    def _start(self, tag: str, details: Any, start: int, end: int) -> None:
        builder = self.builder
        # In "[text]" and "[text][]" the text is also the key.
        is_opaque = tag == "Image" or (tag == "Link" and details["link_type"] not in ("Inline", "Reference"))
        if is_opaque and details["link_type"] == "Collapsed" and self._source.startswith("[]", end):
            end += 2
        if is_opaque or tag in ("CodeBlock", "HtmlBlock", "Strikethrough"):
            self._skipped_depth = self._depth
        if tag in _INTERRUPTING:
            builder.interrupt()
        if is_opaque or tag in _INLINE:
            if not self._html.hides_text:
                builder.placeholder(start, end) if is_opaque else builder.open(start, link=tag == "Link")
        elif tag == "Strikethrough":
            builder.attach(end)
        elif tag == "HtmlBlock":
            builder.end_block()
            self._read_html_block(start, end)
        elif tag != "CodeBlock":
            self._quotes += tag == "BlockQuote"
            self._html_depths.append(self._html.depth)
            # An alert is the writer's own words. A heading's words are its anchor, which links depend on.
            is_quotation = tag == "BlockQuote" and details is None
            title = slug(self._source[start:end]) if tag == "Heading" else None
            is_linked = title in self._anchors or title in self._project.linked
            builder.enter(_ROLES.get(tag), quoted=is_quotation, linked=is_linked)

    def _end(self, tag: str, end: int) -> None:
        if tag in _INLINE:
            self.builder.close(end)
            return
        self._quotes -= tag == "BlockQuote"
        self._html.close(end, down_to=self._html_depths.pop())
        self.builder.leave()
        if tag in _INTERRUPTING:
            self.builder.interrupt()

    def _leaf(self, kind: str, value: Any, start: int, end: int) -> None:
        builder = self.builder
        if kind == "Text":
            self._text(value, start, end)
        elif kind in ("SoftBreak", "HardBreak"):
            prefix = re.compile(rf"(?:[ \t]*+>){{0,{self._quotes}}}[ \t]*+").match(self._source, end)
            end = prefix.end() if prefix else end
            if start in self._directive_ends or end in self._directive_starts:
                builder.interrupt()
            elif kind == "SoftBreak" or self._unmasked[start : start + 2].lstrip(" ")[:1] in ("\r", "\n"):
                builder.space(start, end)
            else:
                builder.hard_break(start, end)
        elif kind in ("Code", "InlineMath"):
            builder.placeholder(start, end)
        elif kind == "FootnoteReference":
            builder.attach(end)
        elif kind == "DisplayMath":
            builder.placeholder(start, end)
            builder.interrupt()
        elif kind == "Rule":
            builder.interrupt()

    def _text(self, text: str, start: int, end: int) -> None:
        # The parser leaves the backslash of an escape out of every span.
        is_escape = start > self._reached and self._source[start - 1] == "\\" and not text[:1].isalnum()
        self._reached = end
        if start in self._directive_starts and text.startswith("%"):
            self.builder.comment(self._source[start : start + _LONGEST_COMMAND], start, end)
        if self._source[start:end] != text:
            self.builder.character(text, start, end)
        elif is_escape:
            self.builder.character(text[0], start - 1, start + 1)
            self.builder.prose(start + 1, end)
        else:
            self.builder.prose(start, end)

    def _read_html_block(self, start: int, end: int) -> None:
        text = self._without_prefixes(start, end)
        # Some renderers find Markdown inside HTML, so text that looks like it is left alone.
        is_plain = text == self._source[start:end] and not _MARKDOWN_IN_HTML.search(text)
        self._html.read(text, start, prose=is_plain)
        self.builder.end_block()

    def _without_prefixes(self, start: int, end: int) -> str:
        """The marks of a quotation around HTML would be taken for its text, or for the end of a tag."""
        text = self._source[start:end]
        return _QUOTED_LINE.sub(lambda prefix: " " * len(prefix[0]), text) if self._quotes else text

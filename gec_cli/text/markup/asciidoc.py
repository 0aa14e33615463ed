"""Reads AsciiDoc's blocks, as Asciidoctor does. It gives lines but no columns, and is not in Python."""

import re
from collections.abc import Iterator, Sequence

from gec_cli.text.document import Document, Role
from gec_cli.text.finding import Splice
from gec_cli.text.markup.asciidoc_inline import Paragraph
from gec_cli.text.markup.builder import Builder, Fit
from gec_cli.text.markup.lines import Line, lines_of, text_at
from gec_cli.text.markup.templates import body_start
from gec_cli.text.project import slug

_DELIMITER = re.compile(r"(?P<mark>[-.=*_+/~])(?P=mark){3,}+|--|[|,:!]={3,}+|(?P<fence>```)(?!`).*")
_ATTRIBUTES = re.compile(r"""\[(?:|[\w.#%{,"'].*|\[[^\[\]]++\])\]""")
_STYLE = re.compile(r"\[([\w-]++)(?![\w-]*+[ ]*+=)")
_ENTRY = re.compile(r":!?\w[^:]*+:(?:[ \t].*)?")
_BLOCK_MACRO = re.compile(r"\\?\w[\w-]*+::(?:\S[^\[]*+)?\[.*\]|'{3,}+|<{3,}+|([-*_])[ ]?\1[ ]?\1|\+")
_TITLE = re.compile(r"(?P<level>={1,6}+|#{1,6}+)[ \t]++(?P<text>.+?)(?:[ ](?P=level))?")
_UNDERLINE = re.compile(r"([-=~^+])\1++")
_CAPTION = re.compile(r"\.\.?(?=[^\s.])")
_ITEM = re.compile(
    r"[ \t]*+(?:[-•]|\*++|\.++|\d++\.|[a-zA-Z]\.|[ivxIVX]++\)|<(?:\d++|\.)>)[ \t]++(?:\[[ x*]\][ ])?"
)
_TERM = re.compile(r"[ \t]*+(\S.{0,300}?)(?::{2,4}+|;;)(?:[ \t]++|$)")
_ADMONITION = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):[ \t]++")
_QUOTE_MARKS = re.compile(r"(?:>(?:[ ]|$))++")
_PROSE_STYLES = frozenset(
    """note tip important warning caution abstract partintro example sidebar normal open quote tabs horizontal
    qanda glossary arabic decimal loweralpha upperalpha lowerroman upperroman lowergreek square circle disc
    none no-bullet unstyled unnumbered compact""".split()
)
_CELL = re.compile(r"(?:(?<!\S)(?:[\d.]++[*+])?[<^>]?(?:\.[<^>])?(?P<style>[adehlms])?)?(?<!\\)\|", re.ASCII)
_OTHER_TABLE = re.compile(r"""\b(?:format|separator)=|\bcols=(?:"[^"]*|'[^']*|[^\s,]*)[lm]""")
_REFERENCE = re.compile(r"(?:<<|xref:)(?:[^#,<>\[\]]*+#)?([^,<>\[\]]++)")

Lines = Sequence[Line]


def read(source: str) -> Document:
    reader = _Reader(source)
    reader.body(lines_of(source, body_start(source)))
    document = reader.builder.document(str)
    # Asciidoctor curls apostrophes itself.
    document.curly = None if "’" in source else False
    return document


def _same_length(splices: list[Splice]) -> list[Splice] | None:
    """An underline makes a title only if it is about as long."""
    return splices if sum(len(text) - (end - start) for start, end, text in splices) == 0 else None


def _is_comment(text: str) -> bool:
    return text.startswith("//") and not text.startswith("///")


def _stripped(line: Line) -> Line:
    return line.after(len(line.text) - len(line.text.lstrip()))


def _cells(lines: Lines) -> Iterator[list[Line]]:
    """Those of a table that are not set as code."""
    cell: list[Line] = []
    is_prose = False
    for line in lines:
        reached = 0
        for bar in () if _is_comment(line.text) else _CELL.finditer(line.text):
            cell.append(Line(line.text[reached : bar.start()].rstrip(), line.start + reached))
            if is_prose:
                yield [_stripped(cell[0]), *cell[1:]]
            cell, is_prose, reached = [], bar["style"] not in ("l", "m"), bar.end()
        cell.append(line.after(reached))
    if is_prose:
        yield [_stripped(cell[0]), *cell[1:]]


class _Reader:
    """Each method that reads from a line returns the number of the line after what it read."""

    def __init__(self, source: str) -> None:
        self.builder = Builder(source)
        self._linked = set(map(slug, _REFERENCE.findall(source)))
        self._is_legacy = ":compat-mode:" in source
        self._attributes = ""
        """The attribute lines above the block being read."""

    def body(self, lines: Lines) -> None:
        at = 0
        while at < len(lines):
            if (after := self._metadata(lines, at)) is None:
                attributes, self._attributes = self._attributes, ""
                after = self._block(lines, at, attributes)
            at = after

    def _metadata(self, lines: Lines, at: int) -> int | None:
        line = lines[at]
        if _is_comment(line.text):
            self.builder.comment(line.text[2:], line.start, line.end)
        elif _ATTRIBUTES.fullmatch(line.text):
            self._attributes = self._attributes[-1000:] + line.text
        elif _ENTRY.fullmatch(line.text):
            while text_at(lines, at).endswith((" \\", " +")):
                at += 1
        elif caption := _CAPTION.match(line.text):
            self._prose([line.after(caption.end())], Role.LABEL)
        elif _BLOCK_MACRO.fullmatch(line.text):
            self.builder.interrupt()
            if not line.text.startswith(("if", "endif")):
                self._attributes = ""
        elif line.text:
            return None
        return at + 1

    def _block(self, lines: Lines, at: int, attributes: str) -> int:
        line = lines[at]
        style = (_STYLE.findall(attributes) or ["normal"])[-1].lower()
        if delimiter := _DELIMITER.fullmatch(line.text):
            return self._delimited(lines, at, delimiter["fence"] or line.text, style, attributes)
        is_verbatim = style in ("source", "listing", "literal", "verse")
        if not is_verbatim and (after := self._title(lines, at)):
            return after
        if style in _PROSE_STYLES:
            if marker := _ITEM.match(line.text) or _ADMONITION.match(line.text):
                return self._paragraph(lines, at, marker.end(), Role.ITEM)
            if term := _TERM.match(line.text):
                return self._term(lines, at, term)
            if not line.text[0].isspace() and not _QUOTE_MARKS.match(line.text):
                return self._paragraph(lines, at, 0, None, quoted=style == "quote")
        end = at + 1
        while text_at(lines, end) not in ("", "+") and (
            is_verbatim or not _DELIMITER.fullmatch(lines[end].text)
        ):
            end += 1
        if style == "normal" and _QUOTE_MARKS.match(line.text):
            quotation = [each.after(2 * each.text.startswith(">")) for each in lines[at:end]]
            self._nested(quotation, None, quoted=True)
        self.builder.interrupt()
        return end

    def _delimited(self, lines: Lines, at: int, closer: str, style: str, attributes: str) -> int:
        end = next((index for index in range(at + 1, len(lines)) if lines[index].text == closer), len(lines))
        self.builder.interrupt()
        if closer[0] == "|" and not _OTHER_TABLE.search(attributes):
            for cell in _cells(lines[at + 1 : end]):
                self._nested(cell, Role.LABEL)
        elif (closer[0] in "=*_" or closer == "--") and style in _PROSE_STYLES:
            self._nested(lines[at + 1 : end], None, quoted=closer[0] == "_" or style == "quote")
        return end + 1

    def _title(self, lines: Lines, at: int) -> int | None:
        line, below = lines[at], text_at(lines, at + 1)
        fit: Fit | None = None
        if title := _TITLE.fullmatch(line.text):
            line, level = Line(title["text"], line.start + title.start("text")), title["level"]
        elif _UNDERLINE.fullmatch(below) and abs(len(below) - len(line.text)) < 2:
            at, fit, level = at + 1, _same_length, "=" if below[0] == "=" else "=="
            self._is_legacy |= level == "="
        else:
            return None
        self.builder.enter(Role.LABEL, fit=fit, linked=slug(line.text) in self._linked)
        Paragraph(self.builder, [line], self._is_legacy).read()
        self.builder.leave()
        if len(level) > 1:
            return at + 1
        # Under the document's title stand its authors and its revision.
        header = (index for index in (at + 1, at + 2) if text_at(lines, index)[:1] in ":/[=")
        return next(header, at + 3)

    def _term(self, lines: Lines, at: int, term: re.Match[str]) -> int:
        self._prose([Line(term[1], lines[at].start + term.start(1))], Role.LABEL)
        if term.end() < len(lines[at].text):
            return self._paragraph(lines, at, term.end(), Role.ITEM)
        at += 1 + (not text_at(lines, at + 1))
        # Here an indented paragraph is the description, and no listing.
        if text_at(lines, at)[:1].isspace() and not self._ends_paragraph(lines[at].text):
            return self._paragraph(lines, at, 0, Role.ITEM)
        self.builder.interrupt()
        return at

    def _paragraph(self, lines: Lines, at: int, marker: int, role: Role | None, quoted: bool = False) -> int:
        own = [_stripped(lines[at].after(marker))]
        while not self._ends_paragraph(text_at(lines, at := at + 1)):
            if _is_comment(lines[at].text):
                self.builder.comment(lines[at].text[2:], lines[at].start, lines[at].end)
            else:
                own.append(_stripped(lines[at]))
        if role:
            self.builder.interrupt()
        self._prose(own, role, quoted)
        return at

    def _ends_paragraph(self, text: str) -> bool:
        if _is_comment(text):
            return False
        is_whole = any(pattern.fullmatch(text) for pattern in (_DELIMITER, _ATTRIBUTES, _BLOCK_MACRO, _ENTRY))
        return not text or is_whole or bool(_ITEM.match(text) or _TERM.match(text))

    def _nested(self, lines: Lines, role: Role | None, quoted: bool = False) -> None:
        self.builder.enter(role, quoted)
        self.body(lines)
        self.builder.leave()
        self._attributes = ""

    def _prose(self, lines: Lines, role: Role | None, quoted: bool = False) -> None:
        self.builder.enter(role, quoted)
        Paragraph(self.builder, lines, self._is_legacy).read()
        self.builder.leave()

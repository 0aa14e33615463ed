"""Reads reStructuredText, with Sphinx's directives. Its blocks are told apart by indentation."""

import re
from collections.abc import Sequence

from gec_cli.text.document import Document, Role
from gec_cli.text.markup import rst_layout as layout
from gec_cli.text.markup import sphinx
from gec_cli.text.markup.builder import Builder, Fit
from gec_cli.text.markup.lines import Line, lines_of, next_blank, text_at
from gec_cli.text.markup.rst_inline import Paragraph, link_name, linked_names
from gec_cli.text.project import ALONE, Project, slug
from gec_cli.text.surroundings import titles_named_in

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1++")
_NUMBER = r"(?:\d++|[a-zA-Z#]|[ivxlcdm]++|[IVXLCDM]++)"
_ITEM = re.compile(rf"(?:[-*+•‣⁃]|(?P<number>{_NUMBER}[.)]|\({_NUMBER}\)))(?:\s++|$)")
_FIELD = re.compile(r":(?![: ])(?P<name>(?:[^:\\]|\\.|:(?![ `]|$))++)(?<! ):(?:\s++|$)")
_OPTION = r"(?:--?|[/+])\w[\w-]*+(?:[ =]?(?:[a-zA-Z][\w-]*+|<[^<>]++>))?"
_OPTIONS = re.compile(rf"{_OPTION}(?:, {_OPTION})*+(?:[ ]{{2,}}+|$)")
_EXPLICIT = re.compile(
    r"(?:\.\.|__)(?:\s++|$)(?:(?P<note>\[[^\]\s]++\])(?:\s++|$)"
    r"|(?P<directive>[\w.+-]++(?::[\w.+-]++)*+)[ ]?::(?:\s++|$))?"
)
_SPECIAL = re.compile(r"[\\*`|_]")
# In these the text may start on the directive's own line.
_NOTES = sphinx.ADMONITIONS | sphinx.QUOTATIONS | sphinx.VERSIONS
_PROSE_FIELDS = frozenset(
    "abstract arg description ivar keyword param parameter raise raises return returns var yields".split()
)

Lines = Sequence[Line]


def read(source: str, project: Project = ALONE) -> Document:
    reader = _Reader(source, project)
    reader.body(lines_of(source, source.startswith("\ufeff")))
    return reader.builder.document(lambda text: _SPECIAL.sub(r"\\\g<0>", text))


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _dedented(lines: Lines) -> list[Line]:
    """Tabs stop at every eighth column."""
    widths = [len(line.text[: _indent(line)].expandtabs()) for line in lines]
    least = min((width for width, line in zip(widths, lines, strict=True) if line.text), default=0)
    # The indentation that is left is rewritten as spaces; only the text after it is ever pointed at.
    return [
        Line(" " * (width - least) + line.text.lstrip(), line.start + _indent(line) - (width - least))
        if line.text
        else line
        for width, line in zip(widths, lines, strict=True)
    ]


def _indented_end(lines: Lines, at: int, least: int = 1) -> int:
    while at < len(lines) and (not lines[at].text or lines[at].text.expandtabs()[:least].isspace()):
        at += 1
    return at


class _Reader:
    """Each method that reads from a line returns the number of the line after what it read."""

    def __init__(self, source: str, project: Project = ALONE) -> None:
        self.builder = Builder(source)
        self._linked = linked_names(source)
        self._named_titles = (titles_named_in(source), project.linked)

    def body(self, lines: Lines) -> None:
        at = 0
        while at < len(lines):
            at = self._element(lines, at) if lines[at].text else at + 1

    def _nested(self, lines: Lines, role: Role | None, quoted: bool = False, fit: Fit | None = None) -> None:
        self.builder.interrupt()
        self.builder.enter(role, quoted, fit=fit)
        self.body(lines)
        self.builder.leave()
        self.builder.interrupt()

    def _element(self, lines: Lines, at: int) -> int:
        text, following = lines[at].text, text_at(lines, at + 1)
        if text[0].isspace():
            end = _indented_end(lines, at)
            self._nested(_dedented(lines[at:end]), Role.ITEM, quoted=True)
            return end
        if marker := _EXPLICIT.match(text):
            return self._explicit(lines, at, marker)
        # "A. Smith wrote" starts a list only if the next line could belong to one.
        if (marker := _ITEM.match(text)) and (
            not marker["number"] or not following[:1].strip() or _ITEM.match(following)
        ):
            return self._item(lines, at, marker.end(), aligned=True)
        if marker := _FIELD.match(text):
            is_prose = marker["name"].split()[0].lower() in _PROSE_FIELDS
            return self._item(lines, at, marker.end()) if is_prose else _indented_end(lines, at + 1)
        if marker := _OPTIONS.match(text):
            return self._item(lines, at, marker.end())
        if text == "|" or text.startswith("| "):
            return self._item(lines, at, 2)
        if text.startswith(">>>"):
            self.builder.interrupt()
            return next_blank(lines, at)
        return self._table(lines, at) or self._title(lines, at) or self._paragraph(lines, at)

    def _item(self, lines: Lines, at: int, marker: int, aligned: bool = False) -> int:
        """The lines of an `aligned` item are indented as far as its first word, and no less."""
        first = lines[at].after(marker)
        if aligned and first.text:
            column = len(lines[at].text[:marker].expandtabs())
            end = _indented_end(lines, at + 1, column)
            body = _dedented([Line(" " * column + first.text, first.start - column), *lines[at + 1 : end]])
        else:
            end = _indented_end(lines, at + 1)
            body = [first.after(_indent(first)), *_dedented(lines[at + 1 : end])]
        self._nested(body, Role.ITEM)
        return end

    def _explicit(self, lines: Lines, at: int, marker: re.Match[str]) -> int:
        if marker["note"]:
            return self._item(lines, at, marker.end())
        first = lines[at].after(marker.end())
        if lines[at].text == ".." and not text_at(lines, at + 1):
            return at + 1
        end = _indented_end(lines, at + 1)
        rest = _dedented(lines[at + 1 : end])
        if marker["directive"]:
            self._directive(marker["directive"].lower().rpartition(":")[2], first, rest)
        else:
            self.builder.comment(first.text or text_at(rest, 0), lines[at].start, lines[at].end)
        return end

    def _directive(self, name: str, first: Line, rest: list[Line]) -> None:
        if name in sphinx.VERSIONS:
            first = first.after(len(first.text) - len(first.text.partition(" ")[2].lstrip()))
        if name in _NOTES:
            head = next_blank(rest, 0)
            options = next((n for n in range(head) if _FIELD.match(rest[n].text)), head)
            self._nested([first, *rest[:options], *rest[head:]], Role.ITEM, quoted=name in sphinx.QUOTATIONS)
        elif name == "glossary":
            self._glossary(_dedented(rest[next_blank(rest, 0) :]))
        elif name in sphinx.CONTAINERS or name in sphinx.AUTODOC:
            self._nested(_dedented(rest[next_blank(rest, 0) :]), Role.ITEM)
        else:
            self.builder.interrupt()

    def _glossary(self, lines: Lines) -> None:
        at = 0
        while at < len(lines):
            end = _indented_end(lines, at + 1)
            if lines[at].text and not lines[at].text.startswith(".. "):
                # :term: names it by its words, from any file.
                self.builder.enter(Role.LABEL, linked=True)
                self._inline([Line(lines[at].text.partition(" : ")[0], lines[at].start)])
                self.builder.leave()
                self._nested(_dedented(lines[at + 1 : end]), Role.ITEM)
            else:
                self.body(lines[at:end])
            at = end

    def _table(self, lines: Lines, at: int) -> int | None:
        if layout.GRID_BORDER.fullmatch(lines[at].text):
            end = next_blank(lines, at)
            cells = [(cell, layout.fit_cell(cell, margin=1)) for cell in layout.grid_cells(lines[at:end])]
        elif layout.SIMPLE_BORDER.fullmatch(lines[at].text):
            borders = (n for n in range(at + 1, len(lines)) if layout.SIMPLE_BORDER.fullmatch(lines[n].text))
            end = next((n + 1 for n in borders if not text_at(lines, n + 1)), len(lines))
            cells = [
                (cell, layout.fit_cell(cell, margin=0) if is_walled else list)
                for cell, is_walled in layout.simple_cells(lines[at:end])
                if not _ADORNMENT.fullmatch(cell[0].text.strip())
            ]
        else:
            return None
        for cell, fit in cells:
            self._nested(_dedented([Line(text.rstrip(), start) for text, start in cell]), Role.LABEL, fit=fit)
        self.builder.interrupt()
        return end

    def _title(self, lines: Lines, at: int) -> int | None:
        overlined = bool(_ADORNMENT.fullmatch(lines[at].text)) and lines[at].text != "::"
        below = text_at(lines, at + 1 + overlined)
        if overlined and below != lines[at].text:
            return at + 1
        if not _ADORNMENT.fullmatch(below):
            return None
        title, underline = lines[at + overlined], lines[at + overlined + 1]
        if len(below) < layout.width(title.text):
            return at + overlined + 2 if len(below) > 3 else None
        self.builder.elastic(underline.start, underline.end)
        is_linked = link_name(title.text) in self._linked or any(
            slug(title.text) in named for named in self._named_titles
        )
        self.builder.enter(Role.LABEL, linked=is_linked, fit=layout.fit_title(title, underline, overlined))
        self._inline([title])
        self.builder.leave()
        return at + overlined + 2

    def _paragraph(self, lines: Lines, at: int) -> int:
        end = at + 1
        while text_at(lines, end)[:1].strip():
            end += 1
        *earlier, last = lines[at:end]
        if last.text.endswith("::"):
            # The colons are markup, which keeps them out of every fix.
            self._inline([*earlier, Line(last.text[:-2].rstrip(), last.start)])
            return self._literal_block(lines, end)
        if earlier or not text_at(lines, end):
            self._inline(lines[at:end])
            return end
        self.builder.enter(Role.LABEL)
        self._inline([Line(last.text.partition(" : ")[0], last.start)])
        self.builder.leave()
        definition_end = _indented_end(lines, end)
        self._nested(_dedented(lines[end:definition_end]), Role.ITEM)
        return definition_end

    def _literal_block(self, lines: Lines, at: int) -> int:
        self.builder.interrupt()
        end = _indented_end(lines, at)
        if any(line.text for line in lines[at:end]):
            return end
        # With no indentation, it is the lines that all start with the same mark.
        mark = text_at(lines, end)[:1]
        while mark and not mark.isalnum() and text_at(lines, end).startswith(mark):
            end += 1
        return end

    def _inline(self, lines: Lines) -> None:
        Paragraph(self.builder, lines, self._linked).read()

"""The paragraphs of a comment.

One reader knows the markups of doc comments together, since nothing says which one a comment is in, and real
comments mix them. What it does not recognise as a paragraph is left unread.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.english.words import is_common_word
from gec_cli.text.comments import not_prose, tags
from gec_cli.text.comments.extracting import Line
from gec_cli.text.comments.tags import Section
from gec_cli.text.sentences import has_end_mark

_FENCES = [
    (re.compile(opener), re.compile(closer))
    for opener, closer in (
        (r"^(?:[-*] )?```[^`]*+$", r"^```"),
        (r"^~~~(?!~)", r"^~~~"),
        (r"^\$\$$", r"\$\$"),
        (r"^/// \w++$", r"^///$"),
        (r"(?i)<pre\b(?!.*</pre>)", r"(?i)</pre>"),
        (r"(?:^<code\b|<code>$)(?!.*</code>)", r"</code>"),
        (r"^[@\\](?:code|verbatim|dot|msc|startuml)\b(?!.*[@\\]end)", r"[@\\]end"),
        (r"\{@snippet\b|\{@code$", r"^\}"),
        (r"^\{\{\{$", r"\}\}\}"),
        (r'^[^"]*+"""[^"]*+$', '"""'),
        # Go's tests compare a program's output with the rest of this comment, and Emacs runs these variables.
        (r"^(?:(?:Unordered o|O)utput:|Local Variables:$)", r"^End:$"),
    )
]
_PROMPT = re.compile(r">>>|iex(?:\(\d++\))?>|julia>|In \[\d++\]:|\$[ ]|[Uu]sage:[ ]")
_EXAMPLE_TAG = re.compile(r"[@\\](?:examples?|usage)\b")
_DIRECTIVE = re.compile(r"\.\.[ ](?:(?P<name>[\w:-]+?)::)?")
_RULE = re.compile(r"([-=~^*#_+/])\1{2,}+")
_HEADING = re.compile(r"(?:#{1,6}|={1,4}|[-=*]{3,}+)[ ]++(?=[A-Z])")
_BULLET = re.compile(r"(?:[-*+•]|\(?(?:\d{1,2}|[a-z#])[.)])[ ]++")
_LABEL = re.compile(
    r"(?:TODO|FIXME|XXX|HACK|NOTE|BUG|NB|SAFETY|MARK)\b(?:\([^()]*+\))?:?(?:[ ]-)?|[a-z]\w*+:[ ]"
)
_LINK_TARGET = re.compile(r"\[[^\[\]]++\]:[ ]")
_BLOCK_TAG = re.compile(
    r"(?i)</?(?:p|li|ul|ol|d[ldt]|h\d|t[dhr]|summary|remarks|returns|param|para|exception)\b"
)
_MOST_NESTED = 20


class Paragraph(NamedTuple):
    lines: list[Line]
    is_heading: bool = False
    is_quoted: bool = False


def paragraphs(lines: list[Line], has_bare_types: bool = False) -> Iterator[Paragraph]:
    """`has_bare_types`: whether a type follows `@return` without braces, as in PHP."""
    return _Reader(lines, has_bare_types, 0).read()


def _is_cut(line: Line) -> bool:
    """Whether it stops where no sentence or remark would."""
    return line.text.endswith(",") or line.text.rpartition(" ")[2] in FUNCTION_WORDS


def _starts_afresh(above: Line, line: Line) -> bool:
    """Remarks often stand one below another with no full stop between."""
    if _is_cut(above):
        return False
    first = line.text.split(None, 1)[0]
    is_opening = first.istitle() and first != "I" and is_common_word(first.rstrip(",:"))
    return (is_opening and not has_end_mark(above.text)) or bool(_LABEL.match(line.text))


class _Reader:
    def __init__(self, lines: list[Line], has_bare_types: bool, depth: int) -> None:
        self._lines, self._has_bare_types, self._depth = lines, has_bare_types, depth
        self._at = 0
        self._margin = min((line.indent for line in lines if line.text), default=0)
        self._section = Section.PROSE
        """Of NumPy's style, in which a section runs to the next title."""

    def read(self) -> Iterator[Paragraph]:
        while self._at < len(self._lines) and self._depth < _MOST_NESTED:
            line = self._lines[self._at]
            self._at += 1
            if line.text:
                yield from self._element(line)

    def _take(self, wanted: Callable[[Line], object]) -> list[Line]:
        start = self._at
        while self._at < len(self._lines) and wanted(self._lines[self._at]):
            self._at += 1
        return self._lines[start : self._at]

    def _up_to_markup(self, least_indent: int = 0) -> list[Line]:
        """The lines before the next blank one, tag or fence."""
        return self._take(
            lambda line: (
                line.text
                and line.indent >= least_indent
                and not (tags.is_tag(line.text) or _fence_closer(line.text))
            )
        )

    def _indented(self, under: Line) -> list[Line]:
        return self._take(lambda line: not line.text or line.indent > under.indent)

    def _nested(self, first: Line | None, rest: list[Line]) -> Iterator[Paragraph]:
        """`first` is what follows a bullet or a tag, so the lines below show its margin."""
        if first and first.text:
            margin = min((line.indent for line in rest if line.text), default=0)
            if rest and not rest[0].text:
                margin = min(margin, first.indent + 4)
            rest = [first._replace(indent=margin), *rest]
        return _Reader(rest, self._has_bare_types, self._depth + 1).read()

    def _element(self, line: Line) -> Iterator[Paragraph]:
        text = line.text
        below = self._lines[self._at].text if self._at < len(self._lines) else ""
        if self._skip_unread(line):
            return
        if _RULE.fullmatch(below) and text[0].isalpha() and abs(len(below) - len(text)) < 3:
            # A title would outgrow its underline.
            self._section = tags.section_named(text) or Section.PROSE
            self._at += 1
        elif self._section is Section.UNREAD:
            return
        elif directive := _DIRECTIVE.match(text):
            body = self._indented(line)
            if directive["name"] in tags.ADMONITIONS - {"deprecated"}:
                yield from self._nested(line.after(directive.end()), body)
            elif directive["name"] in ("deprecated", "versionadded", "versionchanged", "seealso"):
                yield from self._nested(None, body)
        elif tags.is_tag(text):
            yield from self._tag(line)
        elif bullet := _BULLET.match(text):
            if not not_prose.may_be_code(text):
                yield from self._nested(line.after(bullet.end()), self._item_lines(line))
        elif line.indent > self._margin + 1 and not _BLOCK_TAG.match(text):
            self._up_to_markup(line.indent)
        elif self._section is Section.ENTRIES:
            yield from self._nested(None, self._indented(line))
        elif text.endswith(":") and (section := tags.section_named(text[:-1])):
            yield from self._google_section(section, self._indented(line))
        elif heading := _HEADING.match(text):
            yield Paragraph([line.after(heading.end())], is_heading=True)
        elif text.startswith("> "):
            quoted = [line, *self._take(lambda other: other.text.startswith("> "))]
            inner = self._nested(None, [other.after(1) for other in quoted])
            yield from (paragraph._replace(is_quoted=True) for paragraph in inner)
        else:
            yield from self._paragraphs(line)

    def _skip_unread(self, line: Line) -> bool:
        """Goes past the example, the fenced code or the directive that starts here, if one does."""
        text = line.text
        if closer := _fence_closer(text):
            self._take(lambda other: not closer.search(other.text))
            self._at += 1
        elif _PROMPT.match(text):
            self._take(lambda other: other.text and not other.text.startswith("```"))
        elif _EXAMPLE_TAG.match(text):
            self._take(lambda other: not tags.is_tag(other.text))
        else:
            return bool(_RULE.fullmatch(text) or _LINK_TARGET.match(text) or not_prose.is_directive(text))
        return True

    def _item_lines(self, first: Line) -> list[Line]:
        """Those that go on with its first paragraph need not be indented."""
        lazy = self._take(
            lambda line: line.indent == first.indent and line.text[:1].islower() and not _opens(line)
        )
        return lazy or self._indented(first)

    def _tag(self, line: Line) -> Iterator[Paragraph]:
        start = tags.description_start(line.text, self._has_bare_types)
        rest = self._up_to_markup()
        if line.text.startswith(":"):
            rest += self._indented(line)
        if start is not None:
            yield from self._nested(line.after(start), rest)

    def _google_section(self, section: Section, lines: list[Line]) -> Iterator[Paragraph]:
        if section is Section.PROSE:
            yield from self._nested(None, lines)
        elif section is Section.ENTRIES:
            reader = _Reader(lines, self._has_bare_types, self._depth + 1)
            while reader._at < len(lines):
                yield from self._nested(None, reader._take(lambda line: not tags.ENTRY.match(line.text)))
                for line in lines[reader._at : reader._at + 1]:
                    reader._at += 1
                    entry = tags.ENTRY.match(line.text)
                    yield from self._nested(line.after(entry.end() if entry else 0), reader._indented(line))

    def _paragraphs(self, first: Line) -> Iterator[Paragraph]:
        """Of the lines up to the next blank one, or the next piece of markup."""
        lines = [first]
        while self._at < len(self._lines) and not _ends_run(lines[-1], self._lines[self._at], first):
            lines.append(self._lines[self._at])
            self._at += 1
        if lines[-1].text.endswith("::"):
            self._indented(first)
        yield from map(Paragraph, _prose_runs(lines))


def _fence_closer(text: str) -> re.Pattern[str] | None:
    return next((closer for opener, closer in _FENCES if opener.search(text)), None)


def _opens(line: Line) -> bool:
    text = line.text
    starts = (_PROMPT, _DIRECTIVE, _HEADING, _BULLET, _LINK_TARGET, _BLOCK_TAG)
    return (
        any(start.match(text) for start in starts)
        or bool(_RULE.fullmatch(text) or _fence_closer(text))
        or tags.is_tag(text)
        or not_prose.is_directive(text)
        or (text.endswith(":") and tags.section_named(text[:-1]) is not None)
    )


def _ends_run(above: Line, line: Line, first: Line) -> bool:
    is_display = line.indent > first.indent + 1 and (above.text.endswith(":") or has_end_mark(above.text))
    return not line.text or is_display or _opens(line)


def _prose_runs(lines: list[Line]) -> Iterator[list[Line]]:
    """The runs of lines that sentences flow through, without the code and the tables between."""
    unread = [not_prose.is_code(line.text) or not_prose.is_drawing(line.text) for line in lines]
    holds_code = any(unread)
    run: list[Line] = []
    for line, is_unread in zip(lines, unread, strict=True):
        if run and (is_unread or _starts_afresh(run[-1], line)):
            yield run
            run = []
        goes_on = (
            bool(run) and not has_end_mark(run[-1].text) and (_is_cut(run[-1]) or has_end_mark(line.text))
        )
        is_doubtful = not_prose.may_be_code(line.text) or (
            holds_code and not not_prose.is_plainly_prose(line.text)
        )
        if is_unread or (is_doubtful and not goes_on):
            if run:
                yield run
            run = []
        else:
            label = None if run else _LABEL.match(line.text)
            run.append(line.after(label.end()) if label else line)
    if run:
        yield run

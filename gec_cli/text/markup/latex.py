"""Reads LaTeX. Only what is known to hold prose is read, so no preamble is needed."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from gec_cli.text.document import Document, Role
from gec_cli.text.markup import latex_commands as known
from gec_cli.text.markup import latex_scanning as scan
from gec_cli.text.markup.builder import Builder, check_nesting
from gec_cli.text.markup.latex_macros import defined_macros
from gec_cli.text.markup.latex_shorthands import Shorthands
from gec_cli.text.project import ALONE, Project
from gec_cli.text.sentences import has_end_mark

_MARKUP = re.compile(
    r"""(?P<token>[\\{}$]) | (?P<ligature>``|''|`|---?|~) | (?P<cell>&)
    | (?P<comment>%[^\r\n]*+) (?:(?:\r\n?+|\n)[ \t]*+(?![\r\n]))?
    | (?P<blank>(?:\r\n?+|\n)[ \t]*+(?=[\r\n]))
    | (?P<code>\|[^|\r\n]{1,200}+\|)""",
    re.VERBOSE,
)
_LIGATURES = {"``": '"', "''": '"', "`": "'", "--": "–", "---": "—", "~": " "}
_CLOSING_MATHS = {"\\(": "\\)", "\\[": "\\]", "$": "$", "$$": "$$"}
_BEGIN_DOCUMENT = re.compile(r"(?<![^\r\n\ufeff])[ \t]*+\\begin[ ]?\{document\}")
_DOCUMENT_CLASS = re.compile(r"(?<![^\r\n\ufeff])[ \t]*+\\document(?:class|style)")
_NAME = re.compile(r"\s*+\{([^{}\r\n]{0,300}+)\}")
_BARE_NAME = re.compile(r"[ \t]++([^\s{}%\\]++)")
_COMMAND = re.compile(r"\*?\s*+=?\s*+\\(?:[a-zA-Z@]++|.)")
_DECLARATION = re.compile(r"\{\s*+\\([a-zA-Z]++)(?![{\[*])")
_ACCENTED = re.compile(r"[ ]?(?:\{\\?[a-zA-Z]?\}|\\[ij]\b[ ]?|[a-zA-Z])")
_AFTER_NAME = re.compile(r"\{\}|[ \t]*+")
_DIMENSION = re.compile(
    r"(?:[ ]*+(?:=|plus|minus|to|by)?[ ]*+-?[\d.]++[ ]?(?:pt|em|ex|cm|mm|in|bp|pc|sp|fil+)\b"
    r"|[ ]*+=[ ]*+-?\d++)*+"
)
_SEVERAL_REFERENCES = re.compile(
    r"\\(?:[cCvV](?:page)?ref|[cC]itet|[tT]extcite)\*?\{[^{},]++,[^{}]++\}|\\[cCvV]refrange\*?(?:\{[^{}]++\}){2}"
)
_TRIM = re.compile(r"\([^()\r\n]{0,40}+\)")
_REST_OF_LINE = re.compile(r"[ \t]*+(?:[%\r\n]|\Z)")
_ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)


def read(source: str, project: Project = ALONE) -> Document:
    return _Reader(source, macros_of(source) | dict(project.macros)).read()


def macros_of(source: str) -> dict[str, str]:
    return defined_macros(source, lambda body, macros: _Reader(body, macros).read())


@lru_cache(maxsize=1024)
def _as_text(command: str) -> str:
    return LatexNodes2Text().latex_to_text(command).strip()


def _end_of(pattern: re.Pattern[str], source: str, at: int) -> int:
    match = pattern.match(source, at)
    return match.end() if match else at


class _Scope(NamedTuple):
    """An open group or environment."""

    name: str
    """An environment's name, or "{"."""
    close: Callable[[int], None]
    """Given where it ends."""
    is_table: bool = False


class _Reader:
    """Each method that reads something returns where reading goes on."""

    def __init__(self, source: str, macros: Mapping[str, str]) -> None:
        self._source = source
        self._macros = macros
        self._skipped_to = 0
        """The end of the unread arguments after the last one that was read."""
        self._builder = Builder(source)
        self._walker = LatexWalker(source, latex_context=LatexContextDb())
        self._state = self._walker.make_parsing_state()
        self._scopes: list[_Scope] = []
        self._includes: list[str] = []
        self._theorems: set[str] = set()
        self._shorthands = Shorthands(source)

    def read(self) -> Document:
        source, builder = self._source, self._builder
        if _DOCUMENT_CLASS.search(source) and _BEGIN_DOCUMENT.search(source):
            builder.enter(hidden=True)
        at = int(source.startswith("\ufeff"))
        while match := _MARKUP.search(source, at):
            builder.prose(at, match.start())
            at = self._markup(match)
        builder.prose(at, len(source))
        while self._scopes:
            self._scopes.pop().close(len(source))
        document = builder.document(lambda text: text.translate(_ESCAPES))
        document.includes, document.curly = self._includes, False
        return document

    def _markup(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if match["token"]:
            return self._token(start)
        if match["ligature"]:
            self._builder.character(_LIGATURES[match[0]], start, end)
        elif match["comment"]:
            self._builder.comment(match["comment"], *match.span("comment"))
        elif match["code"] or (match["cell"] and not self._in_table):
            self._builder.placeholder(start, end)
        else:
            self._builder.end_block()
        return end

    @property
    def _in_table(self) -> bool:
        return bool(self._scopes) and self._scopes[-1].is_table

    def _token(self, start: int) -> int:
        try:
            token = self._walker.get_token(start, environments=False, parsing_state=self._state)
        except LatexWalkerEndOfStream:
            return len(self._source)
        if token.tok == "macro":
            return self._command(token.arg, start, start + 1 + len(token.arg))
        if token.tok == "brace_open":
            return self._bare_group(start)
        if token.tok == "brace_close":
            self._close("{", start + 1)
            return max(start + 1, self._skipped_to)
        if token.arg in _CLOSING_MATHS:
            end = scan.maths_end(self._source, start + token.len, _CLOSING_MATHS[token.arg])
            self._builder.placeholder(start, end)
            if token.tok == "mathmode_display":
                self._builder.interrupt()
            return end
        return start + token.len

    def _open(self, name: str, close: Callable[[int], None], is_table: bool = False) -> None:
        self._scopes.append(_Scope(name, close, is_table))
        check_nesting(len(self._scopes))

    def _close(self, name: str, end: int) -> None:
        if any(scope.name == name for scope in self._scopes):
            while self._scopes[-1].name != name:
                self._scopes.pop().close(end)
            self._scopes.pop().close(end)

    def _bare_group(self, start: int) -> int:
        r"""An unknown command at its start, as in {\tt ...}, may make all of it code."""
        declaration = _DECLARATION.match(self._source, start)
        name = declaration[1] if declaration else None
        if name and not (name in known.SILENT or name in known.LETTERS or name in known.ACCENTS):
            return self._unknown(start, scan.group_end(self._source, start))
        self._builder.open(start)
        self._open("{", self._builder.close)
        return start + 1

    def _command(self, name: str, start: int, end: int) -> int:
        source, builder = self._source, self._builder
        if name in ("begin", "end") and (argument := _NAME.match(source, end)):
            return (self._begin if name == "begin" else self._end)(argument[1], start, argument.end())
        if (
            after := self._holder_of_prose(name, start, end) or self._character(name, start, end)
        ) is not None:
            return after
        if (after := self._passing_through(name, start, end)) is not None:
            return after
        if (after := self._shorthands.end_of(name, end)) is not None:
            return self._display(start, after)
        if name in known.SILENT:
            return self._silent(name, end)
        if name in known.CITATIONS or (name == "cite" and not builder.expects_noun):
            end = scan.arguments_end(source, end, int(name != "footnotemark"))
            builder.attach(end)
        elif several := _SEVERAL_REFERENCES.match(source, start):
            builder.placeholders(start, end := several.end())
        elif name in known.LINE_BREAKS:
            end = scan.options_end(source, end)
            builder.end_block() if self._in_table else builder.hard_break(start, end)
        elif name in known.SEPARATORS:
            builder.end_block()
            end = scan.options_end(source, end, spaced=name == "item")
            end = _end_of(_TRIM, source, end) if name == "cmidrule" else end
            return scan.arguments_end(source, end, int(name in ("bibitem", "cline", "cmidrule")))
        elif name in known.VERBATIM:
            end = scan.verbatim_end(source, scan.arguments_end(source, end, int(name == "mintinline")))
            builder.placeholder(start, end)
        elif (after := self._code(name, end)) is not None:
            builder.interrupt()
            return after
        else:
            return self._unknown(start, _end_of(_DIMENSION, source, scan.arguments_end(source, end)))
        return end

    def _holder_of_prose(self, name: str, start: int, end: int) -> int | None:
        source, builder = self._source, self._builder
        if not any(
            name in group for group in (known.FORMATTING, known.HEADINGS, known.FOOTNOTES, known.QUOTATIONS)
        ):
            return None
        end = scan.arguments_end(source, end, known.FORMATTING.get(name, 0), raw=name == "href")
        brace = scan.group_start(source, end)
        if brace is None:
            return self._unknown(start, end)
        if name in known.HEADINGS:
            self._open_heading(known.HEADINGS[name])
        elif name in known.FOOTNOTES:
            self._open_footnote()
        elif name in known.QUOTATIONS:
            builder.character('"', start, brace + 1)
            self._open("{", lambda after: builder.character('"', after - 1, after))
        else:
            builder.open(start)
            self._open("{", builder.close)
        return brace + 1

    def _open_heading(self, role: Role, hidden: bool | None = False) -> None:
        self._builder.enter(role, hidden=hidden)
        self._open("{", lambda _: self._builder.leave())

    def _open_footnote(self) -> None:
        self._builder.enter_aside()
        self._open("{", self._builder.leave_aside)

    def _passing_through(self, name: str, start: int, end: int) -> int | None:
        """A command of the project's own, or of a revision package."""
        source, builder = self._source, self._builder
        arguments = self._macros.get(name, known.REVISIONS.get(name))
        if (
            not arguments
            or name in known.SILENT
            or scan.group_start(source, scan.options_end(source, end)) is None
        ):
            return None
        before, prose, after = arguments.partition(arguments.strip("-") or "+")
        end = scan.arguments_end(source, end, len(before))
        if not prose:
            builder.attach(end)
            return end
        if (brace := scan.group_start(source, end)) is None:
            return None

        def close(at: int) -> None:
            self._skipped_to = scan.arguments_end(source, at, len(after)) if after else at
            builder.close(self._skipped_to)

        if prose == "#":
            self._open_heading(Role.LABEL, hidden=None)
        elif prose == "^":
            self._open_footnote()
        else:
            builder.open(start)
            self._open("{", close)
        return brace + 1

    def _character(self, name: str, start: int, end: int) -> int | None:
        source = self._source
        if name in known.SPACES or name.isspace():
            end = scan.arguments_end(source, end, 1) if name == "hspace" else end
            self._builder.space(start, end)
            # A line break after a backslash may still be the first of a blank line.
            return start + 1 if name in "\r\n" else end
        if name in known.ACCENTS and (letter := _ACCENTED.match(source, end)):
            end = letter.end()
        elif name in known.LETTERS:
            end = _end_of(_AFTER_NAME, source, end) if name.isalpha() and "dots" not in name else end
        else:
            return None
        self._builder.character(_as_text(source[start:end]), start, end)
        return end

    def _silent(self, name: str, end: int) -> int:
        if not known.SILENT[name]:
            return _end_of(_AFTER_NAME, self._source, end) if name.isalpha() and name != "xspace" else end
        end = scan.arguments_end(self._source, end, known.SILENT[name])
        if name in ("index", "label"):
            self._builder.attach(end)
        return end

    def _code(self, name: str, end: int) -> int | None:
        """Definitions, and commands that read a file."""
        source = self._source
        if name in known.INCLUDES and (target := _NAME.match(source, end) or _BARE_NAME.match(source, end)):
            self._includes.append(target[1].strip())
            return target.end()
        if name in known.DEFINITIONS:
            end = _end_of(_COMMAND, source, end)
            return _end_of(_COMMAND, source, end) if name == "let" else scan.arguments_end(source, end)
        if name in known.TEX_DEFINITIONS:
            body = source.find("{", _end_of(_COMMAND, source, end))
            return scan.group_end(source, body) if body >= 0 else len(source)
        if name == "endinput":
            return len(source)
        if name in known.STRETCHES:
            return scan.stretch_end(source, end, known.STRETCHES[name])
        if name == "newtheorem" and (theorem := _NAME.match(source, scan.options_end(source, end))):
            self._theorems.add(theorem[1])
            return scan.arguments_end(source, end)
        return None

    def _unknown(self, start: int, end: int) -> int:
        """With a line to itself between sentences it is layout; anywhere else it may be a word."""
        text = self._builder.recent_text
        if (not text or has_end_mark(text) or text.endswith(":")) and _REST_OF_LINE.match(self._source, end):
            self._builder.interrupt()
        else:
            self._builder.placeholder(start, end)
        return end

    def _display(self, start: int, end: int) -> int:
        if self._builder.in_sentence:
            self._builder.placeholder(start, end)
        self._builder.interrupt()
        return end

    def _begin(self, name: str, start: int, end: int) -> int:
        source, builder = self._source, self._builder
        kind = name if name in known.TABLES else name.removesuffix("*")
        is_prose = kind in known.PROSE or kind in self._theorems
        if not (is_prose or kind in known.READ):
            end = scan.environment_end(source, end, name)
            return self._display(start, end)
        builder.end_block() if is_prose else builder.interrupt()
        role = Role.LABEL if kind in known.TABLES else None if is_prose or kind in known.QUOTED else Role.ITEM
        builder.enter(
            role, quoted=kind in known.QUOTED, hidden=False if kind in ("document", "abstract") else None
        )
        self._open(name, lambda _: builder.leave(), kind in known.TABLES)
        end = scan.options_end(source, end, spaced=True)
        if kind == "frame" and source.startswith("{", end):
            return self._holder_of_prose("frametitle", start, end) or end
        return scan.arguments_end(source, end, (known.PROSE | known.TABLES | known.FLOATS).get(kind, 0))

    def _end(self, name: str, start: int, end: int) -> int:
        self._close(name, start)
        self._builder.interrupt()
        return len(self._source) if name == "document" else end

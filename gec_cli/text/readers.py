"""The readers, by the name of their syntax."""

from collections.abc import Callable, Iterable
from importlib import import_module
from os import PathLike
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

from gec_cli.errors import GecError
from gec_cli.text.comments.languages import LANGUAGES
from gec_cli.text.document import Document
from gec_cli.text.plain import read_lines, read_plain, read_tokenized
from gec_cli.text.project import ALONE, Project

if TYPE_CHECKING:
    from gec_cli.text.docx import WordFile
    from gec_cli.text.records.fields import RecordReader

_HTML_COMMENT = "<!-- gec: ignore -->"


class _Syntax(NamedTuple):
    read: Callable[..., Document]
    suffixes: tuple[str, ...] = ()
    ignore_comment: str | None = None
    project: Callable[[Path], Project] | None = None
    """Finds what the files around one say about it, which `read` is given after the text."""


class WordSyntax(NamedTuple):
    read: Callable[[bytes], "WordFile"]
    suffixes: tuple[str, ...]


class RecordSyntax(NamedTuple):
    reader: Callable[[str], "RecordReader"]
    """Makes the reader of one input, for the field of this name."""
    suffixes: tuple[str, ...]


def _lazy(module: str, function: str, **options: str) -> Callable[..., Any]:
    """Imported on first use, so that plain text does not wait for a parser."""
    return lambda *given: getattr(import_module(f"gec_cli.text.{module}"), function)(*given, **options)


def _markup(name: str) -> Callable[..., Document]:
    return _lazy(f"markup.{name}", "read")


def _around(name: str) -> Callable[[Path], Project]:
    return _lazy("surroundings", f"{name}_project")


DOCX = "docx"
_SYNTAXES: dict[str, _Syntax | WordSyntax | RecordSyntax] = {
    "text": _Syntax(read_plain, (".txt", ".text")),
    "lines": _Syntax(read_lines),
    "tokenized": _Syntax(read_tokenized),
    "markdown": _Syntax(
        _markup("markdown"), (".md", ".markdown", ".mdown", ".mkd", ".myst"), _HTML_COMMENT, _around("sphinx")
    ),
    "latex": _Syntax(_markup("latex"), (".tex", ".ltx", ".latex"), "% gec: ignore", _around("latex")),
    "rst": _Syntax(_markup("rst"), (".rst", ".rest"), ".. gec: ignore", _around("sphinx")),
    "html": _Syntax(_markup("html"), (".html", ".htm", ".xhtml"), _HTML_COMMENT),
    "mdx": _Syntax(_markup("mdx"), (".mdx",), "{/* gec: ignore */}"),
    "quarto": _Syntax(_markup("quarto"), (".qmd", ".rmd"), _HTML_COMMENT),
    "asciidoc": _Syntax(_markup("asciidoc"), (".adoc", ".asciidoc"), "// gec: ignore"),
    "typst": _Syntax(_markup("typst"), (".typ",), "// gec: ignore"),
    # A comment for one of its cells cannot stand on a line of the file.
    "notebook": _Syntax(_markup("notebook"), (".ipynb",), None, _around("sphinx")),
    "commit": _Syntax(_markup("commit")),
    DOCX: WordSyntax(_lazy("docx", "read_docx"), (".docx",)),
    "jsonl": RecordSyntax(_lazy("records.json_lines", "reader"), (".jsonl", ".ndjson")),
    "csv": RecordSyntax(_lazy("records.tables", "TableReader", delimiters=",;\t|"), (".csv",)),
    "tsv": RecordSyntax(_lazy("records.tables", "TableReader", delimiters="\t"), (".tsv",)),
}
SYNTAXES = tuple(name for name, row in _SYNTAXES.items() if isinstance(row, _Syntax) and row.suffixes)
"""Those of files of text."""
RECORDS = tuple(name for name, row in _SYNTAXES.items() if isinstance(row, RecordSyntax))
BY_LINE = ("lines", "tokenized")
"""They have options of their own."""
NAMES = tuple(name for name in _SYNTAXES if name not in BY_LINE)
"""What a user may give, besides the programming languages."""
_BY_SUFFIX = {suffix: name for name, row in _SYNTAXES.items() for suffix in row.suffixes}
_LANGUAGE_BY_NAME = {file: name for name, language in LANGUAGES.items() for file in language.file_names}
_LANGUAGE_BY_SUFFIX = {suffix: name for name, language in LANGUAGES.items() for suffix in language.suffixes}


def read(text: str, syntax: str, project: Project = ALONE) -> Document:
    named = _named(syntax)
    document = named.read(text, project) if named.project else named.read(text)
    document.project = project
    return document


def project_of(path: str | PathLike[str] | None, syntax: str, macros: Iterable[str] = ()) -> Project:
    """`macros` are LaTeX commands that the settings say hold prose."""
    find = _named(syntax).project
    project = find(Path(path)) if find and path else ALONE
    named = {name.removeprefix("\\"): "+" for name in macros}
    return project._replace(macros={**project.macros, **named}) if named else project


def any_syntax_for(path: str | PathLike[str]) -> str | None:
    """What a file's name stands for: a syntax of text, records or Word, or a programming language."""
    return language_for(path) or _BY_SUFFIX.get(PurePath(path).suffix.lower())


def syntax_for(path: str | PathLike[str]) -> str | None:
    """The syntax of text that a file's suffix stands for."""
    name = _BY_SUFFIX.get(PurePath(path).suffix.lower())
    return name if name in SYNTAXES else None


def language_for(path: str | PathLike[str]) -> str | None:
    """The programming language that a file's name stands for. It is the syntax that reads its comments."""
    file = PurePath(path)
    return _LANGUAGE_BY_NAME.get(file.name) or _LANGUAGE_BY_SUFFIX.get(file.suffix.lower())


def ignore_comment(syntax: str) -> str | None:
    """A comment that silences the next line of prose and the rest of its paragraph; None for plain text.

    It belongs on a line of its own above the paragraph, indented like it. Inside a paragraph it would end
    one in Markdown, and be text in reStructuredText, where a blank line must also follow it.
    After prose on the same line, it silences the sentences on that line.
    """
    return _named(syntax).ignore_comment


def reader_of(syntax: str) -> _Syntax | WordSyntax | RecordSyntax:
    if syntax in LANGUAGES:
        comment = LANGUAGES[syntax].comment("gec: ignore")
        return _Syntax(_lazy("comments.reader", "read", language=syntax), ignore_comment=comment)
    if syntax not in _SYNTAXES:
        raise GecError(
            f"unknown syntax '{syntax}'; the syntaxes are {', '.join(NAMES)}, and programming languages"
        )
    return _SYNTAXES[syntax]


def _named(syntax: str) -> _Syntax:
    if not isinstance(reader := reader_of(syntax), _Syntax):
        raise GecError(f"only the command line reads the syntax '{syntax}'")
    return reader

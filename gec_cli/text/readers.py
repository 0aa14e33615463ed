"""The readers, by the name of their syntax."""

from collections.abc import Callable, Iterable
from importlib import import_module
from os import PathLike
from pathlib import Path, PurePath
from typing import NamedTuple

from gec_cli.errors import GecError
from gec_cli.text.comments.languages import LANGUAGES
from gec_cli.text.document import LINE_END, Document
from gec_cli.text.plain import read_lines, read_plain, read_tokenized
from gec_cli.text.project import ALONE, Project

_HTML_COMMENT = "<!-- gec: ignore -->"


class _Syntax(NamedTuple):
    read: Callable[..., Document]
    suffixes: tuple[str, ...] = ()
    ignore_comment: str | None = None
    project: Callable[[Path], Project] | None = None
    """Finds what the files around one say about it, which `read` is given after the text."""


def _markup(name: str) -> Callable[..., Document]:
    """Imported on first use, so that plain text does not wait for a parser."""
    return lambda *arguments: import_module(f"gec_cli.text.markup.{name}").read(*arguments)


def _around(name: str) -> Callable[[Path], Project]:
    return lambda file: getattr(import_module("gec_cli.text.surroundings"), f"{name}_project")(file)


def _comments(language: str) -> Callable[[str], Document]:
    return lambda text: import_module("gec_cli.text.comments.reader").read(text, language)


_SYNTAXES = {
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
}
SYNTAXES = tuple(name for name, syntax in _SYNTAXES.items() if syntax.suffixes)
"""The names that a user may give; `lines` and `tokenized` have options of their own."""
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


def syntax_for(path: str | PathLike[str]) -> str | None:
    """The syntax that a file's suffix stands for."""
    suffix = PurePath(path).suffix.lower()
    return next((name for name, syntax in _SYNTAXES.items() if suffix in syntax.suffixes), None)


def language_for(path: str | PathLike[str]) -> str | None:
    """The programming language that a file's name stands for. It is the syntax that reads its comments."""
    file = PurePath(path)
    return _LANGUAGE_BY_NAME.get(file.name) or _LANGUAGE_BY_SUFFIX.get(file.suffix.lower())


def same_structure(before: str, after: str, syntax: str, project: Project = ALONE) -> bool:
    """Whether both have the same line breaks, and the same markup with the same protected content."""
    if LINE_END.findall(before) != LINE_END.findall(after):
        return False
    return (
        before == after or read(before, syntax, project).structure == read(after, syntax, project).structure
    )


def ignore_comment(syntax: str) -> str | None:
    """A comment that silences the next line of prose and the rest of its paragraph; None for plain text.

    It belongs on a line of its own above the paragraph, indented like it. Inside a paragraph it would end
    one in Markdown, and be text in reStructuredText, where a blank line must also follow it.
    After prose on the same line, it silences the sentences on that line.
    """
    return _named(syntax).ignore_comment


def check_syntax(name: str) -> None:
    """Raises a `GecError` unless it names a syntax of text, or a programming language."""
    _named(name)


def _named(syntax: str) -> _Syntax:
    if syntax in LANGUAGES:
        return _Syntax(_comments(syntax), ignore_comment=LANGUAGES[syntax].comment("gec: ignore"))
    if syntax not in _SYNTAXES:
        raise GecError(f"unknown syntax '{syntax}'; the syntaxes are {', '.join(SYNTAXES)}")
    return _SYNTAXES[syntax]

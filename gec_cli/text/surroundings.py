"""Finds what the files around a document say about it: LaTeX's macros, and Sphinx's references to titles."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.text.decoding import decode
from gec_cli.text.project import ALONE, Project, slug

_REFERENCE = re.compile(
    r"""(?::(?:std:)?(?:ref|numref|any):|\{(?:ref|numref|any)\}) `(?:[^`<]*+<)?([^`<>]++)>?`
    | \]\([^\s()#:]*+\#([^\s()]++)\)""",
    re.VERBOSE,
)
_LOADED = re.compile(
    r"""\\(?:input|include|subfile|usepackage|RequirePackage|documentclass|LoadClass)\b
    \s*+ (?:\[[^\[\]]*+\]\s*+)? (?:\{([^{}]*+)\}|([\w./-]++)) | \\. | %[^\r\n]*+""",
    re.VERBOSE,
)
_MAIN = re.compile(r"^[^%\r\n]{0,200}?\\(?:documentclass|begin\{document\})", re.MULTILINE)
# A chapter of the class "subfiles" takes its preamble from the main file.
_CHAPTER = re.compile(r"^[^%\r\n]{0,200}?\\documentclass.{0,200}\{subfiles\}", re.MULTILINE)
_LEVELS_UP = 3
_DEEPEST_LOADING = 20
_MOST_FILES = 20_000
_LARGEST_BYTES = 5_000_000


def titles_named_in(source: str) -> set[str]:
    """With Sphinx's autosectionlabel, a reference is a title, or a document's name and a title."""
    targets = (match[1] or match[2] for match in _REFERENCE.finditer(source))
    return {slug(title) for target in targets for title in (target, target.partition(":")[2]) if title}


def sphinx_project(file: Path) -> Project:
    root = next((folder for folder in _folders_above(file) if os.path.isfile(folder / "conf.py")), None)  # noqa: PTH113
    return _sphinx_project(root) if root else ALONE


def latex_project(file: Path) -> Project:
    """That of the nearest main file that reads this one in."""
    file = file.resolve()
    if _MAIN.search(_text_of(file)):
        return _latex_project(file)
    for folder in islice(_folders_above(file), _LEVELS_UP):
        if main := _mains_in(folder).get(file):
            return _latex_project(main)
    return ALONE


def forget() -> None:
    """For a server, when files may have changed."""
    for remembered in (_sphinx_project, _mains_in, _latex_project):
        remembered.cache_clear()


def _folders_above(file: Path) -> Iterator[Path]:
    for folder in file.resolve().parents:
        yield folder
        if os.path.lexists(folder / ".git"):
            return


def _text_of(file: Path) -> str:
    # A file that cannot be read is named if and when it is checked itself.
    with suppress(OSError, GecError, ValueError):
        if file.is_file() and file.stat().st_size <= _LARGEST_BYTES:
            return decode(file.read_bytes())[0]
    return ""


@lru_cache(maxsize=16)
def _sphinx_project(root: Path) -> Project:
    linked: set[str] = set()
    for file in islice(_files_in(root), _MOST_FILES):
        if file.suffix in (".rst", ".rest", ".md", ".txt", ".inc"):
            linked |= titles_named_in(_text_of(file))
    return Project(linked=frozenset(linked))


def _files_in(root: Path) -> Iterator[Path]:
    for folder, folders, files in root.walk():
        folders[:] = [name for name in folders if name[0] != "." and name not in ("_build", "node_modules")]
        yield from (folder / name for name in files)


@lru_cache(maxsize=16)
def _mains_in(folder: Path) -> dict[Path, Path]:
    """For each file that a main file in this folder reads in, the first that does."""
    mains: dict[Path, Path] = {}
    for main in sorted(folder.glob("*.tex"), reverse=True):
        if _MAIN.search(text := _text_of(main)) and not _CHAPTER.search(text):
            mains |= {file: main for file, _ in _loaded(main, folder, set())}
    return mains


@lru_cache(maxsize=16)
def _latex_project(main: Path) -> Project:
    from gec_cli.text.markup.latex import macros_of

    files: set[Path] = set()
    macros = macros_of("\n".join(text for _, text in _loaded(main, main.parent, files)))
    return Project(macros, files=tuple(sorted(file for file in files if file.suffix == ".tex")))


def _loaded(file: Path, folder: Path, seen: set[Path], depth: int = 0) -> Iterator[tuple[Path, str]]:
    """The file's text in parts, with the project's own packages and files between them, as TeX meets it."""
    if not (text := _text_of(file)) or (file := file.resolve()) in seen or depth > _DEEPEST_LOADING:
        return
    seen.add(file)
    reached = 0
    for match in _LOADED.finditer(text):
        for name in filter(None, map(str.strip, (match[1] or match[2] or "").split(","))):
            yield file, text[reached : match.end()]
            reached = match.end()
            for suffix in ("",) if name.endswith(".tex") else (".tex", ".sty", ".cls"):
                yield from _loaded(folder / (name + suffix), folder, seen, depth + 1)
    yield file, text[reached:]

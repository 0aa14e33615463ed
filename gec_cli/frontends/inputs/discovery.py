"""From the paths on the command line to the inputs to check, each with its syntax and options."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.parts import read_parts
from gec_cli.frontends.inputs.patterns import Patterns, absolute, project_root
from gec_cli.frontends.inputs.prose_files import (
    syntax_by_suffix,
    why_not_entered,
    why_not_prose,
)
from gec_cli.frontends.inputs.settings import Settings, settings_for
from gec_cli.frontends.inputs.sources import STDIN, Source
from gec_cli.frontends.inputs.walking import walk
from gec_cli.frontends.system.terminal import complain
from gec_cli.options import Options
from gec_cli.text.comments.languages import LANGUAGES
from gec_cli.text.readers import RECORDS, syntax_for


@dataclass(frozen=True)
class Request:
    paths: Sequence[str]
    options: Callable[[Settings], Options] = Settings.options
    """Lays the command line's choices over a file's settings."""
    syntax: str | None = None
    stdin_filename: str | None = None
    exclude: Sequence[str] = ()
    force_exclude: bool = False
    """Whether a named file is passed over as it would be in a folder."""
    follow_includes: bool = True
    field: str | None = None
    """If given, the inputs are files of records, and not of prose."""
    comments: bool | None = None
    """Whether a folder's source files are checked too. None: as the settings say."""
    verbose: bool = False
    """Whether to name each file that is passed over."""


def discover(request: Request) -> list[Source | GecError]:
    """Each file once, in order. A folder that cannot be read stands in the list as its error."""
    search = _Search(request)
    found = [source for path in request.paths for source in search.named(path)]
    if not found:
        message = f"no file to check in {', '.join(request.paths[:3])}{' …' * (len(request.paths) > 3)}"
        if not request.force_exclude:
            raise GecError(f"{message}; --verbose says why each was passed over")
        complain(message)
    else:
        for folder in search.empty_folders:
            complain(f"no file to check in {folder}")
    return found


class _Search:
    def __init__(self, request: Request) -> None:
        self.request = request
        # Patterns count from the working folder and, for paths outside it, from where those are named.
        here = Path.cwd()
        outside = {path.parent for path in map(absolute, request.paths) if not path.is_relative_to(here)}
        self.excluded = [Patterns(folder, request.exclude) for folder in {here, *outside} if request.exclude]
        self.settings_in = cache(settings_for)
        self.options_of = cache(lambda folder: request.options(self.settings_in(folder)))
        self.seen: set[str] = set()
        self.empty_folders: list[str] = []

    def named(self, name: str) -> Iterator[Source | GecError]:
        path = Path(name)
        if name == STDIN:
            yield self._piped()
        elif os.path.isdir(name):  # noqa: PTH112
            yield from self._in_folder(path)
        elif reason := self._why_passed_over(path):
            self._skip(path, reason)
        elif self._is_new(path):
            source = self._source(name, self.request.syntax)
            yield source
            if self.request.follow_includes and isinstance(source, Source):
                yield from self._included(source)

    def _piped(self) -> Source | GecError:
        name = self.request.stdin_filename
        source = self._source(name or STDIN, self.request.syntax, is_stdin=True)
        why_excluded = self._why_excluded if self.request.force_exclude else self._why_excluded_by_option
        # An editor takes the output for the buffer, so excluded text still has to come out.
        if name and isinstance(source, Source) and why_excluded(Path(name)):
            return replace(source, options=replace(source.options, rules=frozenset()))
        return source

    def _in_folder(self, folder: Path) -> Iterator[Source | GecError]:
        is_empty = True
        for path in walk(folder, self._why_excluded, self._skip):
            if isinstance(path, GecError):
                yield path
            elif reason := self._why_unwanted(path):
                self._skip(path, reason)
            else:
                is_empty = False
                # A folder holds many syntaxes, so only plain text gives way to the chosen one.
                chosen = self.request.syntax if self._syntax_of(path) == "text" else None
                if self._is_new(path):
                    yield self._source(str(path), chosen)
        if is_empty:
            self.empty_folders.append(str(folder))

    def _included(self, main: Source) -> Iterator[Source]:
        r"""What `\input` and `\include` name, depth first."""
        pending = [(main, name) for name in reversed(_includes(main))]
        while pending:
            parent, name = pending.pop()
            path = _locate_include(name, Path(main.name).parent, Path(parent.name).parent)
            if path is None:
                complain(f"{parent.name}: not following '{name}', which is no LaTeX file in this project")
            elif reason := self._why_excluded(path):
                self._skip(path, reason)
            elif self._is_new(path):
                source = Source(
                    str(path), syntax="latex", options=self._options_for(path), macros=main.macros
                )
                yield source
                pending += [(source, name) for name in reversed(_includes(source))]

    def _source(self, name: str, chosen: str | None, is_stdin: bool = False) -> Source | GecError:
        path, field = Path(name), self.request.field
        syntax = chosen or self._syntax_of(path)
        if field is not None and syntax not in RECORDS:
            return GecError(f"{name}: for --field, name its --syntax: jsonl, csv or tsv")
        if field is None and syntax in RECORDS:
            # A comma that is added to plain text would be a new column here.
            return GecError(
                f"{name}: holds records; use --field NAME, or --syntax text to read it all as prose"
            )
        macros = self.settings_in(absolute(path).parent).macros
        return Source(
            name, is_stdin, syntax or "text", self._options_for(path), syntax is None, field, macros
        )

    def _syntax_of(self, path: Path) -> str | None:
        return self.settings_in(absolute(path).parent).syntax_of(path)

    def _options_for(self, path: Path) -> Options:
        return self.options_of(absolute(path).parent)

    def _is_new(self, path: Path) -> bool:
        real = os.path.realpath(path)
        is_new = real not in self.seen
        self.seen.add(real)
        return is_new

    def _skip(self, path: Path, reason: str) -> None:
        if self.request.verbose:
            complain(f"skipped {path}: {reason}")

    def _why_passed_over(self, named: Path) -> str | None:
        if self.request.force_exclude:
            return self._why_excluded(named) or _why_not_reached(named) or self._why_unwanted(named)
        return self._why_excluded_by_option(named)

    def _why_unwanted(self, file: Path) -> str | None:
        syntax, settings = self._syntax_of(file), self.settings_in(absolute(file).parent)
        if self.request.field is not None and syntax not in RECORDS:
            return "not a file of records"
        if self.request.field is None and syntax in RECORDS:
            return "records, which need --field"
        if syntax is None:
            return "an unknown suffix"
        wants_comments = settings.comments if self.request.comments is None else self.request.comments
        if syntax in LANGUAGES and not wants_comments:
            return "source code, whose comments need --comments"
        # A suffix that the settings give its syntax needs no second guess.
        return why_not_prose(file, syntax, is_declared=syntax != syntax_by_suffix(file))

    def _why_excluded(self, path: Path) -> str | None:
        if reason := self._why_excluded_by_option(path):
            return reason
        settings = self.settings_in(absolute(path).parent)
        return f"excluded by {settings.file}" if settings.excludes(path) else None

    def _why_excluded_by_option(self, path: Path) -> str | None:
        is_excluded = any(patterns.cover(absolute(path)) for patterns in self.excluded)
        return "excluded by --exclude" if is_excluded else None


def _why_not_reached(file: Path) -> str | None:
    """By a walk from the working folder."""
    here = Path.cwd()
    folders = (folder for folder in absolute(file).parents if here in folder.parents)
    reason = next(filter(None, map(why_not_entered, folders)), None)
    return reason and f"in {reason}"


def _includes(source: Source) -> list[str]:
    # A pipe can be read only once.
    if source.syntax != "latex" or source.size is None:
        return []
    try:
        return next(read_parts(source)).document.includes
    except GecError:
        # It is reported when its turn comes.
        return []


def _locate_include(name: str, main_folder: Path, own_folder: Path) -> Path | None:
    """Never outside the project: a document must not be able to have other files rewritten."""
    start = main_folder.resolve()
    project = [start, Path.cwd().resolve(), project_root(start) or start]
    for folder in (main_folder, own_folder):
        for path in (folder / f"{name}.tex", folder / name):
            if syntax_for(path) == "latex" and os.path.isfile(path):  # noqa: PTH113
                return path if any(map(path.resolve().is_relative_to, project)) else None
    return None

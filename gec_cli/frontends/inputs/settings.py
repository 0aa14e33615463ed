"""A project's settings, from `gec.toml` or the `[tool.gec]` table of `pyproject.toml`."""

import os
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.patterns import Patterns, absolute, project_root
from gec_cli.frontends.inputs.prose_files import syntax_by_suffix
from gec_cli.frontends.system.compression import inner_name
from gec_cli.frontends.system.writing import write_atomically
from gec_cli.options import Options
from gec_cli.text.readers import reader_of

OWN_FILE = "gec.toml"
SHARED_FILE = "pyproject.toml"


def is_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, str) for entry in value)


_KEYS: dict[str, tuple[str, Callable[[object], bool]]] = {
    "select": ("a list of strings", is_strings),
    "ignore": ("a list of strings", is_strings),
    "threshold": ("a number", lambda value: type(value) in (int, float)),
    "exclude": ("a list of strings", is_strings),
    "dialect": ("a string", lambda value: isinstance(value, str)),
    "words": ("a list of strings", is_strings),
    "comments": ("true or false", lambda value: isinstance(value, bool)),
    "macros": ("a list of strings", is_strings),
    "baseline": ("a string", lambda value: isinstance(value, str)),
    "syntaxes": (
        "a table of strings",
        lambda value: isinstance(value, dict) and is_strings([*value.values()]),
    ),
}


@dataclass(frozen=True)
class Settings:
    file: Path | None = None
    """Where they were read; None for the defaults."""
    select: Sequence[str] | None = None
    ignore: Sequence[str] = ()
    threshold: float | None = None
    exclude: Sequence[str] = ()
    dialect: str | None = None
    words: Sequence[str] = ()
    comments: bool = False
    macros: Sequence[str] = ()
    baseline: str | None = None
    syntaxes: Mapping[str, str] = field(default_factory=dict)
    """By how a file's name ends."""

    def options(
        self,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        threshold: float | None = None,
        dialect: str | None = None,
    ) -> Options:
        """The arguments override the settings. `select` starts the choice of rules afresh."""
        options = Options.of(
            select or self.select,
            ignore if select else [*self.ignore, *ignore],
            self.threshold if threshold is None else threshold,
            self.words,
            dialect or self.dialect,
        )
        # An empty `--select "$RULES"` would pass every text in silence.
        if not options.rules:
            raise GecError("no rule is selected, so nothing would be checked")
        return options

    def syntax_of(self, path: Path) -> str | None:
        """The longest suffix that the settings name decides, and else the usual one."""
        name = f".{inner_name(path).name.lower()}"
        own = [suffix for suffix in self.syntaxes if name.endswith(f".{suffix.lower().lstrip('*.')}")]
        return self.syntaxes[max(own, key=len)] if own else syntax_by_suffix(path)

    @cached_property
    def baseline_file(self) -> Path | None:
        if not (self.file and self.baseline):
            return None
        folder = self.file.parent
        project = (project_root(folder) or folder).resolve()
        # An update writes it, so a checkout must not be able to point it elsewhere.
        if "\0" in self.baseline or not (folder / self.baseline).resolve().is_relative_to(project):
            raise GecError(f"the baseline '{self.baseline}' lies outside the project")
        return absolute(folder / self.baseline)

    def excludes(self, path: str | Path) -> bool:
        return self._excluded is not None and self._excluded.cover(absolute(path))

    @cached_property
    def _excluded(self) -> Patterns | None:
        return Patterns(self.file.parent, self.exclude) if self.file and self.exclude else None


def settings_for(path: str | Path) -> Settings:
    """The nearest settings at or above a file or folder, which need not exist. They are read afresh."""
    start = absolute(path)
    for folder in (start, *start.parents):
        for file in (folder / OWN_FILE, folder / SHARED_FILE):
            if os.path.isfile(file) and (table := _read_table(file)) is not None:  # noqa: PTH113
                return _validated(file, table)
    return Settings()


def add_word(path: str | Path, word: str) -> Path:
    """Adds to the words of the project that `path` is in, and returns the settings file."""
    import tomlkit

    settings = settings_for(path)
    start = absolute(path)
    folder = start if start.is_dir() else start.parent
    file = settings.file or (project_root(folder) or folder) / OWN_FILE
    if word.lower() in settings.options().words:
        return file
    source = _read_text(file) if settings.file else ""
    document: Any = tomlkit.parse(source)
    table = document["tool"]["gec"] if file.name == SHARED_FILE else document
    if "words" in table:
        table["words"].append(word)
    else:
        table["words"] = [word]
    text = tomlkit.dumps(document)
    if "\r\n" in source:
        # tomlkit ends the lines that it adds with a bare line feed.
        text = text.replace("\r\n", "\n").replace("\n", "\r\n")
    write_atomically(file, text.encode())
    return file


def _read_text(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise GecError(f"{file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise GecError(f"{file}: TOML must be UTF-8 text") from None


def _read_table(file: Path) -> object:
    text = _read_text(file)
    is_shared = file.name == SHARED_FILE
    # A broken pyproject.toml that never mentions gec is another tool's concern.
    if is_shared and "gec" not in text:
        return None
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GecError(f"{file}: not valid TOML: {error}") from None
    except RecursionError:
        raise GecError(f"{file}: not valid TOML: it is nested too deeply") from None
    if not is_shared:
        return document
    tools = document.get("tool")
    return tools.get("gec") if isinstance(tools, dict) else None


def _validated(file: Path, table: object) -> Settings:
    try:
        if not isinstance(table, dict):
            raise GecError("'tool.gec' must be a table")
        for key, value in table.items():
            _check_entry(key, value)
        settings = Settings(file, **table)
        # Faults in the values show now, with the file's name, and not halfway through a run.
        settings.options()
        settings.excludes(file)
        _ = settings.baseline_file
        for syntax in settings.syntaxes.values():
            reader_of(syntax)
    except GecError as error:
        raise GecError(f"{file}: {error}") from None
    return settings


def _check_entry(key: str, value: object) -> None:
    if key not in _KEYS:
        from difflib import get_close_matches

        close = get_close_matches(key.lower(), _KEYS, n=1)
        advice = f"did you mean '{close[0]}'?" if close else f"the keys are {', '.join(_KEYS)}"
        raise GecError(f"unknown key '{key}'; {advice}")
    kind, fits = _KEYS[key]
    if not fits(value):
        raise GecError(f"'{key}' must be {kind}, not {value!r}")

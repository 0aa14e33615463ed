"""The files in a folder, less those that git ignores."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.patterns import Patterns, absolute, project_root
from gec_cli.frontends.inputs.prose_files import why_not_entered


def walk(
    top: Path, why_excluded: Callable[[Path], str | None], skip: Callable[[Path, str], None]
) -> Iterator[Path | GecError]:
    """In order of name. Symbolic links are passed over, as they may lead out of the folder."""
    # A stack, because folders can nest deeper than Python's calls.
    pending = [(top, _ignored_from_above(absolute(top)))]
    while pending:
        folder, ignored = pending.pop()
        ignored = [*ignored, *_patterns_in(absolute(folder), ".gitignore")]
        inner = []
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield GecError(f"{folder}: {error.strerror}")
            continue
        for entry in entries:
            path = folder / entry.name
            if reason := _why_not_followed(entry, path, ignored) or why_excluded(path):
                skip(path, reason)
            elif entry.is_file():
                yield path
            else:
                inner.append((path, ignored))
        pending += reversed(inner)


def _why_not_followed(entry: os.DirEntry[str], path: Path, ignored: list[Patterns]) -> str | None:
    if entry.is_symlink():
        return "a symbolic link"
    if _is_ignored(absolute(path), ignored):
        return "git ignores it"
    if entry.is_dir():
        return why_not_entered(path)
    return None if entry.is_file() else "not a regular file"


def _ignored_from_above(top: Path) -> list[Patterns]:
    root = project_root(top)
    if root is None:
        return []
    ignored = _patterns_in(root, ".git/info/exclude")
    for folder in reversed(top.parents):
        if folder.is_relative_to(root):
            ignored += _patterns_in(folder, ".gitignore")
    # Whoever names an ignored folder wants it checked.
    return [] if _is_ignored(top, ignored) else ignored


def _patterns_in(folder: Path, name: str) -> list[Patterns]:
    try:
        text = os.fsdecode((folder / name).read_bytes())
    except OSError:
        return []
    return [Patterns(folder, text.removeprefix("\ufeff").splitlines(), strict=False)]


def _is_ignored(path: Path, ignored: list[Patterns]) -> bool:
    """The nearest file that has a say decides."""
    verdicts = (patterns.verdict(path) for patterns in reversed(ignored))
    return next((verdict for verdict in verdicts if verdict is not None), False)

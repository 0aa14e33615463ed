"""`--changed`: the lines that differ from a revision, as git tells them."""

import os
import re
import subprocess
from bisect import bisect_left
from functools import cache
from math import inf
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.inputs.patterns import project_root
from gec_cli.frontends.inputs.sources import Source
from gec_cli.text.finding import Finding
from gec_cli.text.prose_index import ProseIndex

Lines = list[tuple[float, float]]
"""The first and last line of each change, in order. Lines deleted after line 3 leave one at 3.5."""

_ALL: Lines = [(0, inf)]
_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_BINARY = re.compile(rb"^Binary files ", re.MULTILINE)
# Whatever the user's own configuration of git says.
_DIFF = ("diff", "--find-renames", "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules")


def is_revision(name: str, folder: Path) -> bool:
    return _commit(name, folder) is not None


class Changes:
    """In any number of checkouts."""

    def __init__(self, revision: str) -> None:
        self._checkout = cache(lambda root: _Checkout(root, revision))

    def touch(self, source: Source) -> bool:
        return bool(self._lines(source))

    def in_changed_sentences(self, part: Part, findings: list[Finding]) -> list[Finding]:
        if not findings or (lines := self._lines(part.source)) is _ALL:
            return findings
        if lines and re.search("\r(?!\n)", part.document.text):
            # git counts no line at a bare carriage return.
            return findings
        index = ProseIndex(part.document)

        def is_changed(finding: Finding) -> bool:
            start, end = index.sentence_around(finding)
            first, last = part.position(start)[0], part.position(end - 1)[0]
            following = bisect_left(lines, float(first), key=lambda change: change[1])
            return following < len(lines) and lines[following][0] <= last

        return list(filter(is_changed, findings))

    def _lines(self, source: Source) -> Lines:
        path = Path(os.path.realpath(source.name))
        if not path.is_file():
            # Reading it says what is wrong.
            return _ALL
        if (root := project_root(path.parent)) is None:
            raise GecError(f"{source.name}: --changed needs a git checkout, and this file is in none")
        return self._checkout(root).lines(path.relative_to(root).as_posix())


class _Checkout:
    def __init__(self, root: Path, revision: str) -> None:
        self._root = root
        self._tracked: set[str] = set()
        self._old_names: dict[str, str] = {}
        """Of the files that differ."""
        self.lines = cache(self._lines)
        self._base = _base(revision, root)
        if self._base:
            self._tracked = set(_names(_git(root, "ls-files", "-z")))
            fields = iter(_names(_git(root, *_DIFF, "--name-status", "-z", self._base, "--")))
            for status in fields:
                old = next(fields)
                self._old_names[next(fields) if status[0] in "RC" else old] = old

    def _lines(self, name: str) -> Lines:
        if name not in self._old_names:
            return [] if name in self._tracked else _ALL
        only_changes = ("--unified=0", "--inter-hunk-context=0", "--ignore-cr-at-eol")
        diff = _git(self._root, *_DIFF, *only_changes, self._base, "--", self._old_names[name], name)
        if name not in self._tracked or _BINARY.search(diff):
            return _ALL
        hunks = ((int(start), int(count or 1)) for start, count in _HUNK.findall(diff))
        return sorted((start, start + count - 1) if count else (start + 0.5,) * 2 for start, count in hunks)


def _base(revision: str, root: Path) -> str:
    """Where this branch left the revision, so that others' changes do not count; or no commit at all."""
    if commit := _commit(revision, root):
        # A shallow clone may not reach back so far.
        return _git(root, "merge-base", commit, "HEAD", may_fail=True).decode().strip() or commit
    # A submodule has a history of its own.
    is_nested = (
        (root / ".git").is_file() and (outer := project_root(root.parent)) and _commit(revision, outer)
    )
    if revision != "HEAD" and not is_nested:
        raise GecError(f"--changed: git knows no revision '{revision}' in {root}")
    _git(root, "rev-parse", "--git-dir")
    return _commit("HEAD", root) or ""


def _commit(revision: str, folder: Path) -> str | None:
    found = _git(folder, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}", may_fail=True)
    return found.decode().strip() or None


def _names(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def _git(folder: Path, *arguments: str, may_fail: bool = False) -> bytes:
    # GIT_DIFF_OPTS overrides even the command line.
    environment = os.environ | {"GIT_DIFF_OPTS": "", "GIT_LITERAL_PATHSPECS": "1", "GIT_OPTIONAL_LOCKS": "0"}
    try:
        result = subprocess.run(["git", *arguments], cwd=folder, env=environment, capture_output=True)
    except FileNotFoundError:
        raise GecError("--changed needs git, which is not on the PATH") from None
    if result.returncode and not may_fail:
        cause = os.fsdecode(result.stderr).partition("\n")[0].removeprefix("fatal: ")
        raise GecError(f"--changed: git failed in {folder}: {cause}")
    return b"" if result.returncode else result.stdout

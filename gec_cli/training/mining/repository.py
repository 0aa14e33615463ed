"""Reads a local git repository, through git itself."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self

from gec_cli.errors import GecError

_REGULAR_MODES = ("100644", "100755")
_LOG = "log --no-merges --raw -z --no-abbrev --find-renames --diff-filter=MR --no-show-signature --no-color"
_COMMIT_START = "\x01"


class Revision(NamedTuple):
    """One commit's change to one file."""

    commit: str
    subject: str
    path: str
    old_blob: str
    new_blob: str


class Repository:
    """Of a folder inside a repository, only that folder's files are seen."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._git("rev-parse", "--git-dir")
        if not self._git("rev-parse", "--quiet", "--verify", "HEAD", may_fail=True):
            raise GecError(f"{folder}: the repository has no commits")

    def __enter__(self) -> Self:
        self._stack = ExitStack()
        command = ["git", "-C", str(self._folder), "cat-file", "--batch"]
        self._blobs = self._stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        )
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def name(self) -> str:
        """The owner and the project in its origin's address, with no host or password; else its folder's."""
        origin = self._git("config", "remote.origin.url", may_fail=True).strip()
        remote = re.fullmatch(r"(?:(?!file:)\w+://[^/]*/|[^/:]{2,}:(?!//))(.+?)(?:\.git)?/?", origin)
        name = "/".join(remote[1].split("/")[-2:]) if remote else self._folder.resolve().name
        return " ".join(name.removesuffix(".git").split())

    @property
    def is_shallow(self) -> bool:
        return self._git("rev-parse", "--is-shallow-repository").strip() == "true"

    def files(self) -> Iterator[tuple[str, str]]:
        """The path and the blob of each file of the last commit."""
        for entry in self._git("ls-tree", "-r", "-z", "HEAD").split("\0")[:-1]:
            mode, _, blob, path = entry.split(None, 3)
            if mode in _REGULAR_MODES:
                yield path, blob

    def revisions(self) -> Iterator[Revision]:
        """The newest first."""
        log = self._git(
            *_LOG.split(), "--relative", "--encoding=UTF-8", f"--format={_COMMIT_START}%H %s", "HEAD", "--"
        )
        fields = iter(log.split("\0"))
        commit = subject = ""
        for field in fields:
            if field.startswith(_COMMIT_START):
                commit, _, subject = field[1:].partition(" ")
            elif field.strip():
                old_mode, new_mode, old_blob, new_blob, status = field.lstrip("\n:").split()
                paths = [next(fields) for _ in range(1 + status.startswith("R"))]
                if old_blob != new_blob and old_mode in _REGULAR_MODES and new_mode in _REGULAR_MODES:
                    yield Revision(commit, subject, paths[-1], old_blob, new_blob)

    def content(self, blob: str) -> bytes:
        requests, answers = self._blobs.stdin, self._blobs.stdout
        assert requests and answers
        requests.write(f"{blob}\n".encode())
        requests.flush()
        header = answers.readline().split()
        if len(header) != 3:
            raise GecError(f"{self._folder}: git cannot read the file {blob}; mining needs a full clone")
        return answers.read(int(header[2]) + 1)[:-1]

    def _git(self, *arguments: str, may_fail: bool = False) -> str:
        try:
            result = subprocess.run(["git", "-C", self._folder, *arguments], capture_output=True, check=False)
        except FileNotFoundError:
            raise GecError("mining needs git, which is not installed") from None
        if result.returncode and not may_fail:
            cause = os.fsdecode(result.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
            raise GecError(f"{self._folder}: {cause}")
        return result.stdout.decode(errors="replace")

"""Paths matched against patterns in the syntax of `.gitignore`."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from gec_cli.errors import GecError


def absolute(path: str | Path) -> Path:
    """Without `..`, and with symbolic links left as the user knows them."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def expanded(pattern: str) -> list[str]:
    """The paths that a shell would pass for it, which those of Windows leave to the program."""
    pattern = os.path.expanduser(os.path.expandvars(pattern))  # noqa: PTH111
    matches = [] if os.path.lexists(pattern) else glob.glob(pattern, recursive=True)  # noqa: PTH207
    return sorted(matches) or [pattern]


def project_root(folder: Path) -> Path | None:
    """The top of the git checkout that an absolute folder is in."""
    return next((above for above in (folder, *folder.parents) if os.path.lexists(above / ".git")), None)


class Patterns:
    """Patterns that count from one folder."""

    def __init__(self, folder: Path, lines: Iterable[str], strict: bool = True) -> None:
        """Unless `strict`, a malformed pattern matches nothing, as in git."""
        from pathspec import GitIgnoreSpec

        self.folder = folder
        patterns: list = []
        for line in lines:
            try:
                patterns += GitIgnoreSpec.from_lines([line]).patterns
            except (ValueError, re.error):
                if strict:
                    raise GecError(f"cannot exclude '{line}': not a valid pattern") from None
        self.spec = GitIgnoreSpec(patterns)

    def verdict(self, path: Path) -> bool | None:
        """True if the path is matched, False if a `!` pattern takes it back, else None."""
        if path == self.folder or not path.is_relative_to(self.folder):
            return None
        name = path.relative_to(self.folder).as_posix()
        return self.spec.check_file(name + "/" if os.path.isdir(path) else name).include  # noqa: PTH112

    def cover(self, path: Path) -> bool:
        return bool(self.verdict(path))

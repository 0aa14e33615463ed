"""Files that are either wholly old or wholly new, whatever happens while they are written."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from gec_cli.errors import GecError

_MOST_LINKS = 40


class Draft:
    """Is written bit by bit beside a file, and then takes its place, with its mode, owner and symbolic links.

    In a `with` block, it is committed at the end, or discarded if the block fails.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._target = Path(os.path.realpath(path))
        self._scratch: Path | None = None
        with self._naming_failures():
            self._file = _open_stream(path) or self._open_scratch()

    def write(self, data: bytes) -> None:
        with self._naming_failures():
            self._file.write(data)

    def commit(self, is_unchanged: Callable[[], bool] = lambda: True) -> None:
        """`is_unchanged` is asked about the old file at the last moment."""
        try:
            with self._naming_failures():
                self._file.flush()
                if self._scratch:
                    self._replace_with(self._scratch, is_unchanged)
        finally:
            self.discard()

    def discard(self) -> None:
        # Closing writes what is buffered, which a full disk refuses once more.
        with suppress(OSError):
            self._file.close()
        if self._scratch:
            self._scratch.unlink(missing_ok=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            self.discard()
        else:
            self.commit()

    def _open_scratch(self) -> BinaryIO:
        old = self._target.stat() if self._target.exists() else None
        # Renaming needs only the folder's permission, so the file's own is checked here.
        if old and not (old.st_mode & 0o222 and os.access(self._target, os.W_OK)):
            raise GecError("it is read-only")
        mode = stat.S_IMODE(old.st_mode) if old else 0o666
        self._scratch = self._target.with_name(f".gec-{os.urandom(6).hex()}.tmp")
        return open(self._scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode))

    def _replace_with(self, scratch: Path, is_unchanged: Callable[[], bool]) -> None:
        os.fsync(self._file.fileno())
        self._file.close()
        if self._target.exists():
            _copy_attributes(self._target, scratch)
        if not is_unchanged():
            raise GecError("it changed after it was read")
        scratch.replace(self._target)

    @contextmanager
    def _naming_failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise GecError(f"{self.path}: not written: {error.strerror}") from None
        except GecError as error:
            raise GecError(f"{self.path}: not written: {error}") from None


def write_atomically(path: Path, data: bytes) -> None:
    with Draft(path) as draft:
        draft.write(data)


def _open_stream(path: Path) -> BinaryIO | None:
    """A pipe, a device or an open file such as /dev/stdout is written to, never replaced."""
    descriptors, link = os.path.realpath("/dev/fd"), path
    for _ in range(_MOST_LINKS):
        if link.name.isdecimal() and os.path.realpath(link.parent) == descriptors and link.exists():
            # Opening it by name would empty a file that the shell appends to.
            return os.fdopen(os.dup(int(link.name)), "wb")
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return path.open("wb") if path.exists() and not path.is_file() else None


def _copy_attributes(target: Path, scratch: Path) -> None:
    old = target.stat()
    if hasattr(os, "chown"):
        # Apart, because a user who may not give a file away may still keep its group.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(scratch, owner, group)
    # Some mounted file systems have no modes.
    with suppress(OSError):
        shutil.copystat(target, scratch)
    os.utime(scratch)

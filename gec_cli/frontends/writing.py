"""Files that are either wholly old or wholly new, whatever happens while they are written."""

import os
import secrets
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from gec_cli.errors import GecError


def write_atomically(path: Path, data: bytes, expected: bytes | None = None) -> None:
    """Keeps the mode, the owner and symbolic links. Refuses a file that no longer holds `expected`."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device is written to, never replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data, expected)
    except OSError as error:
        raise GecError(f"{path}: not written: {error.strerror}") from None
    except GecError as error:
        raise GecError(f"{path}: not written: {error}") from None


def _replace(target: Path, data: bytes, expected: bytes | None) -> None:
    old = target.stat() if target.exists() else None
    # Renaming needs only the folder's permission, so the file's own is checked here.
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise GecError("it is read-only")
    draft = target.with_name(f".gec-{secrets.token_hex(6)}.tmp")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            _copy_attributes(target, old, draft)
        if expected is not None and target.read_bytes() != expected:
            raise GecError("it changed after it was read")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_attributes(target: Path, old: os.stat_result, draft: Path) -> None:
    if hasattr(os, "chown"):
        # Apart, because a user who may not give a file away may still keep its group.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    # Some mounted file systems have no modes.
    with suppress(OSError):
        shutil.copystat(target, draft)
    os.utime(draft)

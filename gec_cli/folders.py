"""Folders of trained files under a manifest: verified when read, and never left half written."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from gec_cli.errors import GecError

MANIFEST = "manifest.json"


@dataclass(frozen=True)
class FolderKind:
    name: str
    format: int
    is_replaceable: Callable[[Path], bool]
    """Whether an existing folder may be written over."""
    own_files: tuple[str, ...]
    """Patterns of the files that go when it is. Any others stay."""

    @contextmanager
    def reading(self, folder: Path, trusted: str = "") -> Iterator[dict[str, Any]]:
        """The manifest, once its files match it. What then fails to make sense of it is damage too.

        Files that match the pattern `trusted` are not read.
        """
        try:
            manifest = json.loads((folder / MANIFEST).read_text("utf-8"))
            if manifest["format"] > self.format:
                raise GecError(f"{folder}: this {self.name} needs a newer gec (format {manifest['format']})")
            names = sorted(name for name in manifest["checksums"] if not fnmatch(name, trusted))
            for name, found in _checksums(folder, names).items():
                if found != manifest["checksums"][name]:
                    raise self.damaged(folder, f"{name} does not match its checksum")
            yield manifest
        except OSError as error:
            raise self.damaged(folder, f"cannot read {Path(error.filename or MANIFEST).name}") from None
        except (ValueError, TypeError, LookupError, AttributeError, EOFError):
            raise self.damaged(folder, f"{MANIFEST} is not a valid manifest") from None

    def damaged(self, folder: Path, cause: str) -> GecError:
        return GecError(f"{folder}: damaged {self.name}: {cause}")

    def check_destination(self, folder: Path) -> None:
        """Only its own kind may be overwritten. What a killed writer left is dealt with first."""
        parent = next((parent for parent in folder.resolve().parents if parent.exists()), None)
        if not parent or not parent.is_dir() or not os.access(parent, os.W_OK):
            raise GecError(f"{folder}: cannot be written")
        self._settle_draft(folder)
        if folder.exists() and not (folder.is_dir() and self.is_replaceable(folder)):
            raise GecError(f"{folder}: exists and is not a {self.name}")

    @contextmanager
    def writing(self, folder: Path, manifest: dict[str, Any]) -> Iterator[Path]:
        """A draft, whose files move into `folder` once they are all written."""
        self.check_destination(folder)
        draft = _draft_of(folder)
        draft.mkdir(parents=True)
        try:
            yield draft
            names = sorted(file.name for file in draft.iterdir() if file.is_file())
            write_manifest(draft, manifest | {"checksums": _checksums(draft, names)})
        finally:
            self._settle_draft(folder)

    def _settle_draft(self, folder: Path) -> None:
        """A draft with a manifest is whole and moves in, manifest last. Every step bears repeating."""
        draft = _draft_of(folder)
        if (draft / MANIFEST).exists():
            wanted = {MANIFEST, *json.loads((draft / MANIFEST).read_text("utf-8"))["checksums"]}
            folder.mkdir(exist_ok=True)
            for old in [file for pattern in self.own_files for file in folder.glob(pattern)]:
                if old.name not in wanted:
                    _remove(old)
            for new in sorted(draft.iterdir(), key=lambda entry: (entry.name == MANIFEST, entry.name)):
                _remove(folder / new.name)
                shutil.move(new, folder / new.name)
        _remove(draft)


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    draft = folder / f".{MANIFEST}"
    draft.write_text(json.dumps(manifest, indent=1) + "\n", "utf-8")
    draft.replace(folder / MANIFEST)


def _draft_of(folder: Path) -> Path:
    real = folder.resolve()
    return real.with_name(f".{real.name}.draft")


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _checksums(folder: Path, names: list[str]) -> dict[str, str]:
    def checksum(name: str) -> str:
        with (folder / name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    with ThreadPoolExecutor() as pool:
        return dict(zip(names, pool.map(checksum, names), strict=True))

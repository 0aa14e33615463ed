"""A model folder: a manifest, a tokenizer, the word heads' vocabulary and the weights."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from gec_cli.errors import GecError

SHIPPED = ("default", "fast")
FORMAT = 1
MANIFEST = "manifest.json"
TOKENIZER = "tokenizer.json"
VOCABULARY = "vocabulary.txt"
FLOAT_WEIGHTS = "network.safetensors"
GRAPH = "network.onnx"
CLASSIFIERS = "classifiers"


@dataclass
class Manifest:
    encoder: dict[str, Any]
    """The encoder's `transformers` configuration."""
    special_ids: dict[str, int]
    operations: list[str]
    training: list[dict[str, Any]] = field(default_factory=list)
    """One entry for each run that shaped the weights: its data, seed and settings."""
    thresholds: dict[str, float] = field(default_factory=lambda: {"gate": 0.1, "edit": 0.5, "detect": 0.7})
    chooser: dict[str, float] = field(default_factory=lambda: {"heads": 1.0, "lexicon": 8.0})
    """Coefficients by feature name. Untuned, the edit heads' own probability is the confidence."""
    hybrid_chooser: dict[str, float] = field(default_factory=dict)
    """The same, fitted with the classifiers proposing too."""
    tuning: dict[str, Any] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)
    format: int = FORMAT

    def write(self, folder: Path) -> None:
        draft = folder / f".{MANIFEST}"
        draft.write_text(json.dumps(asdict(self), indent=1) + "\n", "utf-8")
        draft.replace(folder / MANIFEST)


class ModelFolder:
    """A model whose files have been checked against its manifest."""

    def __init__(self, model: str | Path) -> None:
        self.path = locate_model(model)
        try:
            fields = json.loads((self.path / MANIFEST).read_text("utf-8"))
            if fields["format"] > FORMAT:
                raise GecError(f"{self.path}: this model needs a newer gec (format {fields['format']})")
            self.manifest = Manifest(**fields)
            names = sorted({TOKENIZER, VOCABULARY, *self.manifest.checksums})
            with ThreadPoolExecutor() as pool:
                found = list(pool.map(_checksum, (self.path / name for name in names)))
            changed = [
                n for n, digest in zip(names, found, strict=True) if digest != self.manifest.checksums[n]
            ]
            numbers = [self.manifest.thresholds[name] for name in ("gate", "edit", "detect")]
            sum([*numbers, *self.manifest.chooser.values(), *self.manifest.hybrid_chooser.values()])
        except OSError as error:
            raise self.damaged(f"cannot read {Path(error.filename).name}") from None
        except (ValueError, TypeError, KeyError, AttributeError):
            raise self.damaged(f"{MANIFEST} is not a valid manifest") from None
        if changed:
            raise self.damaged(f"{changed[0]} does not match its checksum")

    def damaged(self, cause: str) -> GecError:
        return GecError(f"{self.path}: damaged model folder: {cause}")

    @property
    def is_exported(self) -> bool:
        return GRAPH in self.manifest.checksums

    @property
    def classifiers(self) -> Path | None:
        return self.path / CLASSIFIERS if (self.path / CLASSIFIERS).is_dir() else None

    @cached_property
    def vocabulary(self) -> list[str]:
        return (self.path / VOCABULARY).read_text("utf-8").split()


def check_destination(path: Path) -> None:
    """Only a model may be overwritten by a model."""
    parent = next(folder for folder in path.absolute().parents if folder.exists())
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        raise GecError(f"{path}: cannot be written")
    is_model = (path / MANIFEST).exists() and (path / VOCABULARY).exists()
    is_empty = path.is_dir() and all(entry.name in (CLASSIFIERS, "tagger") for entry in path.iterdir())
    if path.exists() and not (is_model or is_empty):
        raise GecError(f"{path}: exists and is not a model folder")


@contextmanager
def writing_model(path: Path, manifest: Manifest) -> Iterator[Path]:
    """A scratch folder whose files become the model at `path` once they are all written."""
    check_destination(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as scratch:
        draft = Path(scratch)
        yield draft
        manifest.checksums = {
            file.name: _checksum(file) for file in sorted(draft.iterdir()) if file.is_file()
        }
        path.mkdir(exist_ok=True)
        for stale in (*path.glob("network.*"), *path.glob("weights-*.bin")):
            stale.unlink()
        if (draft / CLASSIFIERS).exists():
            shutil.rmtree(path / CLASSIFIERS, ignore_errors=True)
        for file in draft.iterdir():
            shutil.move(file, path / file.name)
        manifest.write(path)


def locate_model(model: str | Path) -> Path:
    shipped = Path(str(files("gec_cli.models") / str(model)))
    path = shipped if model in SHIPPED else Path(model)
    if not path.is_dir():
        raise GecError(f"{model}: no such model; name a model folder, 'default' or 'fast'")
    return path


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

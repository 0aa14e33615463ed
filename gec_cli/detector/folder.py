"""A model folder: a manifest, a tokenizer, the word heads' vocabulary and the weights."""

from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from importlib.resources import files
from operator import attrgetter
from pathlib import Path
from typing import Any

from gec_cli.errors import GecError
from gec_cli.folders import MANIFEST, FolderKind, write_manifest

SHIPPED = ("default", "fast")
FORMAT = 2
"""2 added the part-of-speech head. A folder of format 1 is read as it is."""
TOKENIZER = "tokenizer.json"
VOCABULARY = "vocabulary.txt"
FLOAT_WEIGHTS = "network.safetensors"
GRAPH = "network.onnx"
_WEIGHTS = "weights-*.bin"
CLASSIFIERS = "classifiers"
UNVERIFIED = {"chooser": 1.0}
"""The verifier that leaves each confidence as the chooser gave it."""


def _is_model_or_empty(path: Path) -> bool:
    is_model = (path / MANIFEST).exists() and (path / VOCABULARY).exists()
    return is_model or all(entry.name in (CLASSIFIERS, "tagger") for entry in path.iterdir())


_KIND = FolderKind("model folder", FORMAT, _is_model_or_empty, ("network.*", _WEIGHTS))
check_destination = _KIND.check_destination


@dataclass
class Manifest:
    encoder: dict[str, Any]
    """The encoder's `transformers` configuration, with `shapes` and part-of-speech `tags` if it has them."""
    special_ids: dict[str, int]
    operations: list[str]
    training: list[dict[str, Any]] = field(default_factory=list)
    """One entry for each run that shaped the weights: its data, seed and settings."""
    thresholds: dict[str, float] = field(default_factory=lambda: {"gate": 0.1, "edit": 0.5, "detect": 0.7})
    chooser: dict[str, float] = field(default_factory=lambda: {"heads": 1.0, "lexicon": 8.0})
    """Coefficients by feature name. Untuned, the edit heads' own probability is the confidence."""
    hybrid_chooser: dict[str, float] = field(default_factory=dict)
    """The same, fitted with the classifiers proposing too."""
    verifier: dict[str, float] = field(default_factory=UNVERIFIED.copy)
    """Coefficients for a fix's confidence once the fixed sentence has been read."""
    doubter: dict[str, float] = field(default_factory=lambda: {"gate": 1.0})
    """Coefficients for the chance that a word with no fix is wrong."""
    screen: str = ""
    """A small model that reads each sentence first, and clears it if it is plainly right."""
    tuning: dict[str, Any] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)
    format: int = FORMAT

    @property
    def reads_whole_words(self) -> bool:
        return "character_width" in self.encoder

    def write(self, folder: Path) -> None:
        write_manifest(folder, asdict(self))


class ModelFolder:
    """A model whose files have been checked against its manifest."""

    def __init__(self, model: str | Path) -> None:
        self.path = locate_model(model)
        # pip checked the shipped weights as it installed them, and reading them all would slow every start.
        with _KIND.reading(self.path, _WEIGHTS if model in SHIPPED else "") as fields:
            self.manifest = Manifest(**fields)
            needed = ["gate", "edit", "detect"] + ["screen"] * bool(self.manifest.screen.strip())
            numbers = [self.manifest.thresholds[name] for name in (*needed, *self.manifest.thresholds)]
            fitted = attrgetter("chooser", "hybrid_chooser", "verifier", "doubter")(self.manifest)
            sum([*numbers, *(number for coefficients in fitted for number in coefficients.values())])
            if not {TOKENIZER, VOCABULARY} <= self.manifest.checksums.keys():
                raise ValueError

    @property
    def is_exported(self) -> bool:
        return GRAPH in self.manifest.checksums

    @property
    def classifiers(self) -> Path | None:
        return self.path / CLASSIFIERS if (self.path / CLASSIFIERS).is_dir() else None

    def damaged(self, cause: str) -> GecError:
        return _KIND.damaged(self.path, cause)

    def open_screen(self) -> "ModelFolder":
        try:
            return ModelFolder(self.manifest.screen)
        except GecError as error:
            raise GecError(f"the screen of {self.path}: {error}") from None

    @cached_property
    def vocabulary(self) -> list[str]:
        return (self.path / VOCABULARY).read_text("utf-8").split()


def writing_model(path: Path, manifest: Manifest) -> AbstractContextManager[Path]:
    """A scratch folder whose files become the model at `path` once they are all written."""
    return _KIND.writing(path, asdict(manifest))


def has_only_classifiers(path: Path) -> bool:
    """As `gec train-classifier` leaves a new folder. A model that lost a file is damaged instead."""
    return (path / CLASSIFIERS).is_dir() and not any(
        (path / name).exists() for name in (MANIFEST, VOCABULARY)
    )


def locate_model(model: str | Path) -> Path:
    path = Path(str(files("gec_cli.models"))) / model if model in SHIPPED else Path(model)
    if not path.is_dir():
        raise GecError(f"{model}: no such model; name a model folder, 'default' or 'fast'")
    return path

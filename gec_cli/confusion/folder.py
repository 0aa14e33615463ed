"""The `classifiers` folder of a model: a manifest, and arrays in numpy's own format."""

import hashlib
import io
import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from gec_cli.confusion.classifier import Classifier, layers_needed
from gec_cli.confusion.layers import AWC, Annotator
from gec_cli.confusion.linear import Linear
from gec_cli.confusion.scorer import Scorer
from gec_cli.confusion.sets import ConfusionSet
from gec_cli.confusion.slots import METHODS, Slots
from gec_cli.confusion.syntax import TAGGER_FILE, labellers
from gec_cli.confusion.word_classes import WordClasses
from gec_cli.errors import GecError

FORMAT = 1
MANIFEST = "manifest.json"


def read_folder(folder: Path) -> tuple[Annotator, list[Classifier]]:
    if not folder.is_dir():
        raise GecError(f"{folder}: no classifiers here; gec train-classifier writes them")
    try:
        manifest = json.loads((folder / MANIFEST).read_text("utf-8"))
        if manifest["format"] > FORMAT:
            raise GecError(f"{folder}: these classifiers need a newer gec (format {manifest['format']})")
        files = {name: _verified(folder, name, digest) for name, digest in manifest["checksums"].items()}
        members = [_read_classifier(fields, files) for fields in manifest["classifiers"]]
        layers = {layer for each in members for layer in layers_needed(each.features, each.slots.method)}
        word_classes = WordClasses(*_arrays(files, AWC, WordClasses._fields)) if AWC in layers else None
    except OSError as error:
        raise _damaged(folder, f"cannot read {Path(error.filename or MANIFEST).name}") from None
    except (ValueError, TypeError, KeyError, AttributeError, IndexError, EOFError):
        raise _damaged(folder, f"{MANIFEST} is not a valid manifest") from None
    tagger = folder / TAGGER_FILE if TAGGER_FILE in files else None
    return Annotator(word_classes, labellers(layers, tagger)), members


def check_destination(folder: Path) -> None:
    """Only classifiers may be overwritten by classifiers."""
    for parent in folder.parents:
        if parent.exists() and not parent.is_dir():
            raise GecError(f"{parent}: exists and is not a folder")
    if folder.exists() and not (folder.is_dir() and all(map(_is_own_file, folder.iterdir()))):
        raise GecError(f"{folder}: exists and holds more than classifiers")


def write_folder(
    folder: Path,
    members: Sequence[Classifier],
    word_classes: WordClasses | None,
    tagger: Path | None,
    training: dict[str, Any],
) -> None:
    """The folder is replaced whole, once all of the new one is written."""
    check_destination(folder)
    arrays = {AWC: word_classes._asdict()} if word_classes else {}
    for each in members:
        name, (native, learners, mixing) = each.confusion_set.name, each.scorer
        arrays[f"{name}-native"] = native._asdict()
        arrays[f"{name}-learners"] = learners._asdict() | {"mixing": mixing}
        arrays[f"{name}-slot"] = {"contexts": each.slots.contexts}
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}.") as scratch:
        draft = Path(scratch) / "new"
        draft.mkdir()
        for prefix, named in arrays.items():
            for name, array in named.items():
                np.save(draft / f"{prefix}-{name}.npy", np.ascontiguousarray(array), allow_pickle=False)
        if tagger:
            shutil.copyfile(tagger, draft / TAGGER_FILE)
        manifest = {
            "format": FORMAT,
            "classifiers": [_describe(each) for each in members],
            "training": training,
            "checksums": {file.name: _checksum(file.read_bytes()) for file in sorted(draft.iterdir())},
        }
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", "utf-8")
        if folder.exists():
            folder.rename(Path(scratch) / "old")
        draft.rename(folder)


def _is_own_file(path: Path) -> bool:
    return path.is_file() and (path.suffix == ".npy" or path.name in (MANIFEST, TAGGER_FILE))


def _describe(classifier: Classifier) -> dict[str, Any]:
    return {
        "set": asdict(classifier.confusion_set),
        "features": list(classifier.features),
        "slots": classifier.slots.method,
        "threshold": classifier.threshold,
        "odds off slots": classifier.odds_off_slots,
    }


def _read_classifier(fields: dict[str, Any], files: dict[str, bytes]) -> Classifier:
    confusion_set = ConfusionSet(**fields["set"])
    name, words = confusion_set.name, len(confusion_set.words)
    native = Linear(*_arrays(files, f"{name}-native", Linear._fields))
    *learners, mixing = _arrays(files, f"{name}-learners", (*Linear._fields, "mixing"))
    if fields["slots"] not in METHODS or mixing.shape != (2 * words, words):
        raise ValueError
    slots = Slots(fields["slots"], *_arrays(files, f"{name}-slot", ["contexts"]))
    scorer = Scorer(native, Linear(*learners), mixing)
    threshold, odds = float(fields["threshold"]), float(fields.get("odds off slots", 1))
    return Classifier(confusion_set, fields["features"], slots, scorer, threshold, odds)


def _arrays(files: dict[str, bytes], prefix: str, names: Sequence[str]) -> list[np.ndarray]:
    return [np.load(io.BytesIO(files[f"{prefix}-{name}.npy"]), allow_pickle=False) for name in names]


def _verified(folder: Path, name: str, checksum: str) -> bytes:
    content = (folder / Path(name).name).read_bytes()
    if _checksum(content) != checksum:
        raise _damaged(folder, f"{name} does not match its checksum")
    return content


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _damaged(folder: Path, cause: str) -> GecError:
    return GecError(f"{folder}: damaged classifiers: {cause}")

"""The `classifiers` folder of a model: a manifest, and arrays in numpy's own format."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from gec_cli.confusion.classifier import Classifier
from gec_cli.confusion.layers import AWC, POS, Annotator
from gec_cli.confusion.linear import Linear
from gec_cli.confusion.scorer import Scorer
from gec_cli.confusion.sets import ConfusionSet
from gec_cli.confusion.slots import METHODS, Slots
from gec_cli.confusion.syntax import TAGGER_FILE, labellers
from gec_cli.confusion.word_classes import WordClasses
from gec_cli.errors import GecError
from gec_cli.folders import MANIFEST, FolderKind

FORMAT = 1
_OWN_FILES = ("*.npy", MANIFEST, TAGGER_FILE)


def _holds_only_classifiers(folder: Path) -> bool:
    return all(entry.is_file() and any(map(entry.match, _OWN_FILES)) for entry in folder.iterdir())


_KIND = FolderKind("folder of classifiers", FORMAT, _holds_only_classifiers, _OWN_FILES)
check_destination = _KIND.check_destination


def read_folder(folder: Path, with_tagger: bool) -> tuple[Annotator, list[Classifier]]:
    if not folder.is_dir():
        raise GecError(f"{folder}: no classifiers here; gec train-classifier writes them")
    with _KIND.reading(folder) as manifest:
        files = {name: folder / name for name in manifest["checksums"]}
        members = [_read_classifier(fields, files) for fields in manifest["classifiers"]]
        layers = {layer for each in members for layer in each.layers if with_tagger or layer != POS}
        word_classes = WordClasses(*_arrays(files, AWC, WordClasses._fields)) if AWC in layers else None
    return Annotator(word_classes, labellers(layers, files.get(TAGGER_FILE))), members


def write_folder(
    folder: Path,
    members: Sequence[Classifier],
    word_classes: WordClasses | None,
    tagger: Path | None,
    training: dict[str, Any],
) -> None:
    """The folder is replaced whole, once all of the new one is written."""
    arrays = {AWC: word_classes._asdict()} if word_classes else {}
    for each in members:
        name, (native, learners, mixing) = each.confusion_set.name, each.scorer
        arrays[f"{name}-native"] = native._asdict()
        arrays[f"{name}-learners"] = learners._asdict() | {"mixing": mixing}
        arrays[f"{name}-slot"] = {"contexts": each.slots.contexts}
    manifest = {"format": FORMAT, "classifiers": [_describe(each) for each in members], "training": training}
    with _KIND.writing(folder, manifest) as draft:
        for prefix, named in arrays.items():
            for name, array in named.items():
                np.save(draft / f"{prefix}-{name}.npy", np.ascontiguousarray(array), allow_pickle=False)
        if tagger:
            shutil.copyfile(tagger, draft / TAGGER_FILE)


def _describe(classifier: Classifier) -> dict[str, Any]:
    return {
        "set": asdict(classifier.confusion_set),
        "features": list(classifier.features),
        "slots": classifier.slots.method,
        "threshold": classifier.threshold,
        "odds off slots": classifier.odds_off_slots,
    }


def _read_classifier(fields: dict[str, Any], files: dict[str, Path]) -> Classifier:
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


def _arrays(files: dict[str, Path], prefix: str, names: Sequence[str]) -> list[np.ndarray]:
    return [np.load(files[f"{prefix}-{name}.npy"], allow_pickle=False) for name in names]

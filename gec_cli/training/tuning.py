"""Fits a model's coefficients and sets its thresholds, on dev corpora."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from gec_cli.corpora.pairs import read_annotated
from gec_cli.correction.edits import Edit
from gec_cli.correction.engines import Engine
from gec_cli.correction.passes import correct_sentences
from gec_cli.correction.policy import Thresholds
from gec_cli.correction.scoring import (
    NEURAL_PROPOSERS,
    Features,
    doubter_features,
    probability,
    verifier_features,
)
from gec_cli.detector.detector import Detector, thread_pool
from gec_cli.detector.folder import SHIPPED, UNVERIFIED, Manifest, ModelFolder
from gec_cli.detector.screen import Screen
from gec_cli.errors import GecError
from gec_cli.options import Options
from gec_cli.text.marking import marked
from gec_cli.text.sentences import Sentence
from gec_cli.training.fitting import Guesses, regression
from gec_cli.training.judging import DevSet, dev_set, half

_THRESHOLDS = np.arange(30, 91) / 100
_SCREEN_THRESHOLDS = np.arange(0, 51) / 100
_ENOUGH_TO_TUNE = 20
_ENOUGH_TO_SET = 10
# F0.5 is nearly level around its peak while false alarms fall fast, so this much is given up for fewer.
_PRICE_OF_QUIET = 0.002
# And this much for speed.
_PRICE_OF_SCREEN = 0.005


def tune(
    model: str,
    corpora: Sequence[str],
    hold_out: bool = False,
    screen: str | None = None,
    given: Mapping[str, float] | None = None,
    device: str = "cpu",
) -> Iterator[str]:
    """Rewrites the model's manifest, and yields lines that say how it went. `given` thresholds are kept."""
    folder = ModelFolder(model)
    manifest = folder.manifest
    given = given or {}
    manifest.thresholds.pop("verify", None)
    manifest.thresholds |= given
    if screen is not None:
        manifest.screen = screen if screen in ("", *SHIPPED) else str(Path(screen).resolve())
    small = _screen_of(folder, device) if manifest.screen else None
    engine, sets = Engine.of(folder, "hybrid", thread_pool(), device), []
    for corpus in corpora:
        annotated = read_annotated(corpus)
        sets.append(
            dev_set(corpus, half(annotated, held_out=False) if hold_out else annotated, engine, small)
        )
    if (gold_edits := sum(dev.gold_edits for dev in sets)) < _ENOUGH_TO_TUNE:
        raise GecError(f"the dev corpora hold {gold_edits} errors, and tuning needs {_ENOUGH_TO_TUNE}")
    yield from _fit_first_pass(manifest, sets, engine, given)
    if small:
        engine.screen = Screen(small, manifest.thresholds["screen"])
    yield from _fit_last_pass(manifest, sets, engine, given)
    proposals = sum(len(dev.judged) for dev in sets)
    manifest.tuning = {"corpora": [dev.name for dev in sets], "proposals": proposals, "held_out": hold_out}
    manifest.write(folder.path)


def _screen_of(folder: ModelFolder, device: str) -> Detector:
    small = folder.open_screen()
    if small.path.samefile(folder.path):
        raise GecError(f"{folder.path}: a model cannot be its own screen")
    return Detector(small, device)


def _fit_first_pass(
    manifest: Manifest, sets: list[DevSet], engine: Engine, given: Container[str]
) -> Iterator[str]:
    """What one reading of each sentence can settle. The engine is given the new coefficients too."""
    weighed = [(one.features, one.right, one.change) for dev in sets for one in dev.judged if one.features]
    neural = [
        ({name: value for name, value in features.items() if "classifier" not in name}, right)
        for features, right, change in weighed
        if change.scores.keys() & NEURAL_PROPOSERS
    ]
    if chooser := regression(neural):
        hybrid = engine.classifiers and regression([(features, right) for features, right, _ in weighed])
        manifest.chooser, manifest.hybrid_chooser = chooser, hybrid or {}
        engine.chooser = manifest.hybrid_chooser or manifest.chooser
    else:
        yield f"Only {len(neural)} proposals: the chooser is kept as it was."
    suspects = [
        (features, sentence.wrong[index])
        for dev in sets
        for sentence in dev.sentences
        for index, features in doubter_features(sentence.analysis)
    ]
    engine.doubter = manifest.doubter = regression(suspects) or manifest.doubter
    for name in (name for name in ("edit", "comma") if name not in given):
        settled = {"comma": 1.0} if name == "edit" else {"edit": manifest.thresholds["edit"]}
        yield _set_threshold(manifest, name, sets, [_edits(dev, engine.chooser, settled) for dev in sets])
    if manifest.screen and "screen" not in given:
        yield _set_screen(manifest, sets, [_edits(dev, engine.chooser, manifest.thresholds) for dev in sets])


def _fit_last_pass(
    manifest: Manifest, sets: list[DevSet], engine: Engine, given: Container[str]
) -> Iterator[str]:
    """What needs the sentences corrected in full: with every fix kept, and every faint hint reported."""
    unverified = replace(
        engine, verifier=UNVERIFIED, thresholds=manifest.thresholds | {"detect": 0, "apply": 0}
    )
    found: dict[Sentence, list[Edit]] = {}
    for dev in sets:
        found |= correct_sentences((one.analysis.sentence for one in dev.sentences), unverified, Options())
    fixes = [
        (verifier_features(edit.confidence, error), sentence.is_improved_by(edit))
        for dev in sets
        for sentence in dev.sentences
        for edit in found[sentence.analysis.sentence]
        if edit.safe and (error := dict(edit.scores).get("reread"))
    ]
    manifest.verifier = regression(fixes) or manifest.verifier
    least = manifest.thresholds["apply"] = Thresholds.of(manifest.thresholds).apply
    sure = [right for features, right in fixes if probability(features, manifest.verifier) >= least]
    yield f"apply threshold {least:.2f}; the corpora make {sum(sure)} of the {len(sure)} fixes that pass it"
    if "detect" not in given:
        yield _set_threshold(manifest, "detect", sets, [_flags(dev, found) for dev in sets])


def _set_threshold(manifest: Manifest, name: str, sets: list[DevSet], guesses: list[Guesses]) -> str:
    """By the mean F0.5 over the corpora, so a small one counts as a large one."""
    in_question = sum(int(((one.chances >= _THRESHOLDS[0]) & (one.chances < 1)).sum()) for one in guesses)
    if in_question < _ENOUGH_TO_SET:
        return f"Only {in_question} findings depend on the {name} threshold: it is kept as it was."
    table = np.array([one.scores(_THRESHOLDS) for one in guesses])
    means = table.mean(axis=0)
    best = int(np.flatnonzero(means >= means.max() - _PRICE_OF_QUIET)[-1])
    manifest.thresholds[name] = float(_THRESHOLDS[best])
    each = ", ".join(f"{dev.name} {100 * row[best]:.1f}" for dev, row in zip(sets, table, strict=True))
    return f"{name} threshold {_THRESHOLDS[best]:.2f}; F0.5, word by word: {each}"


def _set_screen(manifest: Manifest, sets: list[DevSet], edits: list[Guesses]) -> str:
    table = np.array([one.scores(manifest.thresholds["edit"], _SCREEN_THRESHOLDS) for one in edits])
    # On a corpus with few errors a handful of them moves the score, so the mean would be mostly noise.
    losses = np.median(table[:, :1] - table, axis=0)
    threshold = float(_SCREEN_THRESHOLDS[np.maximum.accumulate(losses) <= _PRICE_OF_SCREEN][-1])
    manifest.thresholds["screen"] = threshold
    each = ", ".join(
        f"{dev.name} {np.mean([one.suspicion < threshold for one in dev.sentences]):.0%}" for dev in sets
    )
    return f"screen threshold {threshold:.2f}; sentences cleared: {each}"


def _edits(dev: DevSet, chooser: Features, settled: dict[str, float]) -> Guesses:
    """Applied or offered. Where their threshold is settled, they are taken or not whatever the other's is."""
    rows = []
    for change, features, right, suspicion in dev.judged:
        chance = probability(features, chooser) if features else change.confidence
        if (name := "comma" if change.adds_comma else "edit") in settled:
            chance = float(chance >= settled[name])
        # What needs no judgement is fixed in a cleared sentence too.
        rows.append((chance, right, suspicion if features else 1.0))
    return Guesses.of(rows, dev.gold_edits)


def _flags(dev: DevSet, found: dict[Sentence, list[Edit]]) -> Guesses:
    """Each word that a finding covers. One that an edit covers is flagged at any threshold."""
    rows = []
    for sentence in dev.sentences:
        chances: dict[int, float] = {}
        row = [(token.start, token.end) for token in sentence.analysis.tokens]
        for edit in found[sentence.analysis.sentence]:
            chances |= dict.fromkeys(marked(row, edit.start, edit.end), dict(edit.scores).get("doubt", 1.0))
        rows += [(chance, sentence.wrong[index], 1.0) for index, chance in chances.items()]
    return Guesses.of(rows, dev.wrong_words)

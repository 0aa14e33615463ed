"""Fits the chooser and sets the thresholds, on dev corpora."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from gec_cli.corpora.pairs import read_annotated
from gec_cli.correction.chooser import confidence
from gec_cli.correction.engines import Engine
from gec_cli.detector.detector import Detector, thread_pool
from gec_cli.detector.folder import SHIPPED, Manifest, ModelFolder
from gec_cli.errors import GecError
from gec_cli.training.judging import DevSet, Judged, half, judge

_THRESHOLDS = np.arange(30, 91) / 100
_SCREEN_THRESHOLDS = np.arange(0, 51) / 100
# With fewer proposals than this, a new chooser would be noise, so only the thresholds move.
_ENOUGH_TO_FIT = 500
_ENOUGH_TO_TUNE = 20
# F0.5 is nearly level around its peak while false alarms fall fast, so this much is given up for fewer.
_PRICE_OF_QUIET = {"edit": 0.003, "detect": 0.008}
# And this much for speed.
_PRICE_OF_SCREEN = 0.007


def tune(
    model: str,
    corpora: Sequence[str],
    hold_out: bool = False,
    screen: str | None = None,
    gate: float | None = None,
) -> Iterator[str]:
    """Rewrites the model's manifest, and yields lines that say how it went."""
    folder = ModelFolder(model)
    manifest = folder.manifest
    if gate is not None:
        manifest.thresholds["gate"] = gate
    if screen is not None:
        manifest.screen = screen if screen in ("", *SHIPPED) else str(Path(screen).resolve())
    small = _screen_of(folder) if manifest.screen else None
    engine, sets = Engine.of(folder, "hybrid", thread_pool()), []
    for corpus in corpora:
        annotated = read_annotated(corpus)
        sets.append(judge(corpus, half(annotated, held_out=False) if hold_out else annotated, engine, small))
    yield from fit(manifest, sets, engine.classifiers is not None)
    manifest.tuning["held_out"] = hold_out
    manifest.write(folder.path)


def _screen_of(folder: ModelFolder) -> Detector:
    small = folder.open_screen()
    if small.path.samefile(folder.path):
        raise GecError(f"{folder.path}: a model cannot be its own screen")
    return Detector(small)


def fit(manifest: Manifest, sets: list[DevSet], hybrid: bool) -> Iterator[str]:
    """Each threshold gives the best mean F0.5 over the corpora, so a small one counts as a large one."""
    if (gold_edits := sum(dev.gold_edits for dev in sets)) < _ENOUGH_TO_TUNE:
        raise GecError(f"the dev corpora hold {gold_edits} errors, and tuning needs {_ENOUGH_TO_TUNE}")
    judged = [entry for dev in sets for entry in dev.judged if "heads" in entry.candidate.features]
    neural = [entry for entry in judged if entry.candidate.scores.keys() & {"heads", "speller"}]
    if len(neural) >= _ENOUGH_TO_FIT and len({entry.right for entry in neural}) == 2:
        certain = {"lexicon": manifest.chooser["lexicon"]}
        manifest.chooser = _fit_chooser(neural, with_classifiers=False) | certain
        manifest.hybrid_chooser = _fit_chooser(judged, with_classifiers=True) | certain if hybrid else {}
    else:
        yield f"Only {len(neural)} proposals: the chooser is kept as it was."
    chooser = (hybrid and manifest.hybrid_chooser) or manifest.chooser
    guesses = {"edit": [_edits(dev, chooser) for dev in sets], "detect": [_detections(dev) for dev in sets]}
    for name, of_sets in guesses.items():
        table = np.array([one.scores(_THRESHOLDS, 0) for one in of_sets])
        means = table.mean(axis=0)
        best = int(np.flatnonzero(means >= means.max() - _PRICE_OF_QUIET[name])[-1])
        manifest.thresholds[name] = float(_THRESHOLDS[best])
        each = ", ".join(f"{dev.name} {100 * row[best]:.1f}" for dev, row in zip(sets, table, strict=True))
        yield f"{name} threshold {_THRESHOLDS[best]:.2f}; F0.5 of one pass, word by word: {each}"
    if manifest.screen:
        screened = np.array(
            [
                one.scores(manifest.thresholds[name], _SCREEN_THRESHOLDS)
                for name in guesses
                for one in guesses[name]
            ]
        )
        # On a corpus with few errors a handful of them moves the score, so the mean would be mostly noise.
        losses = np.median(screened[:, :1] - screened, axis=0)
        threshold = float(_SCREEN_THRESHOLDS[np.maximum.accumulate(losses) <= _PRICE_OF_SCREEN][-1])
        manifest.thresholds["screen"] = threshold
        each = ", ".join(f"{dev.name} {100 * np.mean(dev.doubts < threshold):.0f}%" for dev in sets)
        yield f"screen threshold {threshold:.2f}; words cleared: {each}"
    manifest.tuning = {"corpora": [dev.name for dev in sets], "proposals": len(judged)}


def _fit_chooser(judged: list[Judged], with_classifiers: bool) -> dict[str, float]:
    vectorizer = DictVectorizer(sparse=False)
    features = vectorizer.fit_transform(
        {
            name: value
            for name, value in entry.candidate.features.items()
            if with_classifiers or "classifier" not in name
        }
        for entry in judged
    )
    regression = LogisticRegression(C=0.3, fit_intercept=False, max_iter=1000)
    regression.fit(features, [entry.right for entry in judged])
    return {
        name: round(float(weight), 4)
        for name, weight in zip(vectorizer.feature_names_, regression.coef_[0], strict=True)
    }


class _Guesses(NamedTuple):
    chances: np.ndarray
    right: np.ndarray
    doubts: np.ndarray
    gold: int

    def scores(self, threshold: ArrayLike, screen: ArrayLike) -> np.ndarray:
        """F0.5 for each value of whichever threshold is given as several."""
        taken = (self.chances >= np.reshape(threshold, (-1, 1))) & (
            self.doubts >= np.reshape(screen, (-1, 1))
        )
        return (
            1.25 * (taken & self.right).sum(axis=1) / np.maximum(taken.sum(axis=1) + 0.25 * self.gold, 1e-9)
        )


def _edits(dev: DevSet, coefficients: dict[str, float]) -> _Guesses:
    safe = [entry for entry in dev.judged if entry.safe]
    return _Guesses(
        np.array([confidence(entry.candidate, coefficients) for entry in safe]),
        np.array([entry.right for entry in safe], bool),
        # What needs no judgement is fixed in a cleared sentence too.
        np.array([1.0 if "lexicon" in entry.candidate.features else entry.doubt for entry in safe]),
        dev.gold_edits,
    )


def _detections(dev: DevSet) -> _Guesses:
    return _Guesses(dev.errors, dev.wrong, dev.doubts, int(dev.wrong.sum()))

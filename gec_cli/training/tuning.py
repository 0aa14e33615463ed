"""Fits the chooser and sets the thresholds, on dev corpora."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from gec_cli.corpora.m2 import read_m2
from gec_cli.corpora.pairs import Pair, pair_from_m2, read_pairs
from gec_cli.correction.chooser import Candidate, candidates, confidence
from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.engines import Engine
from gec_cli.correction.rendering import entail
from gec_cli.correction.safety import keeps_meaning
from gec_cli.detector.folder import Manifest, ModelFolder
from gec_cli.errors import GecError
from gec_cli.text.alignment import changes
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.labels import label

_THRESHOLDS = np.arange(30, 91) / 100
# With fewer proposals than this, a new chooser would be noise, so only the thresholds move.
_ENOUGH_TO_FIT = 500
_ENOUGH_TO_TUNE = 20
# F0.5 is nearly level around its peak while false alarms fall fast, so this much is given up for fewer.
_PRICE_OF_QUIET = {"edit": 0.003, "detect": 0.008}


class Judged(NamedTuple):
    candidate: Candidate
    right: bool
    safe: bool


@dataclass
class DevSet:
    name: str
    judged: list[Judged]
    gold_edits: int
    errors: np.ndarray
    """The detector's probability for each token."""
    wrong: np.ndarray


def tune(model: str, corpora: Sequence[str]) -> Iterator[str]:
    """Rewrites the model's manifest, and yields lines that say how it went."""
    folder, engine = ModelFolder(model), Engine.load("hybrid", model)
    yield from fit(
        folder.manifest, [judge(corpus, engine) for corpus in corpora], engine.classifiers is not None
    )
    folder.manifest.write(folder.path)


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
    scores = {
        "edit": np.array([_edit_scores(dev, chooser) for dev in sets]),
        "detect": np.array([_f_scores(dev.errors, dev.wrong, int(dev.wrong.sum())) for dev in sets]),
    }
    for name, table in scores.items():
        means = table.mean(axis=0)
        best = int(np.flatnonzero(means >= means.max() - _PRICE_OF_QUIET[name])[-1])
        manifest.thresholds[name] = float(_THRESHOLDS[best])
        each = ", ".join(f"{dev.name} {100 * row[best]:.1f}" for dev, row in zip(sets, table, strict=True))
        yield f"{name} threshold {_THRESHOLDS[best]:.2f}; F0.5 of one pass, word by word: {each}"
    manifest.tuning = {"corpora": [dev.name for dev in sets], "proposals": len(judged)}


def judge(corpus: str, engine: Engine) -> DevSet:
    versions = _annotations(corpus)
    readings = engine.read([Sentence(pairs[0].source) for pairs in versions])
    judged, errors, wrong, gold_edits = [], [], [], 0
    for reading, pairs in zip(readings, versions, strict=True):
        targets = [[token.text for token in tokenize(pair.target)] for pair in pairs]
        judged += [
            Judged(
                c, any(is_right(reading, c.proposal, t) for t in targets), keeps_meaning(reading, c.proposal)
            )
            for c in candidates(reading)
        ]
        gold_edits += sum(1 for _ in changes(reading.words, targets[0]))
        errors += reading.prediction.error[:-1]
        wrong += [any(entry.error for entry in row) for row in zip(*map(label, pairs), strict=True)][:-1]
    name = "/".join(Path(corpus.split(",")[0]).parts[-2:]).lstrip("/")
    return DevSet(name, judged, gold_edits, np.array(errors), np.array(wrong))


def is_right(reading: Reading, proposal: Proposal, target: list[str]) -> bool:
    """Whether all of the change is on a shortest way to the target."""
    whole = entail(reading, proposal)
    old = reading.words
    new = [*old[: whole.start], *whole.words, *old[whole.end :]]
    # With a swap as dear as a deletion and an insertion, a wrong word is no step towards the right one.
    gain = Levenshtein.distance(old, target, weights=(1, 1, 2)) - Levenshtein.distance(
        new, target, weights=(1, 1, 2)
    )
    if not proposal.words:
        gain = min(gain, 2 * (Levenshtein.distance(old, target) - Levenshtein.distance(new, target)))
    return gain >= Levenshtein.distance(old, new, weights=(1, 1, 2))


def _annotations(corpus: str) -> list[list[Pair]]:
    """Each sentence as every annotator corrected it."""
    if ".m2" not in Path(corpus).suffixes:
        return [[pair] for pair in read_pairs(corpus)]
    sentences = [sentence for sentence in read_m2(Path(corpus)) if sentence.tokens]
    return [
        [pair_from_m2(sentence, annotator) for annotator in sentence.annotators or [0]]
        for sentence in sentences
    ]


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


def _edit_scores(dev: DevSet, coefficients: dict[str, float]) -> np.ndarray:
    safe = [entry for entry in dev.judged if entry.safe]
    chances = np.array([confidence(entry.candidate, coefficients) for entry in safe])
    return _f_scores(chances, np.array([entry.right for entry in safe], bool), dev.gold_edits)


def _f_scores(chances: np.ndarray, right: np.ndarray, gold: int) -> np.ndarray:
    """F0.5 at each threshold."""
    taken = chances >= _THRESHOLDS[:, None]
    return 1.25 * (taken & right).sum(axis=1) / np.maximum(taken.sum(axis=1) + 0.25 * gold, 1e-9)

"""Chooses a classifier's threshold by cross-validation, and its caution away from the slots."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gec_cli.confusion.classifier import Classifier
from gec_cli.confusion.features import Template
from gec_cli.confusion.scorer import Scorer, best_alternatives
from gec_cli.confusion.slots import Sites
from gec_cli.evaluation.scores import f05
from gec_cli.training.confusion.examples import Examples, resample

FOLDS = 4
THRESHOLDS = np.arange(10, 100) / 100
_RUN_OF_SENTENCES = 20
_GAPS_SAMPLED = 50_000


class Tuning(NamedTuple):
    threshold: float
    f05: float


def cross_validate(
    examples: Examples,
    fit: Callable[[Examples], Scorer],
    templates: list[Template],
    error_rate: float,
    random: np.random.Generator,
) -> Tuning:
    """The mean of the folds' best thresholds, each fold resampled to `error_rate`."""
    # Neighbouring sentences share a writer and their mistakes, so they go to the same fold.
    _, ranks = np.unique(examples.sentences, return_inverse=True)
    folds = ranks // np.clip(ranks.max() // (10 * FOLDS), 1, _RUN_OF_SENTENCES) % FOLDS
    counts = []
    for fold in range(FOLDS):
        held_out = examples.take(folds == fold)
        held_out = held_out.take(resample(held_out, error_rate, random))
        counts.append(counts_by_threshold(fit(examples.take(folds != fold)), held_out, templates))
    best = round(np.mean([_middle_of_best(f05(each)) for each in counts]))
    return Tuning(float(THRESHOLDS[best]), float(f05(np.sum(counts, axis=0)[best])))


def counts_by_threshold(scorer: Scorer, examples: Examples, templates: list[Template]) -> np.ndarray:
    """True positives, false positives and false negatives, a row for each of THRESHOLDS."""
    seen = examples.take(examples.is_seen)
    words, chances = best_alternatives(scorer.chances(seen.features(templates), seen.sources), seen.sources)
    is_made = chances >= THRESHOLDS[:, None]
    hits = (is_made & (words == seen.targets)).sum(axis=1)
    return np.stack([hits, is_made.sum(axis=1) - hits, examples.is_wrong.sum() - hits], axis=1)


def odds_off_slots(classifier: Classifier, examples: Examples) -> float:
    """How many words are missing at gaps that are no slots, over how many the classifier expects there."""
    text, confusion_set = examples.text, examples.confusion_set
    sites = Sites(text, confusion_set)
    others = np.setdiff1d(sites.gaps, classifier.slots.among(sites.gaps, text, confusion_set))
    if not len(others):
        return 1.0
    sample = others[:: 1 + len(others) // _GAPS_SAMPLED]
    expected = len(others) * (1 - classifier.chances(text, *sites.at(sample))[:, confusion_set.empty].mean())
    return float(f"{min((1 + (~examples.is_seen).sum()) / (1 + expected), 1):.3g}")


def _middle_of_best(scores: np.ndarray) -> float:
    return float(np.median(np.flatnonzero(scores == scores.max())))

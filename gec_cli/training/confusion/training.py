"""Trains the classifier of one confusion set, from slots to threshold."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gec_cli.confusion.classifier import Classifier
from gec_cli.confusion.features import templates
from gec_cli.confusion.layers import Text
from gec_cli.confusion.scorer import Scorer
from gec_cli.confusion.sets import ConfusionSet
from gec_cli.confusion.slots import Slots
from gec_cli.errors import GecError
from gec_cli.training.confusion.contexts import learn_slots
from gec_cli.training.confusion.examples import (
    Examples,
    confusion_rates,
    find_examples,
    inject_errors,
    resample,
    thin_out,
)
from gec_cli.training.confusion.learners import Learners
from gec_cli.training.confusion.settings import Settings
from gec_cli.training.confusion.stages import fit_learners, fit_native
from gec_cli.training.confusion.thresholds import cross_validate, odds_off_slots

_FEWEST_ERRORS = 20
_USUAL_ERROR_RATE = 0.05


@dataclass(frozen=True)
class Corpora:
    """Any of them may be empty."""

    learners: Learners
    native: Text
    dev: Learners


def train_set(
    confusion_set: ConfusionSet, corpora: Corpora, settings: Settings
) -> tuple[Classifier, dict[str, Any]]:
    """The classifier, and figures on its training."""
    random = np.random.default_rng(settings.seed)
    if (limit := confusion_set.max_features) and limit < settings.max_features:
        settings = replace(settings, max_features=limit)
    context_text = corpora.native if len(corpora.native.starts) else corpora.learners.text
    slots = learn_slots(context_text, confusion_set, settings)
    real = find_examples(corpora.learners, confusion_set, slots)
    injected = native_examples(corpora.native, real, slots, random)
    dev = find_examples(corpora.dev, confusion_set, slots)
    if _has_enough_errors(real):
        examples, error_rate = real, dev.error_rate or real.error_rate
        native = fit_native(thin_out(injected, random), settings) if len(injected) else None
    elif _has_enough_errors(injected):
        examples, error_rate, native = injected, dev.error_rate or real.error_rate or _USUAL_ERROR_RATE, None
    else:
        raise GecError(
            f"{confusion_set.name}: too little to learn from: {real.is_wrong.sum()} errors by learners and "
            f"{injected.is_wrong.sum()} put into native text, where either must reach {_FEWEST_ERRORS}"
        )

    def fit(some: Examples) -> Scorer:
        if some.error_rate < confusion_set.error_rate:
            some = some.take(resample(some, confusion_set.error_rate, random))
        return fit_learners(some.take(some.is_seen), native, settings)

    tuning = cross_validate(examples, fit, templates(settings.features), error_rate, random)
    scorer = fit(examples)
    figures = {
        "learner errors": int(real.is_wrong.sum()),
        "injected errors": int(injected.is_wrong.sum()),
        "slot contexts": len(slots.contexts),
        "features": len(scorer.native.keys) + len(scorer.learners.keys),
        "tuning error rate": round(error_rate, 4),
        "cross-validated F0.5": round(tuning.f05, 4),
    }
    classifier = Classifier(confusion_set, settings.features, slots, scorer, tuning.threshold)
    return replace(classifier, odds_off_slots=odds_off_slots(classifier, examples)), figures


def native_examples(text: Text, real: Examples, slots: Slots, random: np.random.Generator) -> Examples:
    """Correct text, with errors injected at the rates of the `real` ones."""
    correct = find_examples(Learners(text, []), real.confusion_set, slots)
    return inject_errors(correct, confusion_rates(real), slots, random) if correct.has_word.any() else correct


def _has_enough_errors(examples: Examples) -> bool:
    return len(np.unique(examples.sentences[examples.is_wrong & examples.is_seen])) >= _FEWEST_ERRORS

"""The two fits of a classifier: on native text with injected errors, then on learners' real ones."""

import numpy as np
from scipy.sparse import csr_matrix, hstack

from gec_cli.confusion.features import Template, templates
from gec_cli.confusion.linear import Linear
from gec_cli.confusion.scorer import Scorer, opinion
from gec_cli.training.confusion import solver
from gec_cli.training.confusion.examples import Examples
from gec_cli.training.confusion.progress import report
from gec_cli.training.confusion.settings import Settings

_NATIVE_SHARE_OF_FEATURES = 0.9
_NEVER = -20.0


def fit_native(examples: Examples, settings: Settings) -> Linear:
    # Injected errors do not depend on their context, so n-grams that hold the source would learn noise.
    chosen = [each for each in templates(settings.features) if not (each.has_source and each.context)]
    matrix, keys, counts = _design(examples, chosen, settings)
    report(f"{examples.confusion_set.name}: {len(examples):,} native examples with {len(keys):,} features")
    weights = _fit(matrix, examples, keys, settings.native_cost, solver.DUAL)
    return _pruned(keys, weights, counts, round(settings.max_features * _NATIVE_SHARE_OF_FEATURES))


def fit_learners(examples: Examples, native: Linear | None, settings: Settings) -> Scorer:
    """Fitted apart from the native model, so that millions of injected errors cannot drown the real ones."""
    everything, words = templates(settings.features), len(examples.confusion_set.words)
    if native is None:
        matrix, keys, counts = _design(examples, everything, settings)
        weights = _fit(matrix, examples, keys, settings.learner_cost, solver.PRIMAL)
        learners = _pruned(keys, weights, counts, settings.max_features)
        return Scorer(Linear.of(keys[:0], weights[:0]), learners, np.zeros((2 * words, words), np.float32))
    chosen = [each for each in everything if each.has_source or not each.context]
    matrix, keys, counts = _design(examples, chosen, settings)
    dense = csr_matrix(opinion(native, examples.features(everything), examples.sources))
    weights = _fit(
        hstack([matrix, dense], format="csr"), examples, keys, settings.learner_cost, solver.PRIMAL
    )
    own, mixing = np.split(weights, [len(keys)])
    return Scorer(native, _pruned(keys, own, counts, settings.max_features - len(native.keys)), mixing)


def _design(
    examples: Examples, chosen: list[Template], settings: Settings
) -> tuple[csr_matrix, np.ndarray, np.ndarray]:
    features = examples.features(chosen)
    keys, counts = solver.vocabulary(features, min(settings.min_count, len(examples)))
    return solver.binary_matrix(features, keys), keys, counts


def _fit(matrix: csr_matrix, examples: Examples, keys: np.ndarray, cost: float, method: str) -> np.ndarray:
    words = len(examples.confusion_set.words)
    weights = solver.fit(matrix, examples.targets, words, cost, method)
    # A word that is never right in the data would otherwise score zero, which means even odds.
    (bias,) = np.searchsorted(keys, examples.take(slice(1)).features([Template(())])[0])
    weights[bias, np.bincount(examples.targets, minlength=words) == 0] = _NEVER
    return weights


def _pruned(keys: np.ndarray, weights: np.ndarray, counts: np.ndarray, limit: int) -> Linear:
    """Keeps the features that move the scores most, most often."""
    usefulness = np.square(weights).sum(axis=1) * counts
    kept = np.sort(np.argsort(-usefulness, kind="stable")[:limit])
    return Linear.of(keys[kept], weights[kept])

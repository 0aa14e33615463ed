"""The two fits of a classifier: on native text with injected errors, then on learners' real ones."""

import numpy as np
from scipy.sparse import csr_matrix, hstack

from gec_cli.confusion.features import Template, templates
from gec_cli.confusion.linear import Linear
from gec_cli.training.confusion import solver
from gec_cli.training.confusion.examples import Examples
from gec_cli.training.confusion.settings import Settings

_NATIVE_SHARE_OF_FEATURES = 0.85
_NEVER = -20.0


def fit_native(examples: Examples, settings: Settings) -> Linear:
    # Injected errors do not depend on their context, so n-grams that hold the source would learn noise.
    chosen = [each for each in templates(settings.features) if not (each.has_source and each.context)]
    matrix, keys, counts = _design(examples, chosen, settings)
    weights = _fit(matrix, examples, keys, settings.native_cost, solver.DUAL)
    kept = solver.most_useful(weights, counts, round(settings.max_features * _NATIVE_SHARE_OF_FEATURES))
    return Linear.of(keys[kept], weights[kept])


def fit_learners(examples: Examples, native: Linear | None, settings: Settings) -> Linear:
    """The native model's scores are features here, so its many injected errors cannot drown real ones."""
    chosen = templates(settings.features)
    matrix, keys, counts = _design(examples, chosen, settings)
    if native:
        matrix = hstack([matrix, csr_matrix(native.scores(examples.features(chosen)))], format="csr")
    weights = _fit(matrix, examples, keys, settings.learner_cost, solver.PRIMAL)
    own, mixing = np.split(weights, [len(keys)])
    if not native:
        kept = solver.most_useful(own, counts, settings.max_features)
        return Linear.of(keys[kept], own[kept])
    # Both stages are linear, so they multiply out into one table of weights.
    new = np.flatnonzero(~np.isin(keys, native.keys))
    is_kept = np.ones(len(keys), bool)
    is_kept[new] = False
    is_kept[new[solver.most_useful(own[new], counts[new], settings.max_features - len(native.keys))]] = True
    all_keys = np.union1d(native.keys, keys[is_kept])
    merged = np.zeros((len(all_keys), own.shape[1]), np.float32)
    merged[np.searchsorted(all_keys, native.keys)] = native.weights() @ mixing
    merged[np.searchsorted(all_keys, keys[is_kept])] += own[is_kept]
    return Linear.of(all_keys, merged)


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

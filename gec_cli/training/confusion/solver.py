"""L2-regularised logistic regression by LIBLINEAR, on sparse matrices."""

import numpy as np
from liblinear import liblinearutil
from scipy.sparse import csr_matrix

from gec_cli.confusion.keys import ABSENT, find, frequent

PRIMAL, DUAL = "-s 0 -e 0.02", "-s 7 -e 6"
"""One model, two ways. The dual is quicker on millions of binary features, the primal on dense ones."""

_COLUMNS_AT_ONCE = 200_000


def vocabulary(features: np.ndarray, min_count: int) -> tuple[np.ndarray, np.ndarray]:
    """The sorted keys of the features that occur often enough, and their counts."""
    keys, counts = map(np.concatenate, zip(*(frequent(row, min_count) for row in features), strict=True))
    keys, first = np.unique(keys, return_index=True)
    return keys, counts[first]


def binary_matrix(features: np.ndarray, keys: np.ndarray) -> csr_matrix:
    """A row for each example, a column for each key."""
    columns, lengths = [], [np.zeros(1, np.int64)]
    for start in range(0, features.shape[1], _COLUMNS_AT_ONCE):
        found = find(keys, features[:, start : start + _COLUMNS_AT_ONCE].T)
        columns.append(found[found != ABSENT])
        lengths.append((found != ABSENT).sum(axis=1))
    indices, ends = np.concatenate(columns), np.cumsum(np.concatenate(lengths))
    return csr_matrix((np.ones(len(indices), np.float32), indices, ends), shape=(len(ends) - 1, len(keys)))


def fit(matrix: csr_matrix, targets: np.ndarray, words: int, cost: float, method: str) -> np.ndarray:
    """Weights: a row for each column of the matrix, a column for each word. Absent words get zeros."""
    model = liblinearutil.train(targets.astype(np.float64), matrix, f"{method} -c {cost} -q")
    labels = model.get_labels()
    shape = (model.get_nr_feature(), 1 if len(labels) == 2 else len(labels))
    found = np.ctypeslib.as_array(model.w, shape)
    weights = np.zeros((matrix.shape[1], words), np.float32)
    # Two classes share one column, which speaks for the first.
    weights[: len(found), labels] = found * [1, -1] if len(labels) == 2 else found
    return weights

import numpy as np
import pytest

from gec_cli.evaluation.scores import f_score, f_scores


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([[2, 1, 0], [1, 0, 3]], (3 / 4, 1 / 2, 15 / 22)),
        ([[0, 0, 0]], (1, 1, 1)),
        ([[0, 0, 2]], (1, 0, 0)),
        ([[0, 2, 0]], (0, 1, 0)),
    ],
)
def test_precision_recall_and_f05(counts, expected):
    score = f_score(np.array(counts), samples=0)
    assert (score.precision, score.recall, score.f05) == pytest.approx(expected)
    assert score.interval is None


def test_the_interval_of_a_coin_toss_is_the_binomial_one():
    counts = np.array([[1, 0, 0], [0, 1, 1]] * 200)
    margin = 1.96 * 0.5 / 400**0.5
    assert f_score(counts).interval == pytest.approx((0.5 - margin, 0.5 + margin), abs=0.006)


def test_the_seed_fixes_the_interval():
    counts = np.random.default_rng(0).integers(4, size=(50, 3))
    assert f_score(counts, seed=1) == f_score(counts, seed=1) != f_score(counts, seed=2)


def test_groups_are_scored_as_they_would_be_alone():
    counts = np.random.default_rng(0).integers(4, size=(50, 2, 3))
    assert f_scores(counts) == [f_score(counts[:, 0]), f_score(counts[:, 1])]

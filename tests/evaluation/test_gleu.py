import math

import pytest

from gec_cli.evaluation.gleu import gleu_counts, gleu_score
from gec_cli.evaluation.inputs import read_tokens

SOURCE = "a b c d e f".split()
REFERENCE = "a b c d e x".split()


def score(hypothesis):
    return gleu_score(gleu_counts([SOURCE], [[REFERENCE]], [hypothesis.split()]), samples=0).gleu


def test_an_error_left_in_costs_more_than_a_wrong_fix():
    assert score("a b c d e x") == 1
    assert score("a b c d e y") == pytest.approx((5 / 6 * 4 / 5 * 3 / 4 * 2 / 3) ** 0.25)
    assert score("a b c d e f") == pytest.approx((4 / 6 * 3 / 5 * 2 / 4 * 1 / 3) ** 0.25)


def test_short_output_is_penalised():
    assert score("a b c d") == pytest.approx(math.exp(1 - 6 / 4))
    assert score("a b") == score("") == 0


def test_counts_are_averaged_over_references():
    counts = gleu_counts([SOURCE], [[REFERENCE], [SOURCE]], [SOURCE])
    assert counts.tolist() == [[6, 6, 5, 4, 3, 2, 6, 5, 4, 3]]


def test_published_score_of_unchanged_jfleg(data):
    sources = read_tokens(data / "jfleg/test.src")
    references = [read_tokens(data / f"jfleg/test.ref{number}") for number in range(4)]
    result = gleu_score(gleu_counts(sources, references, sources))
    assert round(100 * result.gleu, 1) == 40.5
    assert result.interval[0] < result.gleu < result.interval[1]

import random
from functools import cache

import pytest

from gec_cli.corpora.m2 import M2Edit, M2Sentence
from gec_cli.errors import GecError
from gec_cli.evaluation.inputs import read_gold, read_tokens
from gec_cli.evaluation.lattice import build_lattice
from gec_cli.evaluation.maxmatch import maxmatch_counts
from gec_cli.evaluation.scores import f_score


def edit(start, end, *corrections, kind="R:OTHER"):
    return M2Edit(start, end, kind, corrections)


def sentence(source, *annotators):
    return M2Sentence(source.split(), dict(enumerate(annotators)))


CASES = {
    "nothing to do": ("a b", [], "a b", [0, 0, 0]),
    "missed": ("a b", [edit(0, 1, "x")], "a b", [0, 0, 1]),
    "wrong fix": ("a b", [edit(0, 1, "x")], "y b", [0, 1, 1]),
    "case counts": ("a b", [], "A b", [0, 1, 0]),
    "either alternative": ("a b", [edit(0, 1, "x", "y")], "y b", [1, 0, 0]),
    "insertion read as the gold phrase": ("on cat", [edit(1, 2, "a cat")], "on a cat", [1, 0, 0]),
    "substitution read as two edits": ("a b", [edit(0, 1, ""), edit(1, 1, "x")], "x b", [2, 0, 0]),
    "either twin can be deleted": ("a a b", [edit(1, 2, "")], "a b", [1, 0, 0]),
    "false edits merge over two tokens": ("a b c d", [], "x b c y", [0, 1, 0]),
    "but not over three": ("a b c d e", [], "x b c d y", [0, 2, 0]),
    "nor over a match": ("a b c", [edit(1, 2, "y")], "x y z", [1, 2, 0]),
    "gold holds two unchanged tokens": ("a b c d", [edit(0, 4, "x b c y")], "x b c y", [1, 0, 0]),
    "but not three": ("a b c d e", [edit(0, 5, "x b c d y")], "x b c d y", [0, 2, 1]),
    "an insertion matches once": ("a b", [edit(1, 1, "x")], "a x x b", [1, 1, 0]),
    "two insertions in one gap": ("a b", [edit(1, 1, "x"), edit(1, 1, "y")], "a x y b", [2, 0, 0]),
    "UNK is not missed": ("a b", [edit(0, 1, "a", kind="UNK")], "a b", [0, 0, 0]),
    "UNK excuses no change": ("a b", [edit(0, 1, "a", kind="UNK")], "x b", [0, 1, 0]),
    "empty hypothesis": ("a b", [edit(0, 1, "")], "", [1, 1, 0]),
    "empty source": ("", [], "a", [0, 1, 0]),
    "long and wholly rewritten": ("a " * 150, [edit(70, 71, "b")], "b " * 150, [1, 2, 0]),
}


@pytest.mark.parametrize(("source", "gold", "hypothesis", "expected"), CASES.values(), ids=CASES)
def test_counts(source, gold, hypothesis, expected):
    assert maxmatch_counts([sentence(source, gold)], [hypothesis.split()]).tolist() == [expected]


def test_the_annotator_depends_on_the_score_so_far():
    # One annotator gives (0, 1, 0); the other (1, 0, 9), which helps a poor score and harms a good one.
    disputed = sentence("a " * 10, [], [edit(index, index + 1, "x") for index in range(10)])
    answer = ["x"] + ["a"] * 9
    easy = sentence("a", [edit(0, 1, "x")])
    assert maxmatch_counts([disputed], [answer])[-1].tolist() == [1, 0, 9]
    assert maxmatch_counts([easy] * 9 + [disputed], [["x"]] * 9 + [answer])[-1].tolist() == [0, 1, 0]


def test_a_fixed_annotator():
    gold = [sentence("a", [edit(0, 1, "x")], [edit(0, 1, "y")])]
    counts = [maxmatch_counts(gold, [["y"]], annotator).tolist() for annotator in (None, 0, 1, 2)]
    assert counts == [[[1, 0, 0]], [[0, 1, 1]], [[1, 0, 0]], [[0, 1, 0]]]


def test_bad_arguments():
    with pytest.raises(GecError, match="2 hypotheses, 1 in the gold"):
        maxmatch_counts([sentence("a")], [["a"], ["b"]])
    with pytest.raises(GecError, match="no sentences"):
        maxmatch_counts([], [])
    with pytest.raises(TypeError, match="tokens"):
        maxmatch_counts([sentence("a")], ["a"])


def counts_by_exhaustive_search(source, hypothesis, gold):
    """The paper's formulation: an arc for every run of steps that could be one edit."""
    lattice = build_lattice(source, hypothesis)

    def arcs(node, length=0, unchanged=0):
        for after, kept in lattice[node].items():
            if unchanged + kept <= 2:
                yield after, length + 1
                yield from arcs(after, length + 1, unchanged + kept)

    @cache
    def cheapest(node, unused):
        costs = []
        for after, length in set(arcs(node)):
            old, new = source[node[0] : after[0]], hypothesis[node[1] : after[1]]
            made = edit(node[0], after[0], " ".join(new))
            is_match = old != new and made in unused
            matched, steps, false = cheapest(after, unused - {made} if is_match else unused)
            costs.append(
                (matched - 1, steps, false) if is_match else (matched, steps + length, false + (old != new))
            )
        return min(costs, default=(0, 0, 0))

    matched, _, false = cheapest((0, 0), frozenset(gold))
    return [-matched, false, len(gold) + matched]


def test_agrees_with_exhaustive_search():
    chance = random.Random(0)
    for _ in range(500):
        source, hypothesis = (chance.choices("abc", k=chance.randint(0, 7)) for _ in range(2))
        gold = [
            edit(start, min(start + chance.randint(0, 2), len(source)), chance.choice(["", "a", "b", "a c"]))
            for start in range(0, len(source) + 1, 2)
        ]
        counts = maxmatch_counts([M2Sentence(source, {0: gold})], [hypothesis])
        assert counts.tolist() == [counts_by_exhaustive_search(source, hypothesis, gold)]


@pytest.mark.parametrize(
    ("system", "published", "decimals"),
    [("CAMB", 37.33, 2), ("CUUI", 36.79, 2), ("AMU", 35.01, 2), ("GECToR-2024", 66.0, 1)],
)
def test_published_conll_2014_scores(data, system, published, decimals):
    hypotheses = read_tokens(data / f"conll/systems/{system}.txt")
    counts = maxmatch_counts(read_gold(data / "conll/test2014.m2"), hypotheses)
    assert round(100 * f_score(counts, samples=0).f05, decimals) == published

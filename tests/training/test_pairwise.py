"""The pairwise method on cases worked out by hand."""

import math
from random import Random

import pytest
import torch
from tiny_networks import write_encoder

from gec_cli.corpora.pairs import Mark, Pair
from gec_cli.training.detector.batches import Collator, aligned_words
from gec_cli.training.detector.loop import rate_factor
from gec_cli.training.detector.losses import total_loss
from gec_cli.training.detector.recipe import Recipe, Source
from gec_cli.training.detector.sampling import make_batches, sample, share_of
from gec_cli.training.detector.start import from_pretrained
from gec_cli.training.detector.twins import partly_mended

RIGHT = Pair("He goes to the dock", "He goes to the dock")
WRONG = Pair("He go to dock", RIGHT.target)
LONER = Pair("It ran", "It ran")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return from_pretrained(str(write_encoder(tmp_path_factory.mktemp("encoder"))), ["<unlisted>", "the"])


def cluster(name, size):
    return [Pair(name, name), *(Pair(f"{name}{n}", name) for n in range(1, size))]


def names(groups):
    return ["".join(pair.target for pair in group) for group in groups]


def test_a_cluster_is_used_up_in_twos_and_an_odd_one_goes_alone():
    clusters = [cluster("a", 1), cluster("b", 2), cluster("c", 5)]
    assert names(sample(Source("x"), clusters, True, Random(0))) == ["a", "bb", "cc", "cc", "c"]
    assert names(sample(Source("x", right=0), clusters, True, Random(0))) == ["b", "cc", "cc"]
    assert names(sample(Source("x"), clusters, False, Random(0))) == list("abbccccc")


def test_a_twin_has_at_least_one_error_mended():
    groups = list(sample(Source("x", twins=1), [[LONER], *[[WRONG]] * 30], True, Random(0)))
    assert groups[0] == (LONER,)
    assert all(len(group) == 2 and WRONG in group for group in groups[1:])
    twins = {pair.source for group in groups[1:] for pair in group} - {WRONG.source}
    assert twins == {"He goes to dock", "He go to the dock", RIGHT.source}


def test_a_twin_keeps_the_marks_of_the_errors_that_are_left():
    pair = Pair("He go to blarg", "He goes to blarg", (Mark(3, 5, "VERB"), Mark(9, 14, "UNK")))
    assert partly_mended(pair, Random(0)) == Pair(pair.target, pair.target, (Mark(11, 16, "UNK"),))


def test_any_two_of_a_cluster_may_meet_in_either_order():
    random = Random(0)
    met = {next(sample(Source("x"), [cluster("a", 3)], True, random)) for _ in range(100)}
    assert len(met) == 3 * 2


def test_a_batch_is_half_samples_and_half_their_partners():
    # A budget of 40 holds four sentences of 10, so five pairs make batches of two, two and one.
    groups = [tuple(cluster(name, 2)) for name in "abcde"]
    batches = make_batches(groups, lambda pair: 10, 40, Random(0))
    assert sorted(map(len, batches)) == [1, 2, 2]
    assert sorted(name for batch in batches for name in names(batch)) == ["aa", "bb", "cc", "dd", "ee"]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("we sail at dawn", "we sail at dawn", [(0, 0), (1, 1), (2, 2), (3, 3)]),
        ("we will sail at dawn", "we sail at dawn", [(0, 0), (2, 1), (3, 2), (4, 3)]),
        ("we sail at dawn", "then we sails at dawn", [(0, 1), (1, 2), (2, 3), (3, 4)]),
        ("we sail alot now", "we sail a lot now", [(0, 0), (1, 1), (3, 4)]),
    ],
)
def test_only_words_with_one_counterpart_are_aligned(first, second, expected):
    assert aligned_words(first.split(), second.split()) == expected


def test_twins_are_rows_of_the_batch(tiny):
    # Rows, with one for each sentence's end:  It ran $ | He go to dock $ | He goes to the dock $
    #                                          0  1   2   3  4  5  6    7   8  9    10 11  12   13
    batch = Collator(tiny.subwords, tiny.vocabulary)([(LONER,), (WRONG, RIGHT)])
    assert batch.twins.tolist() == [[3, 8], [4, 9], [5, 10], [6, 12]]
    assert batch.error.nonzero().flatten().tolist() == [4, 6]


@torch.no_grad()
def test_the_two_losses_are_weighed_as_in_the_paper(tiny):
    # With states of zero, every word is wrong with chance 1/2, and the four classes have these chances.
    tiny.network.tagger.bias[0] = 0
    tiny.network.pair.bias.copy_(torch.tensor([0.4, 0.3, 0.2, 0.1]).log())
    states, binary = torch.zeros(11, 16), 11 * math.log(2)
    for group, one_wrong in (((WRONG, RIGHT), 0.2), ((RIGHT, WRONG), 0.3)):
        batch = Collator(tiny.subwords, tiny.vocabulary)([group])
        pair = -2 * math.log(0.4) - 2 * math.log(one_wrong)
        early, plain = (float(total_loss(tiny.network, states, batch, share)) for share in (0.8, 0))
        assert early - plain == pytest.approx(0.2 * binary + 0.8 * pair - binary, abs=1e-4)


def test_the_rates_rise_stay_and_fall():
    recipe = Recipe(warmup=0.2, decay=0.4)
    factors = [rate_factor(recipe, at) for at in (0, 0.1, 0.2, 0.6, 0.9, 1)]
    assert factors == pytest.approx([0, 0.5, 1, 1, 0.25, 0])


def test_processes_share_a_batch_and_keep_its_pairs_whole():
    a, b, c = (tuple(cluster(name, 2)) for name in "abc")
    assert [share_of([a, b, c], n, 2) for n in (0, 1)] == [([a, c], 2), ([b], 2)]
    assert [share_of([a], n, 2) for n in (0, 1)] == [([a], 2), ([a], 0)]
    assert [share_of([a, a[:1], b, b[:1]], n, 2)[0] for n in (0, 1)] == [[a, a[:1]], [b, b[:1]]]

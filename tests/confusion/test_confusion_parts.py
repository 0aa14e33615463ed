import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from liblinear import liblinearutil

from gec_cli.confusion.features import extract, templates
from gec_cli.confusion.keys import ABSENT, find
from gec_cli.confusion.layers import PHRASES, Annotator
from gec_cli.confusion.linear import Linear, probabilities
from gec_cli.confusion.sets import read_set
from gec_cli.confusion.slots import Sites, Slots
from gec_cli.confusion.syntax import labellers
from gec_cli.confusion.word_classes import WordClasses
from gec_cli.corpora.pairs import Pair
from gec_cli.training.confusion import solver
from gec_cli.training.confusion.contexts import learn_slots
from gec_cli.training.confusion.examples import confusion_rates, find_examples, inject_errors, resample
from gec_cli.training.confusion.learners import Learners
from gec_cli.training.confusion.settings import Settings

ARTICLES = read_set("articles")
KEYS = st.lists(st.integers(0, 9) | st.integers(0, 2**32 - 1))


def text_of(*sentences, annotator=None):
    return (annotator or Annotator()).annotate([sentence.split() for sentence in sentences])


def flagged(slots, text):
    return (slots.among(Sites(text, ARTICLES).gaps, text, ARTICLES) - text.starts[0]).tolist()


def examples_of(pairs, slots="all"):
    return find_examples(Learners.of([Pair(*pair) for pair in pairs], Annotator()), ARTICLES, Slots(slots))


@given(KEYS, KEYS)
def test_find_agrees_with_a_list(table, keys):
    table = sorted(set(table))
    expected = [table.index(key) if key in table else ABSENT for key in keys]
    assert find(np.array(table, np.uint32), np.array(keys, np.uint32)).tolist() == expected


@pytest.mark.parametrize("labels", [(0, 1), (1, 0), (2, 0, 3, 1)])
@pytest.mark.parametrize("method", [solver.PRIMAL, "-s 7 -e 0.0001"])
def test_numpy_scores_as_liblinear_does(labels, method):
    random = np.random.default_rng(0)
    targets = np.array([*labels, *random.choice(labels, 300)])
    features = np.stack([100 * row + targets + random.integers(4, size=len(targets)) for row in range(5)])
    keys, _ = solver.vocabulary(features.astype(np.uint32), 1)
    matrix = solver.binary_matrix(features, keys)
    model = liblinearutil.train(targets.astype(float), matrix, f"{method} -c 1 -q")
    expected = np.array(liblinearutil.predict([], matrix, model, "-b 1 -q")[2])
    weights = solver.fit(matrix, targets, len(labels), 1, method)
    assert probabilities(matrix @ weights)[:, model.get_labels()] == pytest.approx(expected, abs=1e-4)
    rounded = probabilities(Linear.of(keys, weights).scores(features))
    assert rounded[:, model.get_labels()] == pytest.approx(expected, abs=0.01)


def test_ngrams_include_or_touch_the_place_and_are_at_most_four_long():
    for context, has_source in templates(["tokens"])[1:]:
        offsets = [offset for _, offset in context]
        left, right = min(*offsets, 0), max(*offsets, 0)
        assert offsets == [offset for offset in range(left, right + 1) if offset]
        assert len(offsets) + bool(has_source or (left and right)) <= 4
    assert len(templates(["tokens"])) == 1 + 8 + 3 + 9
    assert all(len({layer for layer, _ in each.context}) == 2 for each in templates(["mix-awc"])[1:])


def test_a_gap_and_a_word_share_their_context_whatever_the_case_and_the_numbers():
    text = text_of("In 1999 she won the cup", "in 20 She won cup")
    sites = Sites(text, ARTICLES)
    chosen = templates(["source", "tokens"])
    word, gap = extract(chosen, text, *sites.at(text.starts + 4)).T
    assert (word != gap).tolist() == [each.has_source for each in chosen]


def test_slots_need_their_count():
    native = text_of("we saw a red car there", "we saw the red car there", "he has a new job now")
    slots = learn_slots(native, ARTICLES, Settings(slots="tokens", slot_count=2, slot_share=0))
    assert flagged(slots, text_of("I saw red car there")) == [2]
    assert flagged(slots, text_of("I saw red car here")) == []
    assert flagged(slots, text_of("he has new job now")) == []


def test_slots_carry_over_to_words_of_the_same_class_between_the_same_neighbours():
    annotator = Annotator(WordClasses.of({"saw": 0, "met": 0, "cat": 1, "dog": 1, "we": 2}))
    native = text_of("we saw a cat", "we saw the cat", "we saw cat", annotator=annotator)
    text = text_of("we met dog we", annotator=annotator)
    assert flagged(learn_slots(native, ARTICLES, Settings(slot_share=0.6)), text) == [2]
    assert flagged(learn_slots(native, ARTICLES, Settings(slot_share=0.7)), text) == []


def test_the_baseline_slots():
    assert flagged(Slots("all"), text_of("She gave the dog water .")) == [0, 1, 4, 5]
    pytest.importorskip("en_core_web_sm")
    text = text_of("She walked slowly to big house .", annotator=Annotator(None, labellers([PHRASES], None)))
    assert flagged(Slots("np"), text) == [4]
    assert flagged(Slots("np-verb-prep"), text) == [2, 4]


def test_only_corrections_within_the_set_are_errors():
    examples = examples_of(
        [
            ("The life is long story.", "Life is a long story."),
            ("I lost the key.", "I lost my key."),
            ("We went park.", "We went to the park."),
        ],
        slots="none",
    )
    wrong = examples.take(examples.is_wrong)
    words = np.array(ARTICLES.words)
    assert (words[wrong.sources].tolist(), words[wrong.targets].tolist()) == (["the", ""], ["", "a"])
    assert wrong.is_seen.tolist() == [True, False]


@pytest.mark.parametrize("rate", [0.05, 0.3])
def test_resampling_drops_whole_sentences_of_one_kind(rate):
    examples = examples_of([("I see a sun.", "I see the sun.")] * 100 + [("I see the sun.",) * 2] * 900)
    kept = examples.take(resample(examples, rate, np.random.default_rng(0)))
    assert kept.error_rate == pytest.approx(rate, abs=0.005)
    assert kept.is_wrong.sum() == 100 if rate > 0.1 else (kept.has_word & ~kept.is_wrong).sum() == 900


def test_injected_errors_are_the_learners_kind_at_the_sets_rate():
    rates = confusion_rates(examples_of([("I see a sun.", "I see the sun.")] * 50 + [("the sun",) * 2] * 500))
    correct = examples_of([("the sun",) * 2] * 3000)
    injected = inject_errors(correct, rates, Slots("all"), np.random.default_rng(0))
    assert injected.error_rate == pytest.approx(ARTICLES.error_rate, abs=0.03)
    assert np.mean(injected.sources[injected.is_wrong] == ARTICLES.words.index("a")) > 0.9

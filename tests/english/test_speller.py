from random import Random

import pytest

from gec_cli.english.speller import Context, respellings
from gec_cli.english.words import is_word


def best(phrase):
    before, word, after = phrase.split()
    return respellings(word, Context(before, after))[0]


@pytest.mark.parametrize(
    ("phrase", "meant"),
    [
        ("the paramater is", "parameter"),
        ("largest eigenvlaue of", "eigenvalue"),
        ("a fotograph of", "photograph"),
        ("a wondreful day", "wonderful"),
        ("the appliaction's name", "application's"),
        ("for generatingthe list", "generating the"),
        ("values sothe range", "so the"),
        ("will fnd a", "find"),
    ],
)
def test_the_likeliest_spelling(phrase, meant):
    assert best(phrase).text == meant


@pytest.mark.parametrize("word", ["unshardable", "pyparsing", "deduplicator", "Ranta", "subcubic", "kubelet"])
def test_a_coinage_or_a_name_is_likelier_right_than_not(word):
    assert sum(chance for _, chance in respellings(word, Context("the", "is"))) < 0.5


def test_the_word_before_bears_on_the_choice():
    after_trust, after_will = (dict(respellings("fnd", Context(word)))["fund"] for word in ("trust", "will"))
    assert after_trust > 3 * after_will


def test_the_detector_raises_the_chance_and_chooses_among_near_words():
    alone, doubted = (respellings("wxlk", Context(), error)[0].chance for error in (0.0, 0.99))
    assert doubted > alone
    for word in ("bake", "bike"):
        assert respellings("bke", Context(), 0.9, {word: 0.95})[0].text == word


def test_most_slips_in_long_words_are_undone():
    random, fixed = Random(0), []
    for word in "government temperature understand particular experiment following necessary".split() * 15:
        cut = random.randrange(1, len(word) - 1)
        head, tail = word[:cut], word[cut:]
        slip = random.choice([head + tail[1:], head + tail[1] + tail[0] + tail[2:], head + tail[0] + tail])
        if not is_word(slip):
            fixed.append(respellings(slip, Context())[0].text == word)
    assert sum(fixed) > 0.9 * len(fixed)


def test_chances_are_probabilities_for_any_letters():
    random = Random(0)
    for _ in range(200):
        word = "".join(random.choices("aeistnéÜ'", k=random.randint(1, 30))).strip("'") or "x"
        chances = [chance for _, chance in respellings(word, Context(), random.random())]
        assert all(chance >= 0 for chance in chances) and sum(chances) <= 1 + 1e-9

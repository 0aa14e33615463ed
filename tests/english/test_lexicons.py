import pytest

from gec_cli.english.files import lexicon_rows
from gec_cli.english.inflections import inflect
from gec_cli.english.sounds import indefinite_article
from gec_cli.english.spelling import differ_by_dialect, listed_misspellings, near_spellings, surprise
from gec_cli.english.words import confusables, is_word, word_counts


@pytest.mark.parametrize(
    ("word", "tag", "form"),
    [
        ("ate", "VBN", "eaten"),
        ("goed", "VBD", "went"),
        ("buyed", "VBD", "bought"),
        ("womans", "NNS", "women"),
        ("informations", "NN", "information"),
        ("patient", "RB", "patiently"),
        ("good", "JJR", "better"),
        ("blorf", "VBD", None),
        ("walked", "VBD", None),
        ("travelled", "VBD", None),
    ],
)
def test_inflection(word, tag, form):
    assert inflect(word, tag) == form


def test_every_form_that_can_be_written_is_a_listed_word():
    forms = {
        form
        for _, *cells in lexicon_rows("inflections.tsv")
        for cell in cells
        if cell
        for form in cell.split("/")
    }
    assert forms <= set(word_counts())
    assert all(is_word(word) for right in listed_misspellings().values() for word in right.split())
    assert all(map(is_word, confusables()))


def test_no_listed_misspelling_is_a_word():
    assert not set(listed_misspellings()) & set(word_counts())


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("an", "apple hour honest heir umbrella uninteresting unimportant onerous urgent Italian usher"),
        ("a", "pear house university unit European one useful usual unanimous utility year"),
        (None, "UV LCD NASA x 8 herb historic npm sql"),
    ],
)
def test_indefinite_article(article, words):
    assert {word: indefinite_article(word) for word in words.split()} == dict.fromkeys(words.split(), article)


@pytest.mark.parametrize(
    ("american", "british"), [("color", "colour"), ("center", "centre"), ("realize", "realise")]
)
def test_both_dialects_pass(american, british):
    assert is_word(american) and is_word(british)
    assert differ_by_dialect(american, british) and differ_by_dialect(british, american)


@pytest.mark.parametrize(
    ("wrong", "right"), [("fotograph", "photograph"), ("wondreful", "wonderful"), ("youd", "you'd")]
)
def test_the_nearest_spelling(wrong, right):
    assert min(near_spellings(wrong), key=lambda word: surprise(wrong, word.lower())) == right

from random import Random

import pytest

from gec_cli.english.files import SortedTable, lexicon_bytes, lexicon_rows
from gec_cli.english.inflections import inflect, tags_of
from gec_cli.english.misspellings import listed_misspellings
from gec_cli.english.sounds import indefinite_article
from gec_cli.english.spelling import differ_by_dialect
from gec_cli.english.words import confusables, is_word, vocabulary, word_counts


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
    assert all(map(is_word, confusables()))


def test_no_listed_misspelling_is_a_word():
    wrongs = {row[0] for row in lexicon_rows("misspellings.tsv")}
    for right, *everyday in lexicon_rows("everyday-misspellings.tsv"):
        assert all(listed_misspellings()[wrong] == right for wrong in everyday)
    assert not wrongs & {*word_counts(), *vocabulary()}


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("an", "SSH HTTP LCD MRI FBI API XML RNA MD5 8 11 18 80 11,000 UPDATE eigenvector"),
        ("a", "URL UI CPU GPU NULL 5 100 110"),
        ("an", "apple hour honest heir umbrella uninteresting unimportant onerous urgent Italian usher"),
        ("a", "pear house university unit European one useful usual unanimous utility year"),
        (None, "NASA SQL FAQ SQLite ndarray ulimit x 1800 herb historic npm sql"),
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


@pytest.mark.parametrize("name", ["words", "vocabulary", "rare-words", "pairs", "misspellings"])
def test_a_table_that_is_searched_in_place_is_sorted(name):
    keys = [line.partition(b"\t")[0] for line in lexicon_bytes(f"{name}.tsv").splitlines()]
    assert keys == sorted(set(keys))


def test_a_sorted_table_answers_as_a_dict_does():
    random = Random(0)
    keys = ["".join(random.choices("abé' ", k=random.randint(1, 7))) for _ in range(6000)]
    listed = {key: len(key) for key in sorted(keys[:3000])}
    table = SortedTable(
        "".join(f"{k}\t{v}\n" for k, v in listed.items()).encode(), lambda cells: int(cells[0])
    )
    assert dict(table) == listed
    assert all(table.get(key) == listed.get(key) for key in [*keys, "", "\ud800", "zz"])


def test_the_word_list_leads_to_each_row_of_inflections():
    rows = Random(0).sample(lexicon_rows("inflections.tsv"), 2000)
    assert all(tags_of(form) for _, *cells in rows for form in " ".join(cells).replace("/", " ").split())


def test_terms_are_words_and_their_slips_are_not():
    assert all(map(is_word, "debounced repr eigenvalues phosphorylation Kubernetes tokenisation".split()))
    assert not any(map(is_word, "paramater softwares informations catched untill".split()))

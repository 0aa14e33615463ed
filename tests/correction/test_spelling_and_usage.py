"""The checks that rest on word lists, through the whole checker. Its engine has no detector to depend on."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gec_cli import Checker
from gec_cli.options import Options
from gec_cli.text.finding import apply
from gec_cli.text.readers import read

RULES = "spelling,punctuation,capitalization,word-choice,verb-form,extra-word,other"


@pytest.fixture(scope="module")
def lists():
    return Checker(engine="classic", select=RULES)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("The paramater is set.", "The parameter is set."),
        ("The largest eigenvlaue is one.", "The largest eigenvalue is one."),
        ("# Performance Comparision", "# Performance Comparison"),
        ("Supress the warnings.", "Suppress the warnings."),
        ("It uses an asyncio-specfic lock.", "It uses an asyncio-specific lock."),
        ("It is the appliaction’s name.", "It is the application’s name."),
        ("It is used for generatingthe list.", "It is used for generating the list."),
        ("See the colum of data.", "See the column of data."),
        ("It ends quickly.In the end we stop.", "It ends quickly. In the end we stop."),
        ("Unlike others , ours is fast .", "Unlike others, ours is fast."),
        ("This class fits fits a model.", "This class fits a model."),
        ("Smith et. al. found it, e.g here.", "Smith et al. found it, e.g. here."),
    ],
)
def test_a_slip_is_fixed(lists, wrong, right):
    assert lists.correct(wrong, "markdown") == right


def test_a_or_an_goes_by_the_sound_of_letters_and_numbers(checker):
    text = "You need a SSH key and a 8-bit value.\n\nReturns: A integer value."
    fixes = [(f.replacement, f.safe) for f in checker.check(text) if f.kind == "a-or-an"]
    assert fixes == [("an", True), ("an", True), ("An", True)]


@pytest.mark.parametrize(
    ("wrong", "offered"),
    [
        ("On the other side, it is slow.", "On the other hand, it is slow."),
        ("In the same time, it is slow.", "At the same time, it is slow."),
        ("This allows to reduce the cost.", "This allows us to reduce the cost."),
        ("It suits large scale problems.", "It suits large-scale problems."),
        ("We use a language model(LM) here.", "We use a language model (LM) here."),
        ("It is a read/wrtie lock.", "It is a read/write lock."),
        ("The colour, flavour, humour and odor go.", "The colour, flavour, humour and odour go."),
        ("Send an email, as email beats e-mail.", "Send an email, as email beats email."),
        ("We like GitHub, GitHub and Github.", "We like GitHub, GitHub and GitHub."),
        (
            "A decision tree (DT) is small. A decision tree (DT) is fast.",
            "A decision tree (DT) is small. A DT is fast.",
        ),
    ],
)
def test_usage_is_offered_and_not_applied(lists, wrong, offered):
    assert lists.correct(wrong) == wrong
    assert lists.correct(wrong, unsafe_fixes=True) == offered


@pytest.mark.parametrize(
    "text",
    [
        "It is an unshardable table.",
        "It contains tung oil.",
        "It is prima facie evidence.",
        "We like lake livin' now.",
        "We met Kit Holliday.",
        "It is read by mmapping the file.",
        "It uses trgional compilation.",
    ],
)
def test_a_derived_word_a_rare_word_and_a_name_are_not_respelt(lists, text):
    assert lists.correct(text) == text


def test_a_phrase_has_its_reason_and_its_other_fixes(lists):
    (finding,) = lists.check("We only use trustful sources.")
    assert "means ready to trust" in finding.message
    assert [finding.replacement, *(other.replacement for other in finding.alternatives)] == [
        "trustworthy",
        "reliable",
    ]


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("text", "The debounced handler prints the repr of a subcubic table."),
        ("text", "Luong and Bordes wrote it with Serban."),
        ("text", "We organize the colour, the flavour and the humour, and realize it."),
        ("text", 'Avoid "make a research" and "large scale problems" here.'),
        ("text", "They recover the chair, and we re-cover it."),
        ("text", "PCA (principal component analysis) is fast. We use principal component analysis (PCA)."),
        ("markdown", "The colour, the flavour and the humour.\n\n> The odor is strong.\n"),
        ("markdown", "# PCA\n\nWe use principal component analysis (PCA) here.\n"),
        ("markdown", "It works <!-- for now -->, and it is fast."),
        ("latex", r"It was shown before \cite{a}, and it holds \label{b}."),
        ("tokenized", "It is good , and it works ."),
    ],
)
def test_nothing_is_found(lists, syntax, text):
    assert lists.check(text, syntax) == []


def test_an_acronym_is_reported_where_it_is_first_used(lists):
    (finding,) = lists.check("PCA is fast, and PCA is old.\n\nWe use principal component analysis (PCA).")
    assert (finding.start, finding.kind, finding.replacement) == (0, "undefined-acronym", None)


def test_an_abstract_may_define_an_acronym_of_its_own(lists):
    definition = "We use principal component analysis (PCA)."
    assert lists.check(f"{definition}{' It is fast and it is simple.' * 12}\n\n{definition}") == []


def test_a_word_that_a_document_keeps_using_is_its_term_unless_it_is_a_listed_misspelling(lists):
    text = "The {0} is here. We like the {0}. It has one {0}."
    assert lists.check("The eigenvlaue is here.") != []
    assert lists.check(text.format("eigenvlaue")) == []
    assert len(lists.check(text.format("paramter"))) == 3
    assert len(lists.check(text.format("eigenvlaue") + " Take this eigenvalue." * 9)) == 3


@pytest.mark.parametrize(
    "options", [{"ignore": ["spelling"]}, {"words": ["e-mail"]}, {"threshold": 0.95}], ids=str
)
def test_the_options_hold_for_consistency(lists, options):
    document = read("Send an email, as email beats e-mail.", "text")
    assert lists.check_documents([document], Options.of(RULES.split(","), **options)) == [[]]


PIECES = (
    "the the a an , . ( ) - colour color GitHub Github e-mail email (PCA) PCA principal component analysis"
)
PIECES += " paramter sothe et. al. allows to reduce large scale problems make research `x` *it* SSH 8"


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", " ", "", "\n"])), max_size=25
    )
)
def test_findings_never_overlap_and_quote_their_source(lists, pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    findings = lists.check(text, "markdown")
    assert all(text[f.start : f.end] == f.original for f in findings)
    assert all(first.end <= second.start for first, second in pairwise(findings))
    assert apply(text, [f for f in findings if not f.safe]) == text

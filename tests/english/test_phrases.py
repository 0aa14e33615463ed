import pytest

from gec_cli.english.modifiers import open_modifiers
from gec_cli.english.phrase_patterns import spellings
from gec_cli.english.phrases import entries, misuses
from gec_cli.english.splices import spliced_comma

EXAMPLES = {
    "be": "is",
    "modal": "can",
    "subject": "we",
    "object": "them",
    "possessive": "my",
    "determiner": "the",
    "end": ".",
    "number": "20",
    "verb": "reduce",
    "only-verb": "reduce",
    "gerund": "reducing",
    "adjective": "large",
    "noun": "car",
    "plural": "cars",
    "no-noun": "in",
}


def mended(text):
    words = text.split()
    misuse = next(misuses(words), None)
    return misuse and " ".join(words[: misuse.start] + misuse.fixes[0] + words[misuse.end :])


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("she did a mistake .", "she made a mistake ."),
        ("we have made a research on it", "we have done research on it"),
        ("we made a research on it", "we did research on it"),
        ("he is making his homework", "he is doing his homework"),
        ("it is worth to note that", "it is worth noting that"),
        ("they explained me the rule", "they explained to me the rule"),
        ("we discussed about it", "we discussed it"),
        ("it has side affects", "it has side effects"),
    ],
)
def test_a_fix_keeps_the_form_of_the_word(wrong, right):
    assert mended(wrong) == right


@pytest.mark.parametrize(
    "text",
    [
        "He stood on the other side , waiting .",
        "You are allowed to reduce it .",
        "They make a research proposal .",
        "It costs hundreds or thousands .",
        "The firm has permits to pollute .",
        "Watch how it looks .",
    ],
)
def test_the_same_words_pass_where_they_are_right(text):
    assert mended(text) is None


def test_every_entry_finds_its_own_phrase_and_changes_it():
    for entry in entries():
        elements = [e for e in entry.pattern.elements if e[0] not in "[]^!" and e[-1] != "?"]
        words = [EXAMPLES[e[1:-1]] if e[0] == "<" else spellings(e)[0] for e in elements]
        found = [misuse for misuse in misuses(words) if misuse.reason == entry.reason]
        assert found and entry.reason.endswith("."), words
        assert all(fix != words[m.start : m.end] for m in found for fix in m.fixes), words


@pytest.mark.parametrize(
    ("text", "compound"),
    [
        ("suited to large scale problems", "large scale"),
        ("a state of the art model", "state of the art"),
        ("a GPU based method", "GPU based"),
        ("it works on a large scale .", None),
        ("a very high level language", None),
        ("a method based on data", None),
        ("Large Scale Systems", None),
    ],
)
def test_modifiers(text, compound):
    words = text.split()
    assert [" ".join(words[start:end]) for start, end in open_modifiers(words)] == [compound] * bool(compound)


@pytest.mark.parametrize(
    ("text", "is_splice"),
    [
        ("This section is wordy , it needs to be shortened .", True),
        ("The sun is shining , however , it still feels cold .", True),
        ("The more it is used , it gets slower and slower .", False),
        ("The plan is too costly , he said on Monday morning .", False),
        ("The work being done , we went home at once .", False),
        ("We came in early , we sat down , and we ate .", False),
        ("The end ,", False),
        ("In tests , the pump is run on oil , however the seals are weak .", True),
        ("When the pump is running on oil , however , the seals are weak .", False),
        ("The trouble with the pump is , however , the seals are weak .", False),
        ("The pump is very cheap , however good the seals are .", False),
        ("The pump is very cheap , however .", False),
        ("The pump is very cheap , however , .", False),
    ],
)
def test_comma_splices(tagger, text, is_splice):
    assert (spliced_comma(text.split(), tagger(text)) is not None) == is_splice

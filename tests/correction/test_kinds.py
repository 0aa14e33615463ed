import re

import pytest
from marked_changes import change

from gec_cli.correction.kinds import CASES, KINDS
from gec_cli.correction.messages import explain
from gec_cli.correction.patterns import fits
from gec_cli.text.finding import RULES


def test_every_rule_has_kinds_and_no_kind_has_a_rule_s_name():
    assert {kind.rule for kind in KINDS.values()} == set(RULES)
    assert KINDS.keys().isdisjoint(RULES)


def test_every_kind_has_a_one_line_reason_and_an_example():
    for kind in KINDS.values():
        assert 0 < len(kind.reason) <= 90 and not kind.reason.endswith(".")
        assert kind.explanation.endswith(".") and kind.wrong != kind.right


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("We have already [ate>eaten] it.", "After 'have', use the past participle 'eaten'"),
        ("I didn't [took>take] it.", "After 'did', use the base form 'take'"),
        ("She [go>goes] home.", "The verb must agree with the subject 'She': use 'goes', not 'go'"),
        ("I have two [dog>dogs].", "After 'two', use the plural 'dogs'"),
        ("It is [a>an] hour.", "Use 'an' before 'hour', which starts with a vowel sound"),
        ("Put it in [in>] here.", "'in' is written twice"),
        ("We waited [>for]him.", "Add 'for' after 'waited'. The usual phrase is 'waited for'"),
    ],
)
def test_message(marked, message):
    assert explain(change(marked)) == message


@pytest.mark.parametrize(
    ("marked", "tags", "kind"),
    [
        ("The dog [walk>walks] home.", "DT NN VBZ NN .", "singular-subject"),
        ("The dog [walk>walks] help.", "DT NN NNS VBP .", "plural-needed"),
        ("A file [call>called] main", "DT NN VBN NN", "wrong-verb-form"),
        ("A man [call>called] me", "DT NN VBD PRP", "past-tense"),
        ("An approach to [solve>solving] it", "DT NN IN VBG PRP", "gerund-after-preposition"),
        ("It is in the [in the>] box.", "", "doubled-word"),
        ("I have [homeworks>homework].", "", "uncountable-noun"),
        ("Many [peoples>people] came.", "", "uncountable-noun"),
        ("He made them [cries>cry].", "", "base-after-verb"),
        ("We [stoped>stopped] there.", "", "misspelling"),
        ("She has never [eat>ate] it.", "", "wrong-verb-form"),
    ],
)
def test_a_kind_is_claimed_only_on_evidence(marked, tags, kind):
    assert change(marked, tags).kind.name == kind


def test_every_case_serves_known_kinds_and_has_a_whole_pattern():
    for kinds, cases in CASES.items():
        assert set(kinds.split()) <= KINDS.keys()
        for pattern, reason in cases.items():
            assert re.findall(r"[\[>\]]", pattern) == ["[", ">", "]"] and not reason.endswith(".")


@pytest.mark.parametrize(
    ("pattern", "is_fit"),
    [
        ("[goes>go]", True),
        ("$ PRP MODALS RB* [~VBZ>~VB] _ $", True),
        ("can not [_>_] home|out", True),
        ("!NN+-PRP not [_>_]", True),
        ("MODALS [_>_]", False),
        ("[_>] home", False),
        ("[_>_] $", False),
        ("[_>_] RB+-home", False),
    ],
)
def test_pattern(pattern, is_fit):
    assert fits(change("She can't [goes>go] home", "PRP MD VBZ RB"), pattern) == is_fit

"""Scope, rendering and safety, on proposals written as "He [go>goes] home"."""

import re

import pytest

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.explanations import explain
from gec_cli.correction.rendering import entail, render
from gec_cli.correction.rules import rule_of
from gec_cli.correction.safety import keeps_meaning
from gec_cli.correction.scope import in_scope
from gec_cli.correction.wholeness import leaves_whole
from gec_cli.detector.detector import Prediction
from gec_cli.text.finding import splice
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import tokenize


def case(marked, operation="replace"):
    before, old, new, after = re.fullmatch(r"(.*)\[(.*)>(.*)\](.*)", marked).groups()
    text = before + old + after
    tokens = tokenize(text)
    start = sum(token.end <= len(before) for token in tokens)
    reading = Reading(Sentence(text), tokens, Prediction([0.0] * (len(tokens) + 1)))
    return reading, Proposal(start, start + len(tokenize(old)), tuple(new.split()), operation, 1.0)


def is_safe(reading, proposal):
    return keeps_meaning(reading, proposal) and leaves_whole(reading, entail(reading, proposal))


@pytest.mark.parametrize(
    "marked",
    [
        "I do [not>] like it.",
        "I [can't>can] go.",
        "I [cant>can] go.",
        "I [do>don't] like it.",
        "I [know>no] him.",
        "It is [nto>not] here.",
        "It is [unecessary>necessary] here.",
        "I have [two>to] go.",
        "I have [>one]dog.",
        "We saw [hundreds>hundred] there.",
        "It was May 5[>,] 2020.",
        "Add 5 [mmol>mol] now.",
        "I met [Tavrin>Tavern] there.",
        "[Tavrin>Tavern] is here.",
        "[Bill>Bills] is here.",
        "I met [james>jams] there.",
        "I like [red>] cars.",
        "I like [few>] cars.",
        "I [make>do] my homework.",
        "I like [>red]cars.",
        "[He>She] is here.",
        "I saw [his>her] dog.",
        "You [must>may] go.",
        "We left [before>after] noon.",
        "I built [there>a] gym.",
        "It [has>is] been done.",
        "She has never [eat>ate] it.",
        "She can [go>goes] now.",
        "So [we're>we] trying hard.",
        "I saw [>a]dogs.",
        "It was a joie de [vivre>vibe] there.",
    ],
)
def test_unsafe(marked):
    assert not is_safe(*case(marked, "VB"))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("She [don't>doesn't] go.", "She doesn't go."),
        ("She [doesnt>doesn't] go.", "She doesn't go."),
        ("I have two [dollar>dollars].", "I have two dollars."),
        ("I met [anna>Anna] there.", "I met Anna there."),
        ("[Becuase>Because] it rains, we stay.", "Because it rains, we stay."),
        ("It is [very>] very good.", "It is very good."),
        ("It is [more>] better.", "It is better."),
        ("They might [loose>lose] it.", "They might lose it."),
        ("It is a [xcellent>excellent] plan.", "It is an excellent plan."),
        ("[The>] life is hard.", "Life is hard."),
        ("[>the]Car is red.", "The car is red."),
        ("[>the]UK is small.", "The UK is small."),
        ("“[The>] life is hard,” he said.", "“Life is hard,” he said."),
        ("It rained[,>.] we stayed.", "It rained. We stayed."),
        ("However[>,] we stayed.", "However, we stayed."),
        ("I think[,>] that it is.", "I think that it is."),
        ("I think [,>]that it is.", "I think that it is."),
        ("What are you waiting[>for]?", "What are you waiting for?"),
        ("Where is it [at>]?", "Where is it?"),
        ("A well[>-] known man.", "A well-known man."),
        ("I like it [alot>a lot].", "I like it a lot."),
        ("I go  to [to>] school.", "I go  to school."),
    ],
)
def test_safe_fixes_read_well(marked, expected):
    reading, proposal = case(marked)
    assert in_scope(reading, proposal)
    assert is_safe(reading, proposal)
    assert splice(reading.sentence.text, [render(reading, entail(reading, proposal))]) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "I like the [color>colour].",
        "I use [kubectl>cubicle] daily.",
        "Open [teh.txt>the] now.",
        'The word "[teh>the]" is wrong.',
        "It is [a>an] \ufffc value.",
        "It is [an>a] hour.",
        "[fix>Fix] the login page",
        "Fix the login page[>.]",
        "Add [>a]test for empty input",
        "Getting [Started>started]",
        'He said [">]hello" to me.',
        "It is over[.>]",
        "It is the back[->]end.",
        "It rained, [we>We] stayed.",
    ],
)
def test_out_of_scope(marked):
    assert not in_scope(*case(marked))


@pytest.mark.parametrize(
    ("marked", "operation", "rule", "message"),
    [
        (
            "We have already [ate>eaten] it.",
            "VBN",
            "verb-form",
            "After 'have', use the past participle 'eaten'",
        ),
        ("I didn't [took>take] it.", "VB", "verb-form", "After 'did', use the base form 'take'"),
        (
            "She [go>goes] home.",
            "VBZ",
            "agreement",
            "The verb must agree with the subject 'She': use 'goes', not 'go'",
        ),
        ("Then I [walk>walked] home.", "VBD", "tense", "Use the past tense 'walked' here, not 'walk'"),
        ("I have two [dog>dogs].", "NNS", "noun-number", "After 'two', use the plural 'dogs'"),
        (
            "It is [a>an] hour.",
            "replace",
            "article",
            "Use 'an' before 'hour', which starts with a vowel sound",
        ),
        ("We waited [>for]him.", "insert", "preposition", "Add the preposition 'for' after 'waited'"),
        ("Put it in [in>] here.", "delete", "extra-word", "'in' is written twice"),
        ("However[>,] we went.", "insert", "punctuation", "Add a comma after 'However'"),
        (
            "We met on [monday>Monday].",
            "capitalize",
            "capitalization",
            "Write 'Monday' with a capital letter",
        ),
    ],
)
def test_rule_and_message(marked, operation, rule, message):
    reading, proposal = case(marked, operation)
    assert rule_of(reading, proposal) == rule
    assert explain(reading, proposal, rule) == message

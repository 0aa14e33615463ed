"""Scope, rendering and safety, on proposals written as "He [go>goes] home"."""

import re

import pytest

from gec_cli.correction.edits import Edit, Proposal, Reading
from gec_cli.correction.explanations import explain
from gec_cli.correction.reconsidering import reconsider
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
        "It is [asymetric>symmetric] here.",
        "It is [meaningles>meanings] here.",
        "[Innocenti>Innocent] is here.",
        "[Frederik>Frederick] is here.",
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
        "What are we [accepting>accept]?",
        "It is [very>] very good.",
        "She has [been>] to Rome.",
        "It [have>is] an error.",
        "We met Kelsey [Grammer>Grammar] there.",
        "The [boys>boy's] bikes are here.",
        "She is [in>] capable of it.",
        "I have [>a]few friends.",
        "It is [of>about] 20 metres.",
        "I have [thre>the] dogs.",
        "So [we're>we] trying hard.",
        "I saw [>a]dogs.",
        "He [is>has had] a cold.",
        "It is [big>more big] now.",
        "I wonder what [did>] the test run fail.",
        "It holds two [dwords>words] each.",
        "Stop the [tracee>trace] first.",
        "Lower the [tol>to] value.",
        "I wonder why [did>] he not come.",
        "I asked why [did>] he lie to me.",
        "How much [does>] it cost?",
        "Why [do>] you go?",
        "Tell me how to [do>] it.",
        "When they [do>] the dishes, we rest.",
        "Ask who [did>] the big test.",
        "[Whose>Who's] was it?",
        "[Most small>Smallest] firms fail.",
        "It is the [most small>small] one.",
        "We need [more strong>stronger] evidence.",
        "The room is [more long>longer] than wide.",
        "We need more [fast>faster] computers.",
        "Although it was cold we went out, [but>] we did not swim.",
        "Although we sent fifty, [but>] two replies came.",
        "Because the roads were icy, [so>] few came that we left.",
        "Because of that he lost his job, [so>] he moved.",
        "It is old, [but>] it runs.",
        ", [but>] it runs.",
        "Although it is old, [but>] sound, it is slow.",
        "Because it is [so>] old, we sold it.",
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
        ("[Scientsts>Scientists] agree.", "Scientists agree."),
        ("It is [asymetric>asymmetric].", "It is asymmetric."),
        ("It is [symetric>symmetric].", "It is symmetric."),
        ("It is a [restrant>restaurant].", "It is a restaurant."),
        ("It is good [good>] food.", "It is good food."),
        ("She [could'nt>couldn't] go.", "She couldn't go."),
        ("I [HAS>HAVE] A DOG.", "I HAVE A DOG."),
        ("I [am>] agree with you.", "I agree with you."),
        ("It is my [sisters>sister's] bike.", "It is my sister's bike."),
        ("Even though it is old, [but>] it runs.", "Even though it is old, it runs."),
        ("Because it rained, [so>] we left.", "Because it rained, we left."),
        ("It is the [most small>smallest] planet.", "It is the smallest planet."),
        ("It is [more big>bigger] than mine.", "It is bigger than mine."),
        ("[Me>I] and him went home.", "He and I went home."),
        ("Me and [her goes>she go] there.", "She and I go there."),
        ("Then [me>I] and my little sister were late.", "Then my little sister and I were late."),
        ("[Me>I] and her brother went home.", "Her brother and I went home."),
        ("[Me>I] and Ana Silva are here.", "Ana Silva and I are here."),
        ("[Me>I] and you guys went.", "I and you guys went."),
        ("[Me>I] and my newly adopted son went.", "I and my newly adopted son went."),
        ("[Me>I] and my state appointed lawyer went.", "I and my state appointed lawyer went."),
        ("[Me>I] and Tom don't agree.", "Tom and I don't agree."),
        ("[Me>I] and my friends play chess.", "I and my friends play chess."),
        ("[Me>I] and the man from work went.", "I and the man from work went."),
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
        ("I ate two [apple>apples].", "I ate two apples."),
        ("[Whos>Who's] bringing it?", "Who's bringing it?"),
        ("He [is>has been] ill since May.", "He has been ill since May."),
        ("It is [famouser>more famous] now.", "It is more famous now."),
        ("IT IS [>a]GOOD IDEA.", "IT IS A GOOD IDEA."),
        ("Am [i>I] in time?", "Am I in time?"),
        ("Tell me how much [does>] it cost.", "Tell me how much it costs."),
        ("Ask why [did>] the old vessel sink.", "Ask why the old vessel sank."),
        ("Show me how [did>] you do that.", "Show me how you did that."),
        ("We study how [do>] parents choose.", "We study how parents choose."),
        ("It is a [bigg>big] day.", "It is a big day."),
        ("I know why [did>] he went home.", "I know why he went home."),
        ("I know why [did>] he even try.", "I know why he even tried."),
        ("I wonder why [does>] he likes fish.", "I wonder why he likes fish."),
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
        "The team [have>has] won.",
        "When [i>I] is even, it stops.",
        "Each row i [has>have] a label.",
        "Let [a>an] equal five.",
        "[make>Make] builds it.",
        "It is the back[->]end.",
        "It rained, [we>We] stayed.",
        "[Is>I's] nice to meet you.",
    ],
)
def test_out_of_scope(marked):
    assert not in_scope(*case(marked))


@pytest.mark.parametrize(
    "marked", ["Add a [callout>fallout].", "It needs a [signoff>spinoff].", "It was [recaulked>recalled]."]
)
def test_a_coinage_is_not_respelt(marked):
    assert not in_scope(*case(marked, "respell"))


def test_a_question_may_open_with_a_verb_that_a_manual_would_keep():
    assert in_scope(*case("[Does>Do] the dogs bite?", "VB"))
    assert not in_scope(*case("[Does>Do] nothing if it is empty.", "VB"))


def test_a_verb_takes_no_ending_while_its_does_stays():
    assert not in_scope(*case("Do you know what does this word [mean>means]?", "VBZ"))
    assert in_scope(*case("Do you know what this word [mean>means]?", "VBZ"))


def test_a_move_may_make_a_question():
    assert is_safe(*case("Why [she is>is she] crying?", "move"))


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
        (
            "Ask what [does>] it cost.",
            "delete",
            "extra-word",
            "An indirect question takes no 'does': write 'it costs'",
        ),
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


def test_a_fix_from_several_passes_is_judged_as_one():
    reading, _ = case("He finished [fith>].")
    assert not reconsider(reading, Edit(11, 16, "", "preposition", "", 0.9, True, passes=2)).safe
    reading, _ = case("Then he [go>] home.")
    edit = reconsider(reading, Edit(8, 10, "went", "tense", "about 'goes'", 0.9, True, passes=2))
    assert (edit.safe, edit.message) == (True, "Use the past tense 'went' here, not 'go'")

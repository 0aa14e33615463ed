"""Which changes are applied, offered or dropped, and how they are written."""

import pytest
from marked_changes import change, made

from gec_cli.correction.policy import Action, judge
from gec_cli.correction.policy.reasons import HeldBack


@pytest.mark.parametrize(
    "marked",
    [
        "I do [not>] like it.",
        "Return [its>it's] \ufffc here.",
        "[Its>It's] lines, with their spaces.",
        "It is as long as the [reference's>references].",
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
    assert judge(change(marked)).action != Action.APPLY


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("She [don't>doesn't] go.", "She doesn't go."),
        ("She [doesnt>doesn't] go.", "She doesn't go."),
        ("I have two [dollar>dollars].", "I have two dollars."),
        ("We met on [monday>Monday].", "We met on Monday."),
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
        ("It is [more>] better.", "It is better."),
        ("They might [loose>lose] it.", "They might lose it."),
        ("I have two [banana's>bananas].", "I have two bananas."),
        ("[Its>It's] a good plan.", "It's a good plan."),
        ("It is a [xcellent>excellent] plan.", "It is an excellent plan."),
        ("[The>] life is hard.", "Life is hard."),
        ("[>the]Car is red.", "The car is red."),
        ("“[The>] life is hard,” he said.", "“Life is hard,” he said."),
        ("It rained[,>.] we stayed.", "It rained. We stayed."),
        ("However[>,] we stayed.", "However, we stayed."),
        ("However[>,] we stayed, and they left.", "However, we stayed, and they left."),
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
        ("It is a [bigg>big] day.", "It is a big day."),
        ("I go  to [to>] school.", "I go  to school."),
    ],
)
def test_safe_fixes_read_well(marked, expected):
    assert judge(change(marked)) == (Action.APPLY, None)
    assert made(change(marked)) == expected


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
        "However[>,] the parts are named, we need them.",
        "It rained, [we>We] stayed.",
        "[Is>I's] nice to meet you.",
    ],
)
def test_out_of_scope(marked):
    assert judge(change(marked)).action == Action.DROP


@pytest.mark.parametrize(
    "marked", ["Add a [scrollout>rollout].", "It needs a [spilloff>spinoff].", "It was [recaulked>recalled]."]
)
def test_a_coinage_is_not_respelt(marked):
    assert judge(change(marked)).action == Action.DROP


def test_a_question_may_open_with_a_verb_that_a_manual_would_keep():
    assert judge(change("[Does>Do] the dogs bite?")).action == Action.APPLY
    assert judge(change("[Does>Do] nothing if it is empty.")).action == Action.DROP


def test_a_verb_takes_no_ending_while_its_does_stays():
    assert judge(change("Do you know what does this word [mean>means]?")).reason == HeldBack.HALF
    assert judge(change("Do you know what this word [mean>means]?")).action == Action.APPLY


def test_a_manuals_opening_verb_is_no_contraction():
    assert judge(change("[Lets>Let's] a task run.")).action == Action.DROP
    assert judge(change("[Lets>Let's] go home.")).action == Action.APPLY


def test_a_move_may_make_a_question():
    assert judge(change("Why [she is>is she] crying?")).action == Action.APPLY


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("I do [not>] like it.", HeldBack.NEGATION),
        ("I have [two>to] go.", HeldBack.NUMBER),
        ("Thanks for contributing to [Poetry>poetry]!", HeldBack.NAME),
        ("We wrote it in [python>Python].", HeldBack.NAME),
        ("Thanks for contributing to [>the]Vault!", HeldBack.NAME),
        ("Requests [includes>include] several helpers.", HeldBack.NAME),
        ("Here \ufffc [denote>denotes] the rows.", HeldBack.PLACEHOLDER),
        ("Older methods \ufffc, \ufffc [use>uses] a loss.", HeldBack.PLACEHOLDER),
        ("There [are>is] \ufffc of them.", HeldBack.PLACEHOLDER),
        ("It has \ufffc [row>rows].", HeldBack.PLACEHOLDER),
        ("I like [red>] cars.", HeldBack.CONTENT),
        ("We [live>love] here.", HeldBack.OTHER_WORD),
        ("The [patient>patent] is old.", HeldBack.OTHER_WORD),
        ("It has the [best>better] score.", HeldBack.OTHER_WORD),
        ("Many [researches>research] have been done.", HeldBack.HALF),
        ("She gave us many [homeworks>homework].", HeldBack.HALF),
        ("[Me>I] and my friends work here.", HeldBack.HALF),
        ("Me and [him>he] went home.", HeldBack.HALF),
        ("She has never [eat>ate] it.", HeldBack.HALF),
        ("They [took>taken] the bus.", HeldBack.HALF),
        ("The values of \ufffc [is>are] small.", None),
        ("The \ufffc option [allow>allows] it.", None),
    ],
)
def test_the_reason_for_holding_back(marked, reason):
    assert judge(change(marked)) == (Action.OFFER if reason else Action.APPLY, reason)


@pytest.mark.parametrize(
    "marked",
    [
        "Thanks for using [Vault>vault].",
        "Thanks for using [>the]Vault.",
        "We like [requests>request] a lot.",
        "We know that requests [includes>include] it.",
    ],
)
def test_own_words_are_safe_from_every_rule(marked):
    assert judge(change(marked)).action != Action.DROP
    assert judge(change(marked, words=["vault", "Requests"])).action == Action.DROP

"""The passes over a sentence, with a detector whose answers are written out."""

from itertools import pairwise

import pytest
from marked_changes import analysed

from gec_cli.correction.engines import Engine
from gec_cli.correction.passes import correct_sentences
from gec_cli.correction.policy.reasons import HeldBack
from gec_cli.correction.scoring import scored_changes
from gec_cli.detector.detector import Prediction, Suspect
from gec_cli.options import Options
from gec_cli.text.finding import Splice, splice
from gec_cli.text.sentences import Sentence

THRESHOLDS = {"edit": 0.4, "comma": 0.7, "detect": 0.6}
VERIFIER = {"bias": -0.5, "chooser": 1.0, "reread": -0.2}


class Scripted:
    """For a word, or the second of two, its error probability and what the heads say. Others are right."""

    known_words = frozenset({"in", "on"})

    def __init__(self, script, read):
        self.script, self.read = script, read

    def predict(self, sentences):
        return [self.prediction([token.text for token in tokens]) for tokens in sentences]

    def prediction(self, words):
        self.read.append(words)
        said = [self.script.get(pair) or self.script.get(pair[1]) for pair in pairwise(["", *words, ""])]
        errors = [entry[0] if entry else 0.002 for entry in said]
        return Prediction(errors, {index: entry[1] for index, entry in enumerate(said) if entry})


def edits(text, script, read=None, **options):
    engine = Engine(
        Scripted(script, [] if read is None else read),
        None,
        {"heads": 1.0},
        THRESHOLDS,
        VERIFIER,
        {"gate": 1.0},
    )
    return correct_sentences([Sentence(text)], engine, Options.of(**options))[Sentence(text)]


def becomes(word, chance):
    return 0.9, Suspect(0, {"replace": chance}, {word: 1.0}, {})


@pytest.mark.parametrize(
    ("chance", "options", "reason"),
    [(0.9, {}, None), (0.5, {}, HeldBack.UNSURE), (0.5, {"threshold": 0.45}, None)],
)
def test_only_a_sure_fix_is_applied(chance, options, reason):
    (fix,) = edits("We rely at luck.", {"at": becomes("on", chance)}, **options)
    assert (fix.text, fix.safe, fix.held_back) == ("on", not reason, reason)


def test_a_fix_that_still_looks_wrong_is_only_offered():
    (fix,) = edits("We rely at luck.", {"at": becomes("in", 0.8), "in": (0.9, Suspect(0, {}, {}, {}))})
    assert (fix.text, fix.held_back) == ("in", HeldBack.STILL_WRONG)


def test_the_text_without_a_failed_fix_is_read_too():
    script = {
        "relies": becomes("rely", 0.9),
        "at": becomes("in", 0.8),
        "in": (0.9, Suspect(0, {}, {}, {})),
    }
    read = []
    found = edits("We relies too much at luck.", script, read)
    assert [fix.text for fix in found if fix.safe] == ["rely"]
    assert "We rely too much at luck .".split() in read


def test_a_fix_in_a_second_sentence_is_read_there():
    script = {
        ",": (0.9, Suspect(0, {"replace": 0.9}, {".": 1.0}, {})),
        "at": becomes("in", 0.8),
        "in": (0.9, Suspect(0, {}, {}, {})),
    }
    found = edits("It is late now, we all rely at luck.", script)
    assert [(fix.text, fix.safe) for fix in found] == [(". We", True), ("in", False)]


@pytest.mark.parametrize(
    ("chance", "options"), [(0.6, {}), (0.6, {"threshold": 0.5}), (0.8, {"threshold": 0.9})]
)
def test_a_comma_that_is_not_sure_is_not_even_hinted_at(chance, options):
    assert edits("At noon we left.", {"we": (0.9, Suspect(chance, {}, {}, {",": 1.0}))}, **options) == []


def test_a_sure_comma_is_added():
    (fix,) = edits("However we left.", {("However", "we"): (0.9, Suspect(0.8, {}, {}, {",": 1.0}))})
    assert (fix.start, fix.text, fix.safe) == (7, ",", True)


def test_a_fix_that_was_made_to_agree_with_an_offered_one_is_only_offered():
    script = {
        "book": becomes("books", 0.45),
        "books": (0.5, Suspect(0, {}, {}, {})),
        ("books", "is"): becomes("are", 0.99),
    }
    found = edits("My old book is here.", script)
    assert [(fix.text, fix.held_back) for fix in found] == [
        ("books", HeldBack.UNSURE),
        ("are", HeldBack.DEPENDENT),
    ]


@pytest.mark.parametrize(("share", "expected"), [(0.3, "for "), (0.05, "with ")])
def test_a_missing_preposition_is_the_one_that_the_verb_governs_if_that_fits(share, expected):
    script = {("waited", "them"): (0.9, Suspect(0.95, {}, {}, {"with": 0.9 - share, "for": share}))}
    assert [fix.text for fix in edits("We waited them.", script)] == [expected]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [("Do not stair at me.", "stair", ["stare"]), ("It has a great size.", "great", [None])],
)
def test_an_unlisted_word_is_a_sound_alike_unless_that_is_far_rarer(text, word, expected):
    assert [edit.text for edit in edits(text, {word: becomes("<unlisted>", 0.95)})] == expected


def test_two_rival_fixes_are_never_both_made():
    script = {"dog": becomes("dogs", 0.8), ("dog", "eat"): becomes("eats", 0.78)}
    (fix,) = edits("The dog eat a lot.", script)
    assert (fix.text, fix.held_back) == ("dogs", HeldBack.RIVAL)


def test_a_fix_is_held_back_if_its_other_half_is_not_sure():
    script = {"researches": becomes("research", 0.95), ("research", "have"): becomes("has", 0.5)}
    found = edits("These old researches have failed.", script)
    assert [(fix.text, fix.held_back) for fix in found] == [("research has", HeldBack.HALF)]


def test_a_faint_guess_is_an_alternative_and_no_fix():
    script = {"made": (0.9, Suspect(0, {"replace": 0.6}, {"gave": 0.5, "held": 0.3, "had": 0.2}, {}))}
    (hint,) = edits("We made a talk.", script)
    assert (hint.text, [other.text for other in hint.alternatives]) == (None, ["gave", "held", "had"])


def test_a_certain_fix_is_not_read_again_if_nothing_else_is_suspected():
    read = []
    assert [fix.text for fix in edits("We recieve teh mail.", {}, read)] == ["receive", "the"]
    assert len(read) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tell me how much does it cost.", "it costs"),
        ("Ask why did the old vessel sink.", "the old vessel sank"),
        ("Show me how did you do that.", "you did"),
        ("I know why did he went home.", "he went"),
        ("I know why did he even try.", "he even tried"),
        ("I asked why did he lie to me.", None),
        ("I wonder why did he not come.", None),
    ],
)
def test_the_verb_of_an_indirect_question_takes_over_the_tense(text, expected):
    goes = 0.9, Suspect(0, {"delete": 0.95}, {}, {})
    script = dict.fromkeys([("much", "does"), ("why", "did"), ("how", "did")], goes)
    fixes = [fix for fix in edits(text, script) if fix.safe]
    assert [expected in splice(text, [Splice(*fix[:3])]) for fix in fixes] == [True] * bool(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Me and him went home.", ["He and I"]),
        ("Then me and my little sister were late.", ["my little sister and I"]),
        ("Me and Ana Silva are here.", ["Ana Silva and I"]),
        ("Me and my newly adopted son went.", []),
        ("Me and my state appointed lawyer went.", []),
        ("Me and the man from work went.", []),
    ],
)
def test_the_speaker_comes_last_or_the_subject_stays(text, expected):
    script = dict.fromkeys(["Me", "me"], becomes("i", 0.9))
    assert [fix.text for fix in edits(text, script) if fix.safe] == expected


@pytest.mark.parametrize(
    ("text", "tags", "index", "said", "expected"),
    [
        ("Me and my friends work here", "PRP CC PRP$ NNS VBP RB", 0, becomes("i", 0.9), "my friends and I"),
        ("Me and my newly wed son went", "PRP CC PRP$ RB VBN NN VBD", 0, becomes("i", 0.9), "I"),
        (
            "Ask why did the test run fail",
            "VB WRB VBD DT NN NN VB",
            2,
            (0.9, Suspect(0, {"delete": 0.9}, {}, {})),
            "the test run failed",
        ),
    ],
)
def test_tags_show_where_a_subject_ends(text, tags, index, said, expected):
    analysis = analysed(text, tags)
    analysis.prediction.error[index], analysis.prediction.suspects[index] = said
    assert " ".join(scored_changes(analysis, {"heads": 1.0})[0].new) == expected


def test_a_verb_and_its_object_change_number_apart():
    script = {"have": becomes("has", 0.95), "dog": becomes("dogs", 0.95)}
    assert [(fix.text, fix.safe) for fix in edits("She have two dog.", script)] == [
        ("has", True),
        ("dogs", True),
    ]


def test_a_doubled_word_is_not_dropped_when_one_of_the_two_is_mistyped():
    script = {("if", "is"): becomes("it", 0.6)}
    assert [(fix.text, fix.safe) for fix in edits("Stop if is is empty.", script)] == [("it", False)]

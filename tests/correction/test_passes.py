"""The passes over a sentence, with a detector whose answers are written out."""

from itertools import pairwise

import pytest

from gec_cli.correction.engines import Engine
from gec_cli.correction.passes import correct_sentences
from gec_cli.correction.review import Reviewer
from gec_cli.detector.detector import Prediction, Suspect
from gec_cli.options import Options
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
    return correct_sentences([Sentence(text)], engine, Reviewer.of(engine, Options.of(**options)))[
        Sentence(text)
    ]


def becomes(word, chance):
    return 0.9, Suspect(0, {"replace": chance}, {word: 1.0}, {})


def test_a_fix_that_reads_well_gains_confidence():
    (fix,) = edits("We rely at luck.", {"at": becomes("on", 0.5)})
    assert (fix.text, fix.safe) == ("on", True) and fix.confidence > 0.6


def test_a_fix_that_still_looks_wrong_is_only_offered():
    (fix,) = edits("We rely at luck.", {"at": becomes("in", 0.5), "in": (0.9, Suspect(0, {}, {}, {}))})
    assert (fix.text, fix.safe) == ("in", False) and fix.confidence < 0.3


def test_the_text_without_a_failed_fix_is_read_too():
    script = {
        "relies": becomes("rely", 0.9),
        "at": becomes("in", 0.5),
        "in": (0.9, Suspect(0, {}, {}, {})),
    }
    read = []
    found = edits("We relies too much at luck.", script, read)
    assert [fix.text for fix in found if fix.safe] == ["rely"]
    assert "We rely too much at luck .".split() in read


def test_a_fix_in_a_second_sentence_is_read_there():
    script = {
        ",": (0.9, Suspect(0, {"replace": 0.9}, {".": 1.0}, {})),
        "at": becomes("in", 0.5),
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


def test_a_fix_that_was_made_to_agree_with_a_failed_one_falls_with_it():
    script = {
        "book": becomes("books", 0.45),
        "books": (0.5, Suspect(0, {}, {}, {})),
        ("books", "is"): becomes("are", 0.99),
    }
    found = edits("My old book is here.", script)
    assert [(fix.text, fix.safe) for fix in found] == [("books", False), ("are", False)]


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

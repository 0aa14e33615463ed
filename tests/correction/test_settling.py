"""When a quick model need not read a fixed sentence again."""

import pytest

from gec_cli.correction.edits import Reading
from gec_cli.correction.review import Reviewer
from gec_cli.detector.detector import Prediction, Suspect
from gec_cli.options import Options
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import tokenize


def is_settled(text, comma=0.0, doubted=1, threshold=0.5):
    """`comma` is the chance that one is missing before the doubted word."""
    tokens = tokenize(text)
    errors = [0.9 * (index == doubted) for index in range(len(tokens) + 1)]
    suspects = {doubted: Suspect(comma, {"keep": 1.0}, {}, {",": 1.0})}
    options = Options.of(None, (), None, (), None)
    reviewer = Reviewer({"heads": 1.0, "lexicon": 8.0}, threshold, 0.5, options, settled_below=0.3)
    verdict = reviewer.review(Reading(Sentence(text), tokens, Prediction(errors, suspects)))
    assert [edit.safe for edit in verdict.edits] == [True]
    return verdict.is_final


def test_a_lone_fix_settles_a_sentence():
    assert is_settled("However teh dog is here.")
    assert is_settled("However the dog is here.", comma=0.9)


def test_a_doubt_elsewhere_does_not():
    assert not is_settled("However teh dog is here.", doubted=3)


@pytest.mark.parametrize(("comma", "threshold"), [(0.9, 0.5), (0.25, 0.2)])
def test_nor_does_a_gap_before_the_fixed_word(comma, threshold):
    assert not is_settled("However teh dog is here.", comma, threshold=threshold)

"""Small model-labelled inputs, of kinds that failed in real use, with their right outputs."""

import json
from pathlib import Path

import pytest

from gec_cli.text.readers import syntax_for


def cases(name):
    rows = (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
    return [pytest.param(case, id=case["id"]) for case in map(json.loads, rows)]


def corrected(checker, case, unsafe_fixes=False):
    return checker.correct(case["input"], syntax_for(Path("case" + case["suffix"])), unsafe_fixes)


@pytest.mark.parametrize("case", cases("cases.jsonl"))
def test_case(checker, case):
    """A fix may be only offered."""
    assert corrected(checker, case) == case["expected"] or corrected(checker, case, True) == case["expected"]


@pytest.mark.parametrize("case", cases("field-cases.jsonl"))
def test_field_case(checker, case):
    assert corrected(checker, case) in case["correct"]
    if "offered" in case:
        assert corrected(checker, case, unsafe_fixes=True) == case["offered"]

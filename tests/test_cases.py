"""Small inputs with their exact right output, from `cases.jsonl` beside the corpora."""

import json
import os
from pathlib import Path

import pytest

from gec_cli.text.readers import syntax_for

FILE = Path(__file__).parent.parent / os.environ.get("GEC_DATA", "../shared/data") / ".." / "cases.jsonl"
CASES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()] if FILE.exists() else []


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(checker, case):
    assert checker.correct(case["input"], syntax_for(Path("case" + case["suffix"]))) == case["expected"]

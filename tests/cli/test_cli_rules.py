"""`gec rules`, and the page that it makes."""

import re
from pathlib import Path

from gec_cli.correction.kinds import KINDS
from gec_cli.text.finding import RULES

PAGE = Path(__file__).resolve().parents[2] / "docs" / "rules.md"


def test_the_page_is_current(swapping_gec):
    made = swapping_gec("rules", "--format", "markdown").stdout
    assert PAGE.read_text("utf-8") == made, "run: gec rules --format markdown > docs/rules.md"


def test_each_rule_and_kind_has_one_anchor(swapping_gec):
    made = swapping_gec("rules", "--format", "markdown").stdout
    assert sorted(re.findall(r"(?m)^##+ (.*)", made)) == sorted({*RULES, *KINDS})


def test_rules_are_listed_and_explained(swapping_gec):
    assert {*RULES, *KINDS} <= set(re.findall(r"(?m)^ *([\w-]+)", swapping_gec("rules").stdout))
    for name in ("article", "a-or-an"):
        assert KINDS["a-or-an"].right in swapping_gec("rules", name).stdout
    assert "did you mean 'article'" in swapping_gec("rules", "artikle").stderr

from gec_cli.correction.kinds import KINDS
from gec_cli.text.finding import RULES


def test_every_rule_has_kinds_and_no_kind_has_a_rule_s_name():
    assert {kind.rule for kind in KINDS.values()} == set(RULES)
    assert KINDS.keys().isdisjoint(RULES)


def test_every_kind_has_a_one_line_reason_and_an_example():
    for kind in KINDS.values():
        assert 0 < len(kind.reason) <= 90 and not kind.reason.endswith(".")
        assert kind.explanation.endswith(".") and kind.wrong != kind.right

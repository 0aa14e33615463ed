import pytest

from gec_cli.text.readers import SYNTAXES, ignore_comment

SENTENCE = "She ate a apple from teh tree."


@pytest.mark.parametrize("syntax", [syntax for syntax in SYNTAXES if ignore_comment(syntax)])
@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("[article]", "She ate a apple from the tree."),
        ("[Spelling, tense]", "She ate an apple from teh tree."),
        ("[spelling,article]", SENTENCE),
        (" [the court's wording]", SENTENCE),
    ],
)
def test_only_the_named_rules_are_silenced(checker, syntax, rules, expected):
    comment = ignore_comment(syntax).replace("ignore", f"ignore{rules}")
    gap = "<p>" * (syntax == "html")
    source = f"{comment}\n\n{SENTENCE}\n\n{gap}{SENTENCE}\n"
    assert (
        checker.correct(source, syntax)
        == f"{comment}\n\n{expected}\n\n{gap}She ate an apple from the tree.\n"
    )

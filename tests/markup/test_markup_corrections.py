import textwrap

import pytest

from gec_cli.text.readers import read
from gec_cli.text.structure import same_structure

CASES = [
    ("markdown", "She ate a *apple* and `a apple`.", "She ate an *apple* and `a apple`."),
    ("markdown", "We use a `int` and an `list` here.", "We use a `int` and an `list` here."),
    (
        "markdown",
        "\ufeff🎉 I did not [recieve](recieve) it.\r\n",
        "\ufeff🎉 I did not [receive](recieve) it.\r\n",
    ),
    ("markdown", "- Open the\r\n  the door.\r\n", "- Open the\r\n  door.\r\n"),
    ("markdown", "> She ate a apple.\n\nShe ate a apple.", "> She ate a apple.\n\nShe ate an apple."),
    ("markdown", "# getting started\n\n- first step\n", "# getting started\n\n- first step\n"),
    ("latex", "She ate a\n\\emph{apple}. % a apple", "She ate an\n\\emph{apple}. % a apple"),
    ("latex", "We store an $m$-bit key in a $n$-ary tree.", "We store an $m$-bit key in a $n$-ary tree."),
    ("latex", "It works.\\footnote{She ate a apple.}", "It works.\\footnote{She ate an apple.}"),
    ("rst", "She ate a apple::\n\n    a apple\n", "She ate an apple::\n\n    a apple\n"),
    ("rst", "She ate a apple\n===============\n", "She ate an apple\n================\n"),
    ("html", '<p title="a apple">She ate a <b>apple</b>.', '<p title="a apple">She ate an <b>apple</b>.'),
    ("html", "<p>We&rsquo;ll recieve&nbsp;it.</p>", "<p>We&rsquo;ll receive&nbsp;it.</p>"),
]


@pytest.mark.parametrize(("syntax", "source", "expected"), CASES)
def test_corrections(checker, syntax, source, expected):
    assert checker.correct(source, syntax) == expected
    assert same_structure(read(source, syntax), expected, syntax)


def test_a_quotation_is_reported_but_not_safe(checker):
    (finding,) = checker.check("<blockquote>\n🎉 She ate a apple.</blockquote>", "html")
    assert (finding.line, finding.column, finding.replacement, finding.safe) == (2, 11, "an", False)


ESSAY = [
    "Last spring my brother bought a <old> bicycle from teh man who lives next door. "
    "He spent two week in the garage, and he did not <recieve any help> from us.",
    "On Sunday we rode to the the lake. It took a hour, because the road was very steep.",
]
FORMS = {
    "markdown": ("", "*", "*"),
    "latex": ("", "\\emph{", "}"),
    "rst": ("", "**", "**"),
    "html": ("<p>", "<em>", "</em>"),
}


def essay(width, paragraph="", opener="", closer=""):
    marks = str.maketrans({"<": opener, ">": closer})
    return "\n\n".join(paragraph + textwrap.fill(text, width).translate(marks) for text in ESSAY) + "\n"


def summary(findings):
    return [(f.original.strip(), f.replacement and f.replacement.strip(), f.rule, f.safe) for f in findings]


@pytest.mark.parametrize("syntax", FORMS)
@pytest.mark.parametrize("width", [1000, 72, 40, 22])
def test_an_essay_has_the_same_findings_in_every_format(checker, syntax, width):
    expected = summary(checker.check(essay(1000)))
    assert len(expected) >= 5
    assert summary(checker.check(essay(width, *FORMS[syntax]), syntax)) == expected


def test_a_glossary_term_is_reported_but_not_safe(checker):
    (finding,) = checker.check(".. glossary::\n\n   She ate a apple\n      It is a fruit.\n", "rst")
    assert (finding.replacement, finding.safe) == ("an", False)
    assert "links" in finding.held_back

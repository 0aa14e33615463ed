import random
import re
import textwrap
from itertools import pairwise

import pytest

from gec_cli.correction.edits import Edit
from gec_cli.correction.locating import locate_all
from gec_cli.text.finding import Splice, splice
from gec_cli.text.projection import project
from gec_cli.text.readers import read
from gec_cli.text.sentences import split
from gec_cli.text.structure import same_structure
from gec_cli.text.tokens import PLACEHOLDER

GRID = "+---------+---+\n| {} | c |\n+---------+---+"

# The change is written as the checker reads the prose: "what comes before[old|new]".
CASES = [
    ("text", "We went to the\nthe shop.", "to [the |]", "We went to\nthe shop."),
    ("markdown", "a\nthe big cat", "[the |]", "a\nbig cat"),
    ("markdown", "a\nbig\ncat", "[big |]", None),
    ("markdown", "a the\nthe\ncat", "the [the |]", "a\nthe\ncat"),
    ("markdown", "a the *the* cat", "the [the |]", "a *the* cat"),
    ("markdown", "a *big* cat", "[big |]", None),
    ("markdown", "a *very big* cat", "[big |]", "a *very* cat"),
    ("markdown", "a [very big](u) cat", "[very |]", "a [big](u) cat"),
    ("markdown", "a\nthe - cat", "[the |]", None),
    ("markdown", "a\nthe 1. cat", "[the |]", None),
    ("markdown", "a\nthe `cat`", "[the |]", "a\n`cat`"),
    ("markdown", "see\nit.", "[ it|]", None),
    ("markdown", "a *b*,\nc", "[,|]", "a *b*\nc"),
    ("markdown", "see [cats](u) go", "see [|the ]", "see the [cats](u) go"),
    ("markdown", "> see\n> *cats*", "see [|the ]", "> see\n> the *cats*"),
    ("markdown", "so **then**\nwe go", "then[|,]", "so **then**,\nwe go"),
    ("markdown", "see [this](u)", "this[|.]", "see [this](u)."),
    ("markdown", "if `a` we go", "□[|,]", "if `a`, we go"),
    ("markdown", "use [a][] now\n\n[a]: u", "□[|,]", "use [a][], now\n\n[a]: u"),
    ("markdown", "we some\ntimes go", "[some times|sometimes]", "we sometimes\ngo"),
    ("markdown", "we go some\ntimes.", "[some times|sometimes]", "we go\nsometimes."),
    ("markdown", "a well\nknown cat", "well[ |-]", None),
    ("markdown", "a well\nknown cat", "[well known|well-known]", None),
    ("markdown", "time is\nit now", "[is it|it is]", "time it\nis now"),
    ("markdown", "time [is](u) it", "[is it|it is]", None),
    ("markdown", "is `a` it", "[is □|□ is]", None),
    ("markdown", "a\n*old* cat", "[a old|an older]", "an\n*older* cat"),
    ("markdown", "a **re**cieve", "[recieve|receive]", "a **re**ceive"),
    ("markdown", "a cat", "[cat|c*t_]", "a c\\*t\\_"),
    ("markdown", "a cat", "[cat|big\ncat]", "a big cat"),
    ("latex", "so nets~\\citep{a} win", "nets[|,]", "so nets~\\citep{a}, win"),
    ("latex", "two caf\\'e here", "[café|cafés]", "two caf\\'es here"),
    ("latex", "use \\TeX, and go", "[,|]", None),
    ("latex", "a\\quad\\emph{b}", "a [|the ]", None),
    ("latex", "a % b\nthe cat", "[the |]", "a % b\ncat"),
    ("latex", "a cat", "[cat|5% & $]", "a 5\\% \\& \\$"),
    ("html", "<p>he don&rsquo;t go", "[don’t|doesn’t]", "<p>he doesn&rsquo;t go"),
    ("html", "<p>a <b>big </b>cat", "[big |]", None),
    ("html", "<p>a cat", "[cat|<cat’s>]", "<p>a &lt;cat&rsquo;s&gt;"),
    ("rst", "a cat", "[cat|cat_]", "a cat\\_"),
    ("rst", "A owl\n=====", "[A|An]", "An owl\n======"),
    ("rst", "=====\nA owl\n=====", "[A|An]", None),
    ("rst", GRID.format("a owl  "), "[a|an]", GRID.format("an owl ")),
    ("rst", GRID.format("the owl"), "[the|an]", GRID.format("an owl ")),
    ("rst", GRID.format("a eagle"), "[a|an]", None),
    ("rst", GRID.format("A owl   | b |\n| =====  "), "[A|An]", None),
    ("rst", GRID.format("A owl   |   |\n| =====  "), "[A|An]", GRID.format("An owl  |   |\n| ====== ")),
    ("rst", GRID.format("he have | b |\n| went   "), "[have went|has gone]", None),
    (
        "rst",
        GRID.format("he has  | b |\n| went   "),
        "[has went|has gone]",
        GRID.format("he has  | b |\n| gone   "),
    ),
    ("latex", "he have\\footnote{A note.} went", "[have went|has gone]", None),
    ("latex", "he have\\footnote{\\url{a}} went", "[have went|has gone]", "he has\\footnote{\\url{a}} gone"),
    ("rst", "======  =\na owl   b\n======  =", "[a|an]", "======  =\nan owl  b\n======  ="),
]


def changed(source, syntax, change):
    document = read(source, syntax)
    splices = project(document, document.blocks[0], change)
    return splices and splice(source, splices)


@pytest.mark.parametrize(("syntax", "source", "change", "expected"), CASES)
def test_projection(syntax, source, change, expected):
    before, old, new, _ = re.split(r"[\[|\]]", change.replace("□", PLACEHOLDER))
    start = read(source, syntax).blocks[0].text.index(before + old) + len(before)
    assert changed(source, syntax, Splice(start, start + len(old), new)) == expected
    assert expected is None or same_structure(read(source, syntax), expected, syntax)


WRAPPERS = {
    "markdown": ["*{}*", "__{}__", "[{}](u)", "`{}`", "<b>{}</b>"],
    "latex": ["\\emph{{{}}}", "{{\\bf~{}}}", "${}$", "{}~\\citep{{a}}", "``{}''"],
    "rst": ["*{}*", "**{}**", "``{}``", "`{}~<u>`__"],
    "html": ["<i>{}</i>", "<a~href=u>{}</a>", "<code>{}</code>", "&ldquo;{}&rdquo;"],
}


def paragraph(rng, syntax):
    phrases = [" ".join(rng.choices(["cat", "the", "we", "go"], k=rng.randint(1, 2))) for _ in range(8)]
    marked = [rng.choice(WRAPPERS[syntax] + ["{}", "{},"] * 2).format(phrase) for phrase in phrases]
    lines = textwrap.wrap(f"So {' '.join(marked)} end.", rng.randint(8, 40), break_long_words=False)
    return rng.choice(["\n", "\r\n"]).join(lines).replace("~", " ")


def changes_in(text):
    for match in re.finditer(r"(?<!\w)(?=(\w+)(,? )(\w+))", text):
        (start, middle), (second, end) = match.span(1), match.span(3)
        yield from (Splice(start, start, "an "), Splice(middle, second, "; "), Splice(start, middle, "dog"))
        if match[2] == " ":
            yield from (Splice(start, second, ""), Splice(middle, end, ""), Splice(middle, middle, ","))
            yield from (Splice(start, end, new) for new in (match[1] + match[3], f"{match[3]} {match[1]}"))
        else:
            yield Splice(middle, middle + 1, "")


@pytest.mark.parametrize("syntax", WRAPPERS)
def test_a_change_is_made_exactly_or_not_at_all(syntax):
    rng = random.Random(2)
    made = []
    for source in (paragraph(rng, syntax) for _ in range(20)):
        text = read(source, syntax).blocks[0].text
        for change in changes_in(text):
            after = changed(source, syntax, change)
            made.append(after is not None)
            if after:
                assert same_structure(read(source, syntax), after, syntax), (source, after)
                assert read(after, syntax).blocks[0].text == splice(text, [change]), (source, after)
    assert sum(made) > 0.7 * len(made)


NESTED = [
    ("latex", "so we\\footnote{the cat\\footnote{we go} go} go the\\thanks{a cat}\ncat go"),
    ("rst", "+---------+---------+\n| so we   | the cat |\n| go the  | we go   |\n+---------+---------+"),
    ("rst", "=======  =======\nso we    the cat\ngo the   we go\n         the cat\n=======  ======="),
]


@pytest.mark.parametrize(("syntax", "source"), NESTED)
def test_findings_do_not_overlap_where_one_block_lies_inside_another(syntax, source):
    rng, document = random.Random(3), read(source, syntax)
    sentences = [sentence for block in document.blocks for _, sentence in split(block)]

    def any_edit(text):
        start, end, new = rng.choice([*changes_in(text), Splice(0, len(text), "x y z")])
        return Edit(start, end, rng.choice([new, new, None]), "other", "", 1, True, ())

    for _ in range(300):
        findings = locate_all(document, {sentence: [any_edit(sentence.text)] for sentence in sentences})
        assert len(findings) == len(sentences)
        assert all(one.end <= other.start for one, other in pairwise(findings)), findings
        fixes = [finding for finding in findings if finding.safe]
        whole = splice(source, [Splice(fix.start, fix.end, fix.replacement) for fix in fixes])
        assert whole == splice(source, [change for fix in fixes for change in fix.splices])

import random
import subprocess
import sys

import pytest

from gec_cli.errors import GecError
from gec_cli.text.markup.builder import DEEPEST_NESTING
from gec_cli.text.readers import SYNTAXES, ignore_comment, read, syntax_for
from gec_cli.text.structure import same_structure

MARKUPS = ("markdown", "latex", "rst", "html", "mdx", "quarto", "asciidoc", "typst")


def test_syntaxes_by_suffix():
    assert {"text", *MARKUPS, "notebook"} <= set(SYNTAXES)
    paths = [
        "a.txt",
        "b/README.MD",
        "a.tex",
        "a.rst",
        "a.htm",
        "a.mdx",
        "a.Rmd",
        "a.adoc",
        "a.typ",
        "a.png",
        "md",
    ]
    assert [syntax_for(path) for path in paths] == ["text", *MARKUPS, None, None]
    with pytest.raises(GecError, match="unknown syntax 'org'"):
        read("", "org")


def test_plain_text_imports_no_parser():
    code = "import sys, gec_cli.text.readers as r; r.read('a', 'text'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"pyromark", "pylatexenc", "html.parser"} & set(modules.split())


def test_included_files():
    source = "\\input{a/b}\n% \\input{no}\n\\include{c.tex} \\input d\n\\verb|\\input{no}|"
    assert read(source, "latex").includes == ["a/b", "c.tex", "d"]
    assert read(source, "markdown").includes == []


@pytest.mark.parametrize("syntax", MARKUPS)
def test_the_offered_comment_silences_the_next_paragraph(syntax):
    assert not read(f"{ignore_comment(syntax)}\n\nOne.", syntax).blocks
    assert ignore_comment("text") is None


@pytest.mark.parametrize(
    ("syntax", "before", "after", "same"),
    [
        ("text", "a b\nc", "an b\nc", True),
        ("text", "a b\nc", "a b c", False),
        ("markdown", "a *b* `c`", "an *bs*, \\* `c`.", True),
        ("markdown", "a *b c*", "a *b *", False),
        ("markdown", "a `b`", "a `c`", False),
        ("markdown", "a [b](c)", "a [b](d)", False),
        ("markdown", "a\nthe 1. b", "a\n1. b", False),
        ("latex", "a \\emph{b}", "an \\& \\emph{c}", True),
        ("latex", "a b", "a % b", False),
        ("latex", "a $b$", "a $c$", False),
        ("rst", "A b\n====", "An bs\n=====", True),
        ("rst", "A bc\n====", "An bc\n====", False),
        ("rst", "a:\n\n  b", "a::\n\n  b", False),
        ("html", "<p>a b", "<p>an &amp; b", True),
        ("html", "<p id=a>b", "<p id=an>b", False),
    ],
)
def test_same_structure(syntax, before, after, same):
    assert same_structure(read(before, syntax), after, syntax) == same


@pytest.mark.parametrize(
    ("syntax", "opener"),
    [
        ("markdown", "> "),
        ("markdown", "- "),
        ("latex", "\\emph{"),
        ("rst", "- "),
        ("html", "<div>"),
        ("asciidoc", "> "),
        ("typst", "#emph["),
    ],
)
def test_nesting_is_limited(syntax, opener):
    assert read(opener * 40 + "Text.", syntax).blocks[0].text == "Text."
    with pytest.raises(GecError, match=f"^the markup is nested more than {DEEPEST_NESTING} levels deep$"):
        read(opener * 5000 + "Text.", syntax)


@pytest.mark.parametrize(
    ("limit", "unit"),
    [("builder.MOST_BLOCKS", "- a\n"), ("builder.MOST_PIECES", "a *b* "), ("masking.MOST_MARKS", "`a` ")],
)
def test_what_takes_much_memory_for_its_size_is_limited(monkeypatch, limit, unit):
    monkeypatch.setattr(f"gec_cli.text.markup.{limit}", 100)
    assert read("Text " + unit * 40, "markdown").blocks
    with pytest.raises(GecError, match=" 100 "):
        read(unit * 101, "markdown")


def test_tags_that_need_no_end_do_not_nest():
    assert len(read("<p><font>Text.<li>Text." * 500, "html").blocks) == 1000


SCRAPS = {
    "markdown": "* ** _ ` ``` [ ] ](u) [] ![ > - 1. # | |-| $ $$ \\ &amp; <b> </b> <div> </div> <pre> <!--",
    "latex": r"{ } $ $$ \[ \] % & ~ `` \\ \ \' \emph \footnote{ \cite \item \verb \begin{quote} \end{quote}",
    "rst": "* ** ` `` `_ | :: .. :a: - 1. ==== +-+ | === \\ note:: [1]_ <u> >>>",
    "html": "< > </ <p> </p> <b> </b> <q> <td> <br> <code> <sup> <script> <!-- --> <![ <? & &# &amp; ' =",
    "mdx": "* ` ``` [ ](u) > - # | { } {/* */} <A <A> </A> <B/> <> </> <p> </p> <br/> <Code> ' import $$ \\",
    "quarto": "* ` ``` ```{r} ::: [ ] {.a} --- +---+ -- | a: \\a \\@ref( ) $$ - >",
    "asciidoc": "* ** _ ` + # [ ] [a] << >> , link:a[ footnote:[ ---- ==== -- |=== | a| :: = . // :a: > \\",
    "typst": '* _ ` $ [ ] ( ) { } #a #emph[ #footnote[ #let #if else = - / @a <a> // /* */ \\ " ; ~',
}
COMMON = ["word", "Two words.", "  ", "\n\n", "\r\n", *"  \n\n\r\té🎉\xa0\0\ud800"]


@pytest.mark.parametrize("syntax", MARKUPS)
def test_any_jumble_is_read_as_spans_of_the_source(syntax):
    rng = random.Random(1)
    scraps = [*SCRAPS[syntax].split(), *COMMON * 2, ignore_comment(syntax), "\ufeff"]
    for _ in range(1500):
        source = "".join(rng.choices(scraps, k=rng.randint(0, 25)))
        for block in read(source, syntax).blocks:
            reached = 0
            for piece in block.pieces:
                assert piece.text and reached <= piece.start <= piece.end <= len(source), repr(source)
                assert not piece.verbatim or piece.text == source[piece.start : piece.end], repr(source)
                assert not piece.verbatim or not {"\r", "\n"} & set(piece.text), repr(source)
                reached = piece.end

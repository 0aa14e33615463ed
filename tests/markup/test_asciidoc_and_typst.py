import pytest
from prose import prose

ASCIIDOC = [
    ("= Title\nAnn Lee <a@b.c>\nv1.0\n:d: e f \\\n  g h\n\nOne\ntwo.", ["# Title", "One two."]),
    ("One *big* _red_ **b**us, a_b and 2 * 3.", ["One big red bus, a_b and 2 * 3."]),
    ("Run `a b`, +c d+, {e}, kbd:[f g], [.path]_h i_ or pass:[j k].", ["Run □, □, □, □, □ or □."]),
    ("See <<a>>, <<b,the text>>, https://c.d[this^] or https://e.f/g_h.", ["See □, the text, this or □."]),
    ("It isfootnote:[A note.] whole[[a]].", ["It is whole.", "- A note."]),
    ('A "`word`" and link:a[b,window=c].', ['A "word" and □.']),
    ("[source,c]\n----\na b\n\nc d\n----\n\n....\ne f\n....\n\n////\ng h\n////\n\n i j\nk l", []),
    ('Title\n=====\n\nSay "`a b`" now.', ["# Title", 'Say "□" now.']),
    ("[source]\n* a b\nc d\n\n[plantuml]\n--\ne f\n--\n\n[stem]\ng h", []),
    (".A title\n[NOTE]\n====\nOne.\n====\n\nTIP: Two.", ["# A title", "One.", "- Two."]),
    ("* one\ntwo\n** [x] three\n+\n----\na b\n----\n<1> Four.", ["- one two", "- three", "- Four."]),
    ("term:: One.\nother::\n\tTwo\n\tthree.", ["# term", "- One.", "# other", "- Two three."]),
    ("[quote,A b]\n____\nTheirs.\n____\n\n> Too.", ["> Theirs.", "> Too."]),
    ("|===\n|a b |c\n\n2+|d\ne m|f g\n|===", ["# a b", "# c", "# d e"]),
    ('[cols="1m,2"]\n|===\n|a b|c\n|===\n\n,===\nd e,f\n,===', []),
    ("One\n// a b\ntwo.\nifdef::c[]\nThree.\nendif::[]\nimage::d.png[e f]", ["One two.", "Three."]),
    ("== A title\n\nSee <<_a_title>>.\n\nOther\n-----\nText.", ["> # A title", "See □.", "# Other", "Text."]),
]
TYPST = [
    ("= Title <a>\nOne *big*\n_red_ a_b.", ["# Title", "One big red a_b."]),
    ("Run `a b`, $c d$, #e.f(g)[h i], @fig:j or https://k.l/m_n.", ["Run □, □, □, □ or □."]),
    ("Nets @lee2020 are in @kim2021[p. 3].", ["Nets are in □."]),
    ('A #emph[big] #link("a b")[bus]#footnote[A note.] goes.', ["A big bus goes.", "- A note."]),
    ('#import "a": b\n#let c(d) = {\n  [e f]\n\n  "g ] h"\n}\n#set text(i: 1)\nOne.', ["One."]),
    ('#figure(\n  image("a b"),\n  caption: [A cat],\n) <c>\n#table([d], [e])', ["- A cat", "# d", "# e"]),
    ("#if a [One.] else { b } Two.\n\n#theorem[\n  Three.\n]", ["□ Two.", "- Three."]),
    ("- one\n  two\n+ Three.\nFour.\n/ Term: five", ["- one two", "- Three.", "Four.", "- Term: five"]),
    ("We get\n$ a b $\nwhere it ends.\n```c\nd e\n```", ["- We get □", "- where it ends. □"]),
    ("One /* a /* b */ c */ two // d e\nthree \\# [sic]---so.", ["One two three # [sic]—so."]),
    ('#quote[Theirs.]\n\n#code-block[a b]\n\nSay #text(lang: "fr")[c d] now.', ["> - Theirs.", "Say □ now."]),
    ('If $"$" #f($a b$) c d$ holds, #strike[e f] go.', ["If □ holds, go."]),
]
CASES = {"asciidoc": ASCIIDOC, "typst": TYPST}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("syntax", "source", "expected"), [(syntax, *case) for syntax, cases in CASES.items() for case in cases]
)
def test_prose(syntax, source, expected, line_end):
    assert prose(source.replace("\n", line_end), syntax) == expected

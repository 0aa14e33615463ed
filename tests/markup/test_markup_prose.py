"""What each reader takes for prose. "□" is a placeholder, and a prefix gives a role other than paragraph."""

import pytest
from prose import prose

MARKDOWN = [
    ("One *big*\n  **red** [bus](u 'a title').", ["One big red bus."]),
    ("Run `a b`, $x y$, <https://a.b> or ![a b](c).", ["Run □, □, □ or □."]),
    ("It costs $5 and $6.", ["It costs $5 and $6."]),
    ("---\na: b c\n---\nText.\n\n---\nTitle\n---", ["Text.", "# Title"]),
    ("\ufeff+++\r\na = 'b c'\r\n+++\r\nText.", ["Text."]),
    ("# Title {#id}\n\n- [x] one\n  two\n1. Three.", ["# Title", "- one two", "- Three."]),
    ("| a b | `c` |\n|-|-|\n| d \\| e | f |", ["# a b", "# d | e", "# f"]),
    ("> One\n> two.\n\n> [!NOTE]\n> Mine.", ["> One two.", "Mine."]),
    ("Use [key], [key][] and [this][key].\n\n[key]: u 'a b'", ["Use □, □ and this."]),
    ("See [this][elsewhere] and [[A page]].", ["See [this]□ and □."]),
    ("A note[^1], then more.\n\n[^1]: The note.", ["A note, then more.", "- The note."]),
    ("Fish &amp; chips, 2 \\* 3, a\\\\b.", ["Fish & chips, 2 * 3, a\\b."]),
    ("Press <kbd>a *b*</kbd> or <b>this</b> <name>.", ["Press □ or this □."]),
    ("<details><summary>More</summary>\n\nText.\n\n</details>", ["- More", "Text."]),
    ("<div>\n```\na b\n```\n</div>\n\n<pre>\n\nc d\n\n</pre>", []),
    ("> <div>\n\nMine.", ["Mine."]),
    ("Then run\n\n    a b\n\nand wait.", ["- Then run", "- and wait."]),
    ("$$\na b\n\n- c\n$$\n\nSo \\( a b \\) holds.", ["So □ holds."]),
    ("Use {{ a b }} here.\n\n{% highlight c %}\na b\n{% endhighlight %}", ["Use □ here."]),
    ("!!! note\n\n:::tip a b\n\nGo :tada: now.", ["Go □ now."]),
    ('!!! note "A b"\n\n    One.\n\n        c d\n\n    ???+ tip\n\n        Two.', ["- One.", "- Two."]),
    ('=== "A b"\n    One.\n\n!!! Not a type\n\n    c d', ["- One."]),
    ("::: a.b\n    options:\n      c: d e\n\n:::{figure} f\n:alt: g h\nA cat\n:::", ["- A cat"]),
    ('(a-b)=\n\n--8<-- "c d"\n\nexport const e = {\n  f: "g h"\n}\n\nSee {ref}`i j`.', ["See □."]),
    ("We can\nexport default values.", ["We can export default values."]),
    ("He ~~go~~ goes by <del>a</del><ins>an</ins> ox. ~~All of it.~~", ["He goes by an ox."]),
    ("It goes  \non.\\\nName  \nStreet", ["It goes on.", "- Name", "Street"]),
    ("- [Downloads](a)\n- [Read this first.](b)", ["- Read this first."]),
    ("# A title\n\nSee [it](#a-title) now.", ["> # A title", "See it now."]),
    ("🎉 é *a*\rb\r\rc.", ["🎉 é a b", "c."]),
]
LATEX = [
    ("One \\emph{big}\n  {\\bf red} \\href{a%20b}{bus}.", ["One big red bus."]),
    ("If $a$$b$ or \\(c\\), see Fig.~\\ref{a b} and \\citet[p.~3]{c}.", ["If □ or □, see Fig. □ and □."]),
    ("Nets~\\citep{a}, like trees \\cite{b}, are in \\cite{c}.", ["Nets, like trees, are in □."]),
    ("``Na\\\"ive'' caf\\'{e}s---50\\% of Stra\\ss e.", ['"Naïve" cafés—50% of Straße.']),
    ("One % a b\n% c\ntw%\n  o.\r\n\r\nThree.", ["One two.", "Three."]),
    ("Use \\mine[a b]{c d}\n{e f}, \\verb|{ a|, {\\tt a b} or \\url{a%b}.", ["Use □, □, □ or □."]),
    ("\\begin{mine}a b\\begin{mine}c\\end{mine}d\\end{mine}Text.", ["Text."]),
    ("\\begin{verbatim}\n\\begin{verbatim} $ { a b\n\\end{verbatim}\nText.", ["Text."]),
    ("We get\n\\[ a b \\]\nwhere it ends.", ["- We get □", "- where it ends."]),
    ("It is\\footnote{A note.} whole.", ["It is whole.", "- A note."]),
    ("\\section*[a b]{A title}\\label{a b}\nText.", ["# A title", "Text."]),
    ("\\begin{itemize}[a b]\\item [c d] one \\item Two.\\end{itemize}", ["- one", "- Two."]),
    (
        "\\begin{tabular}{l l}a b & c \\\\ \\hline \\multicolumn{2}{c}{d}\\end{tabular}",
        ["# a b", "# c", "# d"],
    ),
    ("\\begin{figure}[ht]\\includegraphics{a b}\n\\caption{A cat}\\end{figure}", ["- A cat"]),
    ("\\begin{quote}Theirs.\\end{quote} \\enquote{Mine}.", ["> Theirs.", '- "Mine".']),
    ("\\newcommand\\section[1]{a b \\begin{c}}\\def\\x#1.{c d}\\let\\a\\item Text.", ["Text."]),
    ("\\newtheorem{thm}{Theorem}\\begin{thm}[a b]It holds.\\end{thm}", ["It holds."]),
    ("\\iffalse a \\ifx b \\fi c \\fi\n\\vskip 1em plus 2pt\nText.", ["Text."]),
    ("\\documentclass{a}\nb c\\title{Title}\n\\begin{document}Text.\\end{document}d e", ["# Title", "Text."]),
    ("We get \\be a b \\ee and \\ba too.", ["- We get □", "- and □ too."]),
    ("\\def\\on{\\begin{align*}}\\newcommand{\\off}{\\end{align*}}\\on a b \\off Text.", ["Text."]),
    ("\\newcommand{\\be}{\\begin{enumerate}}\\be \\item One. \\ee", ["One."]),
    ("Nets \\citep [p. 3]{a b} use \\mine\n [c]{d e} or \\mine [sic].", ["Nets use □ or □ [sic]."]),
    ("\\begin{tabular}{l}\\cmidrule(lr){1-2} a b\\end{tabular}", ["# a b"]),
    ("\\Cref{a,b} show it, and \\cref{c} does.", ["□ and □ show it, and □ does."]),
    ("An open $a b\n\nText } here.\\", ["An open □", "Text here."]),
]
RST = [
    ("One *big*\n**red** `bus <u>`_.", ["One big red bus."]),
    ("Run ``a b``, :func:`c`, `d e`_, f_, |g h| or `i j`.", ["Run □, □, □, □, □ or □."]),
    ("See :ref:`the guide <a b>` [1]_, 2 * 3, a*b and \\*c.", ["See the guide, 2 * 3, a*b and *c."]),
    ("=====\nTitle\n=====\n\nPart\n----\nText.\n\n----\n\nMore.", ["# Title", "# Part", "Text.", "More."]),
    ("It is::\n\n\ta b\n\n        c d\n\nOr ::\n\n> e f\n\n>>> g h\ni j", ["- It is", "- Or"]),
    ("- one\n  two::\n\n    a b\n\n  three\n\n#. Four.", ["- one two", "- three", "- Four."]),
    ("A. Smith wrote\nthis.", ["A. Smith wrote this."]),
    ("term : a b\n   Its meaning.", ["# term", "- Its meaning."]),
    (":author: a b\n:param x: the size\n   of it", ["- the size of it"]),
    ("-a FILE, --all  read it\n\n| one\n| two", ["- read it", "- one", "- two"]),
    ("Mine.\n\n   Theirs.\n\n.. epigraph::\n\n   Too.", ["Mine.", "> - Theirs.", "> - Too."]),
    (".. note:: One\n   two.\n   :class: a b\n\n   .. code:: c\n\n      d e", ["- One two."]),
    (".. py:function:: f(a b)\n   :async:\n\n   Does it.\n\n.. mine::\n\n   c d", ["- Does it."]),
    (".. versionadded:: 1.2 A flag.", ["- A flag."]),
    (".. a b\n   c d\n\n.. _e f: g\n.. |h| replace:: i j\n.. [1] A note.", ["- A note."]),
    (
        "+-----+---+\n| a b | c |\n| d   |   |\n+-----+---+\n| e f g h |\n+-----+---+",
        ["# a b d", "# c", "# e f g h"],
    ),
    ("===  ===\na b  c\n     d\n---  ---\ne    f g h\n===  ===", ["# a b", "# c d", "# e", "# f g h"]),
    ("A title\n=======\n\nSee `a title`_.", ["> # A title", "See □."]),
    ("\ufeffOne\r\ntwo.\r\n\r\nThree.", ["One two.", "Three."]),
]
HTML = [
    ("<p title='a b'>One <i>big\n </i> <a href='c d'>bus</a>.", ["One big bus."]),
    ("<p>Run <code>a <b>b</b></code> or <img alt='c d'>.", ["Run □ or □."]),
    ("<p>If a < b & c &gt; d, don&rsquo;t&nbsp;&mine;.", ["If a < b & c > d, don’t □."]),
    ("<!doctype html><title>Title</title><script>a<p>b</script><style>c d</style>", ["# Title"]),
    ("<pre>a <b>b</b></pre><!-- c d --><![CDATA[e > f]]><![g h]><nav>i j</nav>", []),
    ("<ul><li>one<li>Two.</ul><p>Three.<p>Four.", ["- one", "- Two.", "Three.", "Four."]),
    ("<table><tr><td>a<td>b<tr><th>c</table>", ["# a", "# b", "# c"]),
    ("<blockquote><p>Theirs.</blockquote><p>A <q>word</q>.", ["> Theirs.", 'A "word".']),
    ("<p>Say <i lang=fr>a b</i> or <span class='x math'>c d</span>.", ["Say □ or □."]),
    ("<html translate=no><article class='type-post'>Text.", ["Text."]),
    ("<p>Water<sup>1</sup> is H<sub>2</sub>O.", ["Water is H□O."]),
    ("<p>It goes<br>on, <?php a b ?> and {{ c d }}.", ["It goes on, □ and □."]),
    ("<p>It is <del>a</del><ins>an</ins> ox.<p><s>a b</s>", ["It is an ox."]),
    ("<p>The <x-link>cat</x-link> is <label>here</label>.", ["The cat is here."]),
    ("<x-row>One</x-row><x-row>Two</x-row><label>Name</label>", ["One", "Two", "# Name"]),
    ("<p>Text.<a href='never closed>a b", ["Text."]),
]
CASES = {"markdown": MARKDOWN, "latex": LATEX, "rst": RST, "html": HTML}


@pytest.mark.parametrize(
    ("syntax", "source", "expected"), [(syntax, *case) for syntax, cases in CASES.items() for case in cases]
)
def test_prose(syntax, source, expected):
    assert prose(source, syntax) == expected


COMMENTS = {"markdown": "<!-- {} -->", "latex": "% {}", "rst": ".. {}", "html": "<!--{}-->"}
COMMENTS |= {"mdx": "{{/* {} */}}", "quarto": "<!-- {} -->", "asciidoc": "// {}", "typst": "/* {} */"}


@pytest.mark.parametrize("syntax", COMMENTS)
@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["One.", "gec: off", "Two.", "Three.", "gec: on", "Four."], ["One.", "Four."]),
        (["gec: on", "One.", "gec:off because", "Two."], ["One."]),
        (["One.", "gec: ignore", "Two.\nThree.", "Four.", "gec: ignore"], ["One.", "Four."]),
        (["gec: offer", "One."], ["One."]),
    ],
)
def test_comments_silence_prose(syntax, parts, expected):
    opener = "<p>" * (syntax == "html")
    source = "\n\n".join(COMMENTS[syntax].format(part) if "gec" in part else opener + part for part in parts)
    assert prose(source, syntax) == expected


@pytest.mark.parametrize(
    ("syntax", "source", "expected"),
    [
        ("markdown", "One.\nTwo goes <!-- gec: ignore -->\non. Three.", ["One.", "Three."]),
        ("markdown", "One. Two <!-- gec: off -->a<!-- gec: on --> words. Three.", ["One.", "Three."]),
        ("markdown", "|a|b|\n|-|-|\n|c|d <!-- gec: ignore -->|\n|e|", ["# a", "# b", "# e"]),
        ("markdown", "`<!-- gec: off -->` is off.", ["□ is off."]),
        ("latex", "One.\nTwo. % gec: ignore\nThree.", ["One.", "Three."]),
        ("latex", "One.\n% gec: ignore\nTwo.\nThree.\n\nFour.", ["One.", "Four."]),
        ("latex", "It is 5\\% gec: off", ["It is 5% gec: off"]),
    ],
)
def test_comments_inside_a_paragraph(syntax, source, expected):
    assert prose(source, syntax) == expected

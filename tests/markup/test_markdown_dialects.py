import pytest
from prose import prose

MYST = [
    ("```{note}\nOne *two*.\n```\nThree.", ["One two.", "Three."]),
    ("```{note} \nOne.\n``` ", ["One."]),
    ("One.\n\n:::{code-block} text\na b\n\n~~~\nc d\n:::\n\nTwo.", ["One.", "Two."]),
    ("```{code-cell} python\na b\n```\n\n:::{mermaid}\nc d", []),
    ("````{tip}\n:class: a b\n\nOne.\n```c\nd e\n```\n:::{math}\nf g\n:::\n````", ["One."]),
    ("```{figure} a.png\n---\nalt: b c\n---\nA cat.\n```", ["A cat."]),
    ("````md\n```{note}\na b\n```\n````", []),
    ("```{note}\nOne.\n```c\na b\n```\nTwo.\n```\nc d\n```", ["Two."]),
    ("- One.\n\n  ```{warning}\n  Two.\n  ```", ["- One.", "- Two."]),
    ("% a b\n\n% gec: ignore\nOne.\n\nTwo.", ["Two."]),
    ("# A title\n\nSee {ref}`A title`.", ["> # A title", "See □."]),
]
MDX = [
    ("import A from 'a b'\nimport {\n  c d\n\n} from 'e'\n\nOne.", ["One."]),
    ("export const a = {\n  b: 'c }',\n\n  d: `e f`\n}\n\nWe can\nimport goods.", ["We can import goods."]),
    ("<A b='c > d' e={{f: 'g h'}}\n   i>\n  One\n  two.\n</A>", ["One two."]),
    (
        "<A>\n    <B>\n        One\n        Two.\n        ```\n        c d\n        ```\n    </B>\n</A>",
        ["One Two."],
    ),
    ("Use {a.b} or <Icon c='d e' /> in <Link to='f'>the page</Link>.", ["Use □ or □ in the page."]),
    ("<Note>One.</Note>\n<Note>two</Note>", ["One.", "- two"]),
    ("<CodeBlock>\na b\n\nc d\n</CodeBlock>\n\nPress <kbd>e f</kbd> now.", ["Press □ now."]),
    ("{a.map(b => (\n  <p>Don't c d</p>\n\n))}\n\nOne {/* e f */} two.", ["One two."]),
    ("Use `<A {` and \\{ it. ``` too\n\n## Title {#id}", ["Use □ and { it. ``` too", "# Title"]),
    ("| a | b |\n|-|-|\n| <B>c</B> d | e<br/>f |", ["# a", "# b", "# c d", "# e f"]),
    ("<ul>\n  <li>one</li><li>two</li>\n</ul>", ["- one", "- two"]),
    ("1. One.\n    ```\n    a b\n    ```\n\n    Two.", ["- One.", "Two."]),
    ("One. {/* gec: ignore */}\n\nTwo.", ["Two."]),
]
QUARTO = [
    ("---\ntitle: a b\n---\n\n```{r, eval=`c`}\nd e\n\nf g\n```\n\nIt is `r h i`.", ["It is □."]),
    ("::: {.callout-note}\nOne.\n:::\n\n```{note}\na b\n```", ["One."]),
    ("See \\@ref(fig:a) and \\gls{b c} or [this]{d=e} {{< f g >}}.", ["See □ and □ or [this]□ □."]),
    ("+---+---+\n| a | b |\n+---+---+\n\nOne.", ["One."]),
    ("One.\n\na b  c d\n---  ---\ne f  g h\n\nTwo.", ["One.", "Two."]),
    ("--------\na b  c d\n---  ---\ne f  g h\n\ni j  k l\n--------\n\nOne.", ["One."]),
    ("One.\n\n---\nkey: a b\n---\n\nTitle\n-----", ["One.", "# Title"]),
]
CASES = {"markdown": MYST, "mdx": MDX, "quarto": QUARTO}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("syntax", "source", "expected"), [(syntax, *case) for syntax, cases in CASES.items() for case in cases]
)
def test_prose(syntax, source, expected, line_end):
    assert prose(source.replace("\n", line_end), syntax) == expected

import pytest

from gec_cli.text.comments.style import is_comment_style
from gec_cli.text.finding import Splice
from gec_cli.text.projection import project
from gec_cli.text.readers import read


def prose(source, language="python"):
    """A placeholder is shown as X."""
    return [block.text.replace("\ufffc", "X") for block in read(source, language).blocks]


def docstring(text):
    return 'def run():\n    """' + text.replace("\n", "\n    ") + '\n    """\n'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Adds them.\n\nArgs:\n    left (int): The first\n        of two.\n    *rest: The others.\n\n"
            "Returns:\n    The sum of all.\n\nExample:\n    add one to two",
            ["Adds them.", "The first of two.", "The others.", "The sum of all.", "Example:"],
        ),
        (
            "Adds them.\n\nParameters\n----------\nleft : list of int\n    The first one.\n\n"
            "See Also\n--------\nsum : It adds too.\n\nNotes\n-----\nIt is fast.",
            ["Adds them.", "The first one.", "It is fast."],
        ),
        (
            "Uses :func:`add` and ``a b``::\n\n    add one to two\n\n.. note:: It is fast.\n\n"
            ".. code-block:: text\n\n   add one to two\n\n"
            ":param left: The first\n    one.\n:type left: list of int",
            ["Uses X and X", "It is fast.", "The first one."],
        ),
        (
            "See [the guide](http://a.b/c), **very soon**.\n\n"
            "# The plan\n\n- The first\n  one.\n- The second.",
            ["See the guide, very soon.", "The plan", "The first one.", "The second."],
        ),
        ('It prints "teh end" or \\n and stops at 50% of it.', ["It prints X or X and stops at X of it."]),
        ("Usage:\n  ship new to the sea\n\nIt sails.", ["It sails."]),
        ("Sizes:\n\nsmall    the first one\nlarge    the last one", ["Sizes:"]),
        ("It sails.\n\n:copyright: 2020 by the crew\n:license: see the file", ["It sails."]),
    ],
)
def test_docstrings_are_read_in_their_markup(text, expected):
    assert prose(docstring(text)) == expected


def test_tags_give_up_only_their_descriptions():
    source = """/** Sends {@link Mail the mail} to <b>all</b> of <code>a b</code>.
     * <p>It is fast.
     * @param {Array<{a: int}>} [names=all] - The people
     *   to ask.
     * @throws IOException if the line is down
     * @return the count
     * @author Ann and the crew
     */"""
    expected = [
        "Sends X to all of X.",
        "It is fast.",
        "The people to ask.",
        "if the line is down",
        "the count",
    ]
    assert prose(source, "java") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Load the file\n# Parse the rows\n", ["Load the file", "Parse the rows"]),
        ("# It is in the\n# Public folder.\n", ["It is in the Public folder."]),
        ("a = 1  # the first\nb = 2  # the second\n", ["the first", "the second"]),
        ("a = 1  # the first\n       # of two\n# the rest\n", ["the first of two", "the rest"]),
        ("# TODO(ann): make it fast  # noqa: E501\n", ["make it fast"]),
        ("# The old way:\n# for row in rows:\n#     total += row\n# return total\n", ["The old way:"]),
        ("# Call it with size=1 to make it fast.\n", ["Call it with X to make it fast."]),
        ("# /// script\n# It is a table\n# ///\n", []),
        ('SIZE = 1\n"""It is the size."""\nrun()\n"""It is old code."""\n', ["It is the size."]),
        ('def p_sum(p):\n    """sum is term and term"""\n', []),
        ('def run():\n    f"""It is {a} string."""\n', []),
        ('# It is read.\nrun("""never closed\n# It is not.\n', ["It is read."]),
        ("recieve = 1  # We set recieve here.\n", ["We set X here."]),
        ("is_cidr = recieve_all = 1  # We recieve a cidr.\n", ["We recieve a X."]),
    ],
)
def test_what_is_one_paragraph_and_what_is_none(source, expected):
    assert prose(source) == expected


def test_comments_silence_comments():
    source = (
        "# gec: off\n# It is one.\n# gec: on\n# It is two.\n\n# gec: ignore\n# It is\n# three.\n\n"
        "a = 1  # It is four.  # gec: ignore\n\n# gec: ignore[article]\n# It is five.\n"
    ) + docstring("It is six.\n\ngec: ignore\nIt is seven.")
    assert prose(source) == ["It is two.", "It is five.", "It is six."]
    assert read(source, "python").blocks[1].ignored == {"article"}


@pytest.mark.parametrize(("quotes", "is_made"), [("'", False), ("'''", False), ('"""', True)])
def test_an_apostrophe_never_ends_a_docstring(quotes, is_made):
    document = read(f"{quotes}It is the users{quotes}\n", "python")
    assert bool(project(document, document.blocks[0], Splice(15, 15, "'"))) == is_made


@pytest.mark.parametrize(
    ("marked", "new", "is_style"),
    [
        ("[the] list is empty", "The", True),
        ("the list is empty[]", ".", True),
        ("Return []length of it.", "the ", True),
        ("if []list is empty", "the ", True),
        ("We return []length of it.", "the ", False),
        ("We return []rows here.", "the ", True),
        ("We take one [rows] here.", "row", True),
        ("We take one [lines] here.", "line", False),
        ("We take the [rows ]rows here.", "", False),
        ("Then it [count] them.", "counts", False),
        ("[Test] that it runs.", "Tests", True),
        ("The name []defined by it.", "is ", True),
        ("The name []very long.", "is ", False),
        ("it is [a] error", "an", False),
        ("[Next] value is a map.", None, True),
        ("[Qzxv] value is a map.", None, False),
    ],
)
def test_terseness_and_names_are_no_errors(marked, new, is_style):
    sentence = marked.replace("[", "").replace("]", "")
    span = marked.index("["), marked.index("]") - 1
    assert is_comment_style({"rows", "count", "a"}, sentence, *span, new) == is_style


def test_a_name_is_no_typo(checker):
    comment = "# We always recieve the mail here.\n"
    assert "receive" in checker.correct(comment, "python")
    assert not checker.check(comment + "recieve()\n", "python")


def test_a_name_that_is_a_word_too_is_left_alone(checker):
    comment = "# Then i think that it is done.\n"
    assert "Then I think" in checker.correct(comment, "python", unsafe_fixes=True)
    assert not checker.check(comment + "i = 1\n", "python")


def test_a_fix_across_lines_keeps_the_markers(checker):
    fixed = checker.correct("// We read all of the\n// the files here.\n", "go", unsafe_fixes=True)
    assert fixed in ("// We read all of the\n// files here.\n", "// We read all of\n// the files here.\n")

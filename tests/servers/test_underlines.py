import pytest
from hypothesis import given
from hypothesis import strategies as st

from gec_cli.correction.edits import Edit
from gec_cli.frontends.servers.code_units import CodeUnits
from gec_cli.frontends.servers.http.annotated import Part, read_parts
from gec_cli.frontends.servers.lsp.actions import Actions
from gec_cli.frontends.servers.lsp.snapshot import Snapshot
from gec_cli.frontends.servers.underlines import underlines_in
from gec_cli.options import Options
from gec_cli.text.finding import Splice
from gec_cli.text.plain import read_plain
from gec_cli.text.readers import read
from gec_cli.text.sentences import sentences_of


def with_markup(source):
    """Bars divide text from markup."""
    return read_parts(
        [
            Part(part, "", False) if index % 2 else Part.prose(part)
            for index, part in enumerate(source.split("|"))
        ]
    )


@pytest.mark.parametrize(
    ("source", "changes", "expected"),
    [
        ("I saw cat.", [(6, 6, "a ")], [("cat", "a cat")]),
        ("However we left.", [(7, 7, ",")], [("However", "However,")]),
        ("We don't", [(8, 8, ".")], [("don't", "don't.")]),
        ("Cat sat.", [(0, 0, "The ")], [("Cat", "The Cat")]),
        ("I looked at\r\ncat.", [(12, 12, "a ")], [("cat", "a cat")]),
        ("I saw |<b>|cat|</b>|.", [(6, 6, "a ")], [("cat", "a cat")]),
        ("I saw **cat**.", [(6, 6, "a ")], [("saw ", "saw a ")]),
        ("|<b>|However|</b>| we left.", [(7, 7, ",")], [("However", "However,")]),
        ("*However* we left.", [(7, 7, ",")], [(" we", ", we")]),
        ("Well cat sat.", [(4, 4, ","), (5, 5, "a ")], [("Well", "Well,"), ("cat", "a cat")]),
        ("So cat sat.", [(3, 3, "a "), (6, 6, ",")], [("cat", "a cat"), (" sat", ", sat")]),
        (
            "Well cta sat.",
            [(0, 4, "So"), (4, 4, ","), (5, 8, "cat")],
            [("Well", "So"), (" ", ", "), ("cta", "cat")],
        ),
    ],
)
def test_an_insertion_takes_in_a_neighbour(source, changes, expected):
    document = with_markup(source) if "|" in source else read(source, "markdown")
    edits = [Edit(*change, "other", "", 1.0, True) for change in changes]
    underlines = underlines_in(document, dict.fromkeys(sentences_of(document), edits), Options())
    assert [
        (document.text[each.start : each.end], each.fixes[0].replacement) for each in underlines
    ] == expected


def test_alternatives_cover_the_same_words_and_follow_the_fix_in_an_editor():
    document = read("I saw cat.", "markdown")
    edit = Edit(6, 6, "a ", "article", "", 1.0, True)._replace(alternatives=(Splice(6, 6, "the "),))
    underlines = underlines_in(document, {sentence: [edit] for sentence in sentences_of(document)}, Options())
    assert [fix.replacement for fix in underlines[0].fixes] == ["a cat", "the cat"]
    snapshot = Snapshot("untitled:a", 1, "markdown", "utf-16", document, underlines)
    first, second, *_, fix_all = Actions(snapshot, versioned=False).offered(snapshot.range(7, 7), None)
    assert (first.is_preferred, second.is_preferred, second.title) == (True, False, "Change to 'the cat'")
    assert [action.edit.changes["untitled:a"][0].new_text for action in (second, fix_all)] == ["the ", "a "]


@given(st.text("ab .\r\n\t->é🎉"))
def test_text_without_markup_is_read_as_plain_text(text):
    assert read_parts([Part.prose(text)]) == read_plain(text)


@given(st.lists(st.tuples(st.text("ab .\n", max_size=8), st.sampled_from([None, "", " ", "\n\n", "x y"]))))
def test_pieces_keep_their_place_among_markup(annotations):
    document = read_parts(
        [Part.prose(text) if shown is None else Part(text, shown, False) for text, shown in annotations]
    )
    for block in document.blocks:
        for piece in block.pieces:
            assert not piece.verbatim or document.text[piece.start : piece.end] == piece.text


@given(st.text(), st.integers(0, 20), st.integers(0, 20))
def test_code_units(text, start, length):
    start, end = min(start, len(text)), min(start + length, len(text))
    assert CodeUnits(text, "utf-8").between(start, end) == len(text[start:end].encode())
    assert CodeUnits(text, "utf-16").between(start, end) == len(text[start:end].encode("utf-16-le")) // 2
    assert CodeUnits(text, "utf-32").between(start, end) == end - start

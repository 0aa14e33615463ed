import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gec_cli.text.language import is_english
from gec_cli.text.plain import read_lines, read_plain, settled_length
from gec_cli.text.sentences import split
from gec_cli.text.tokens import tokenize

CLEAN_PROSE = (Path(__file__).parents[1] / "data" / "clean-prose.txt").read_text("utf-8")


def sentences(text, reader=read_plain):
    return [sentence.text for block in reader(text).blocks for _, sentence in split(block)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee met J. K. Smith at 5 p.m. on Monday.", "They talked."],
        ["Add a 12 oz. can of beans.", "Stir, etc.", "Then serve."],
        ["“Why?” he asked.", "“I don’t know.”", "She left!"],
        ["I went home.", "then I slept."],
        ["The U.S. Army left the U.S.", "They never came back."],
        ["See Fig. 3 and No. 5 for details."],
    ],
)
def test_sentence_ends(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "fix the login page\nadd a test for empty input\nupdate the changelog\n",
        "Fix the crash when the file is missing\nAdd a test for the empty input case\nBump it.\n",
        "Summer holidays\nLast year we went to the coast and stayed there for two long weeks.\n",
        "Dear Ann,\nthank you for the parcel that you sent to us last week.\n",
        "Ann Lee\n12 Mill Road\nLeeds\n",
    ],
)
def test_lines_that_are_not_wrapped_stand_alone(text):
    assert sentences(text) == text.splitlines()


def test_list_items_and_quoted_mail_are_unwrapped_without_their_marks():
    text = "- The first item goes on for long enough to be\n  wrapped here.\n- Second\n\n"
    text += "> You wrote that the\n> boat was late.\n"
    assert sentences(text) == [
        "The first item goes on for long enough to be wrapped here.",
        "Second",
        "You wrote that the boat was late.",
    ]
    assert [block.quoted for block in read_plain(text).blocks] == [False, False, True]


def test_no_sentence_crosses_a_tab():
    assert sentences("\tI saw a\tapple there.\n") == ["I saw a", "apple there."]


def test_with_lines_nothing_is_joined():
    assert sentences("I went to the\nshop today.\n", read_lines) == ["I went to the", "shop today."]


@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_wrapping_does_not_change_the_sentences(width, line_end):
    lines = [
        textwrap.fill(line, width, break_on_hyphens=False, break_long_words=False)
        for line in CLEAN_PROSE.splitlines()
    ]
    assert sentences("\n".join(lines).replace("\n", line_end)) == sentences(CLEAN_PROSE)


LINES = st.lists(
    st.sampled_from(
        [
            "",
            "It rained all day and we went to the",
            "shop in town today.",
            "- item",
            "> quoted",
            "Title",
            "a\tb",
        ]
    ),
    max_size=8,
).map(lambda lines: "".join(f"{line}\n" for line in lines))


@given(LINES, LINES)
def test_settled_text_is_read_the_same_whatever_follows(text, rest):
    cut = settled_length(text)
    assert sentences(text[:cut]) + sentences(text[cut:] + rest) == sentences(text + rest)


@given(st.text(st.sampled_from("ab A.-1>#\t\r\n \ufeff\x85")))
def test_verbatim_pieces_are_the_source(text):
    for block in read_plain(text).blocks:
        assert all(text[piece.start : piece.end] == piece.text for piece in block.pieces if piece.verbatim)


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("I recieve teh mesage evry day.", True),
        ("She go.", True),
        ("Je suis a la maison avec mon chat.", False),
        ("Mañana vamos a la playa con mis amigos.", False),
        ("Ik heb een appel in de tuin gevonden.", False),
        ("Das war also in Berlin.", False),
        ("Vado a una festa a Roma.", False),
        ("Я иду в школу.", False),
        ("self.total += item.price", False),
    ],
)
def test_language(text, english):
    assert is_english(tokenize(text)) == english

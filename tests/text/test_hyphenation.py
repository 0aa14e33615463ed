import random

import pytest

from gec_cli.text.plain import settled_length
from gec_cli.text.readers import read
from gec_cli.text.tokens import PLACEHOLDER


def prose(source, syntax="text"):
    return [block.text.replace(PLACEHOLDER, "□") for block in read(source, syntax).blocks]


@pytest.mark.parametrize("syntax", ["text", "markdown", "latex", "rst", "html"])
@pytest.mark.parametrize("gap", ["-\n", "-\r\n", "\u2010\n", "\u00ad\n", "\u00ad ", "\u200b", "\u2010", "-"])
def test_a_broken_word_is_read_whole(syntax, gap):
    assert prose(f"The organi{gap}zation is large.", syntax) == ["The organization is large."]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A well-\nknown fact.", ["A well-known fact."]),
        ("A non-infor-\nmation in Wash-\nington.", ["A non-information in Washington."]),
        ("The zyxo-\nqlastic cell.", ["The □ cell."]),
        ("The first-\nand second-order terms.", ["The □ second-order terms."]),
        ("A well-knwon re-use of it- and more.", ["A well-knwon re-use of it- and more."]),
        ("It fits pre-\n\n12\n\nA Title\n\n\fvious work.", ["It fits □", "12", "A Title", "□ work."]),
        ("It fits pre-\n\nA Very Long Title\nvious work.", ["It fits □", "A Very Long Title □ work."]),
        ("12 It is an organi-\n13 zation.", ["12 It is an organization."]),
        ("An inter-\n\nnation-\n\nal court.", ["An □", "□□", "□ court."]),
    ],
)
def test_halves(source, expected):
    assert prose(source) == expected


@pytest.mark.parametrize("gap", ["<wbr>", "-<wbr>", "-<br>", "&shy;\n", "&#8203;"])
@pytest.mark.parametrize("syntax", ["html", "markdown"])
def test_breaks_in_html(syntax, gap):
    assert prose(f"The organi{gap}zation is large.", syntax) == ["The organization is large."]


def test_only_the_other_typo_is_respelt(checker):
    text = "We recieve the experi-\nment from the univer-\n\n12\n\n\fsity and the organi\u00ad\nzation.\n"
    assert checker.correct(text) == text.replace("recieve", "receive")


def test_a_stream_is_never_cut_between_two_halves():
    rng = random.Random(0)
    lines = [
        "\n",
        "\n",
        "12\n",
        "It fits pre-\n",
        "vious work.\n",
        "vious and pre-\n",
        "A Title\n",
        "- an ex-\n",
    ]
    for _ in range(500):
        text, rest = ("".join(rng.choices(lines, k=rng.randint(0, 7))) for _ in range(2))
        cut = settled_length(text)
        assert prose(text[:cut]) + prose(text[cut:] + rest) == prose(text + rest), (text, rest)

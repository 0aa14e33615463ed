"""`gec explain`."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner

from gec_cli.detector.attention import by_token, read_attention
from gec_cli.detector.folder import ModelFolder
from gec_cli.frontends.commands.main import main
from gec_cli.frontends.outputs.reports.attention_picture import Picture, as_characters
from gec_cli.text.tokens import tokenize

SVG = "{http://www.w3.org/2000/svg}"
SENTENCE = "She have two dog and a harpsichord."


@pytest.fixture
def explain(model):
    return lambda *arguments: CliRunner().invoke(main, ["explain", "--model", model, *map(str, arguments)])


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_subwords_are_gathered_into_tokens():
    # Start, a word of two pieces, a word of one, end.
    weights = np.arange(25).reshape(5, 5)
    assert by_token(weights, [1, 3, 4]).tolist() == [[5, 6 + 7, 8, 9], [15, 16 + 17, 18, 19]]


def test_the_probabilities_are_the_detectors_own(model, checker):
    error, weights = read_attention(ModelFolder(model), tokenize(SENTENCE))
    assert error.tolist() == checker.engine.detector.predict([tokenize(SENTENCE)])[0].error[:-1]
    assert weights.shape[2:] == (8, 10)
    assert weights.sum(axis=3) == pytest.approx(1, abs=1e-5)


def test_the_picture_shows_each_token_with_its_probability(explain, tmp_path):
    assert explain(SENTENCE, "-o", tmp_path / "a.svg").exit_code == 0
    svg = (tmp_path / "a.svg").read_bytes()
    assert svg == explain(SENTENCE).stdout_bytes
    words, probabilities = texts(svg)[-16:-8], texts(svg)[-8:]
    assert words == ["She", "have", "two", "dog", "and", "a", "harpsichord", "."]
    assert [word for word, p in zip(words, probabilities, strict=True) if float(p) > 0.5] == ["have", "dog"]


def test_the_plain_install_is_enough():
    program = (
        "import sys; sys.modules.update(torch=None, onnx=None, transformers=None);"
        "from gec_cli.frontends.commands.main import main; main()"
    )
    assert "two" in texts(subprocess.check_output([sys.executable, "-c", program, "explain", SENTENCE]))


def test_one_head_can_be_chosen(explain):
    first, second = (explain(SENTENCE, "--layer", 2, "--head", head).stdout for head in (1, 2))
    assert texts(first)[0].startswith("Attention: layer 2 of")
    assert first.replace("head 1 of", "head 2 of") != second


def test_the_users_text_stays_text(explain):
    svg = explain("Use <script>x</script> &amp; ]]> \x1b \uffff café 漢字").stdout_bytes
    tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "rect", "text"}
    assert {"<script>x</script>", "&", r"\x1b", r"\uffff", "café", "漢字"} <= set(texts(svg))


def test_a_terminal_gets_characters():
    weights = np.array([[0.5, 0.1, 0.4, 0.0], [0.3, 0.2, 0.1, 0.4]])
    picture = Picture(["It", "go\x1b"], np.array([0.02, 0.8]), weights, "Attention")
    assert as_characters(picture).splitlines()[1:] == [
        "A row looks at the columns; full colour is 40% or more.",
        "",
        "             [  1  2  ]  error probability",
        "  1 It     ███░░░███     0.02",
        r"  2 go\x1b ▓▓▓▒▒▒░░░███  0.80 ■■■■■■■■",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "the sentence is empty"),
        (["caf\udce9"], "not valid UTF-8"),
        (["word " * 200], "has 202 subwords"),
        (["Hello", "--layer", "99"], "there is no layer 99"),
        (["Hello", "-o", "a.png"], "must end in .svg"),
        (["Hello", "-o", "no/such/folder/a.svg"], "not written"),
    ],
)
def test_bad_input_is_named(explain, arguments, cause):
    result = explain(*arguments)
    assert result.exit_code == 2 and cause in result.stderr and result.stderr.count("\n") == 1

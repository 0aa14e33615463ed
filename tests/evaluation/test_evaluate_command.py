import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from gec_cli.errors import GecError
from gec_cli.frontends.commands.evaluate import evaluate

FILES = {
    "gold.m2": (
        "S She have cat .\n"
        "A 1 2|||R:VERB:SVA|||has|||REQUIRED|||-NONE-|||0\n"
        "A 2 2|||M:DET|||a|||REQUIRED|||-NONE-|||0\n"
        "A 1 2|||R:VERB:TENSE|||had|||REQUIRED|||-NONE-|||1\n\n"
        "S It purrs .\n"
        "A 1 2|||UNK|||purrs|||REQUIRED|||-NONE-|||0\n\n"
    ),
    "source.txt": "She have cat .\nIt purrs .\n",
    "output.txt": "She has a cat .\nIt purred .\n",
    "found.tsv": "She\ti\t0.9\nhave\ti\t0.8\ncat\tc\t0.1\n.\tc\t0.0\n\nIt\tc\npurrs\tc\n.\tc\n\n",
    "gold.tsv": '\\"\ti\nHi\tc\n\nBye\ti\n',
    "broken.m2": "S a\nA 0 1|||R:OTHER\n",
    "empty": "",
}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def run(arguments, stdin=None):
    return CliRunner().invoke(evaluate, arguments, input=stdin, catch_exceptions=False)


def counts(arguments, stdin=None):
    report = json.loads(run(arguments + " --format json", stdin).stdout)
    return [report[name] for name in ("true_positives", "false_positives", "false_negatives")]


def test_text_report():
    assert run("output.txt --gold gold.m2").output == (
        "    TP  FP  FN  precision  recall   F0.5    95% interval\n"
        "m2   2   1   0      66.67  100.00  71.43  0.00 to 100.00\n"
        "settings: gold=gold.m2 annotator=best max_unchanged=2 sentences=2 samples=1000 seed=0\n"
    )


def test_no_samples_no_interval():
    assert "interval" not in run("output.txt --gold gold.m2 --samples 0").output
    assert json.loads(run("output.txt --gold gold.m2 --samples 0 --format json").output)["interval"] is None


def test_standard_input_with_a_bom_and_windows_line_ends():
    assert counts("--gold gold.m2", b"\xef\xbb\xbfShe has a cat .\r\nIt purrs .") == [2, 0, 0]


def test_annotator():
    assert counts("output.txt --gold gold.m2 --annotator 1") == [0, 2, 1]


def test_typed_text_gets_a_warning():
    assert "--tokenized" in run("- --gold gold.m2", "She has a cat.\nIt purrs.\n").stderr


def test_references_imply_gleu():
    assert "gleu  100.00" in run("output.txt --source source.txt --reference output.txt").output


def test_detection_against_m2_counts_gaps_and_unk():
    assert counts("found.tsv --gold gold.m2 --metric detection") == [1, 1, 2]
    assert counts("found.tsv --gold gold.m2 --metric detection --annotator 1") == [1, 1, 0]


def test_detection_against_labels_with_escaped_quotes():
    assert counts("--gold gold.tsv --metric detection", '"\ti\nHi\ti\n\n\nBye\tc\n\n') == [1, 1, 1]


def test_detection_skips_sentences_without_tokens():
    Path("gaps.m2").write_text("S\n\n" + FILES["gold.m2"])
    assert counts("--gold gaps.m2 --metric detection", "\n" + FILES["found.tsv"]) == [1, 1, 2]


def test_fce_labels_agree_with_themselves(data):
    labels = data / "fce/dev.labels.tsv"
    Path("fce.tsv").write_bytes(labels.read_bytes())
    assert counts("fce.tsv --gold fce.tsv --metric detection") == [4640, 0, 0]


DETECTION = "--gold gold.tsv --metric detection"


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ("--gold gold.m2", "a\n", "unequal sentence counts: 1 in standard input, 2 in gold.m2"),
        ("--gold gold.m2", b"\xff\n", "standard input: not UTF-8"),
        ("empty --gold gold.m2", None, "empty: empty"),
        ("output.txt --gold empty", None, "empty: empty"),
        ("absent --gold gold.m2", None, "absent: No such file"),
        ("output.txt --gold broken.m2", None, "broken.m2:2: not a valid M2 line"),
        ("output.txt --gold gold.m2 --annotator 7", None, "gold.m2: no annotator 7; it has 0, 1"),
        ("output.txt --source source.txt --reference gold.tsv", None, "4 in gold.tsv, 2 in source.txt"),
        (DETECTION, "\n\n", "only blank lines"),
        (DETECTION, '"\ti\nHi\tx\n', "standard input:2: expected a token"),
        (DETECTION, '"\ti\nHo\tc\n', ":2: found 'Ho' where sentence 1 of gold.tsv has 'Hi'"),
        (DETECTION, '"\ti\n\nBye\tc\n', ":2: found the end of the sentence where"),
        (DETECTION, '"\ti\nHi\tc\nBye\tc\n', ":3: found 'Bye' where sentence 1 of gold.tsv has the end"),
        (DETECTION, '"\ti\nHi\tc\n', "1 in standard input, 2 in gold.tsv"),
        (DETECTION + " --annotator 0", "", "no annotators"),
    ],
)
def test_bad_input_gets_one_line(arguments, stdin, message):
    with pytest.raises(GecError) as raised:
        run(arguments, stdin)
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--metric gleu --source source.txt",
        "--reference output.txt",
        "--gold gold.m2 --source source.txt",
        "--gold gold.m2 --source source.txt --reference output.txt",
        "--gold gold.m2 --group operation",
        "--gold gold.m2 --samples -1",
    ],
)
def test_options_that_do_not_fit_are_refused(options):
    assert run("output.txt " + options).exit_code == 2

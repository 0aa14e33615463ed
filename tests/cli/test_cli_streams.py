"""Standard input and output, in this process: what comes out does not depend on how the input came."""

import random
import tracemalloc

import pytest
from cli_samples import CLEAN, MISSPELT, RESPELT, RIGHT, WRONG, Trickle, records, write

from gec_cli.frontends.batch import batches
from gec_cli.frontends.inputs import parts
from gec_cli.frontends.inputs.parts import read_parts
from gec_cli.frontends.inputs.sources import Source

PIECES = [
    WRONG,
    CLEAN,
    "\n",
    "\n",
    "It’s a café 🙂.\n",
    "It's late.\n",
    "I dont know.\n",
    "- an banana\n",
    "We walked along the river and then we bought an\nbanana for the long way home.\n",
    "\ufeff" + WRONG,
]
COMMANDS = [
    ["correct"],
    ["correct", "--diff"],
    ["correct", "--lines", "--format", "m2"],
    ["detect", "--format", "json"],
    ["detect", "--format", "pretty"],
    ["detect", "--format", "tsv"],
    ["detect", "--format", "html"],
]


@pytest.mark.parametrize("seed", range(len(COMMANDS) * 2))
def test_results_do_not_depend_on_where_reads_are_cut(gec, seed):
    rng = random.Random(seed)
    text = "".join(rng.sample(PIECES, len(PIECES))).replace("\n", ["\n", "\r\n", "\r"][seed % 3])
    data = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    command = COMMANDS[seed // 2]
    at_once = gec(*command, stdin=data)
    trickled = gec(*command, stdin=Trickle(data, lambda: rng.choice([1, 1, 2, 7, 30])))
    assert at_once.stdout_bytes
    assert (trickled.stdout_bytes, trickled.exit_code) == (at_once.stdout_bytes, at_once.exit_code)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "codec"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_every_other_byte_survives(gec, line_end, bom, codec):
    def encoded(sentence):
        return f"{bom}{sentence}\n  It’s a café.  \n\n\t{sentence[:-1]}".replace("\n", line_end).encode(codec)

    assert gec("correct", stdin=encoded(WRONG)).stdout_bytes == encoded(RIGHT)
    path = write("a.txt", encoded(WRONG))
    first = records(gec("detect", "--format", "json", path))[0]
    assert (first["start"], first["line"], first["column"]) == (8, 1, 9)
    gec("correct", "--in-place", path)
    assert path.read_bytes() == encoded(RIGHT)


@pytest.mark.parametrize("flags", [[], ["--unsafe-fixes"]])
def test_safe_json_findings_give_the_corrected_text(gec, flags):
    text = "".join([*PIECES, "\n> " + MISSPELT])
    rebuilt = text
    for record in reversed(records(gec("correct", "--format", "json", *flags, stdin=text))):
        assert text[record["start"] : record["end"]] == record["original"]
        if record["safe"]:
            rebuilt = rebuilt[: record["start"]] + record["replacement"] + rebuilt[record["end"] :]
    assert rebuilt == gec("correct", *flags, stdin=text).stdout
    assert rebuilt.endswith(RESPELT if flags else MISSPELT)


def test_a_file_is_corrected_as_the_checker_corrects_it(gec, checker, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 30)
    text = f"I dont know.\n\n{WRONG}\n{MISSPELT}\nIt’s late.\n"
    assert gec("correct", write("a.txt", text)).stdout == checker.correct(text)


def test_a_large_file_is_streamed_with_the_same_findings(gec, monkeypatch):
    path = write("a.txt", (WRONG + CLEAN * 3) * 2000)
    whole = gec("detect", "--format", "json", path)
    monkeypatch.setattr(parts, "_LARGEST_UNSTREAMED", 0)
    assert len(list(read_parts(Source(path.name)))) > 2
    assert gec("detect", "--format", "json", path).stdout == whole.stdout


@pytest.mark.parametrize("line", [CLEAN.encode(), b"no end mark and no blank line ever\n"])
def test_reading_a_stream_takes_constant_memory(monkeypatch, line):
    def peak(reads):
        monkeypatch.setattr(Source, "chunks", lambda _: (line * 50 for _ in range(reads)))
        tracemalloc.start()
        for _ in read_parts(Source("-", is_stdin=True)):
            pass
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(120) < 1.5 * peak(20) + 100_000


@pytest.mark.parametrize(
    "command", [*COMMANDS[:4], COMMANDS[5], ["correct", "--check"], ["detect"]], ids=" ".join
)
def test_empty_input_gives_empty_output(gec, command):
    result = gec(*command, stdin=b"")
    assert (result.exit_code, result.output) == (0, "")


def test_an_endless_line_is_refused(gec, monkeypatch):
    monkeypatch.setattr(parts, "LONGEST_PARAGRAPH", 1000)
    result = gec("correct", stdin="word " * 300)
    assert result.exit_code == 2
    assert "longer than 1,000 characters" in result.stderr


def test_line_n_answers_line_n(gec):
    text = "She ate an banana .\n\n  \nThe sun is shining ."
    assert gec("correct", "--tokenized", stdin=text).stdout == text.replace("an ban", "a ban")

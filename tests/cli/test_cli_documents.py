"""Document-wide steps get whole documents, and the network reads a sentence once."""

import os
import sys

import pytest
from cli_samples import CLEAN, WRONG, commit, git, write

from gec_cli import checker as checker_module
from gec_cli.frontends.batch import batches
from gec_cli.frontends.inputs import parts
from gec_cli.frontends.inputs.sources import Source
from gec_cli.text import sentences
from gec_cli.text.readers import read

TEXT = "".join(f"It is teh end of part {number}. So it goes.\n\n" for number in range(20))


@pytest.fixture
def seen(monkeypatch):
    """How many blocks and findings each document had."""
    seen, findings_in = [], checker_module.findings_in

    def watched(document, *rest):
        findings = findings_in(document, *rest)
        seen.append((len(document.blocks), len(findings)))
        return findings

    monkeypatch.setattr(checker_module, "findings_in", watched)
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 100)
    return seen


def test_a_file_is_one_document_however_it_is_checked(swapping_gec, seen, monkeypatch, tmp_path):
    monkeypatch.delenv("GEC_NO_CACHE")
    monkeypatch.setenv("GEC_CACHE_DIR", str(tmp_path / ".cache"))
    git("init", "-q")
    write("a.txt", TEXT.replace("part 7", "piece 7"))
    commit()
    write("a.txt", TEXT)
    for options in (["--no-cache"], [], [], ["--changed"]):
        result = swapping_gec("detect", "a.txt", *options)
    assert (seen, result.stdout.count("\n")) == ([(20, 20)] * 4, 1)


@pytest.mark.parametrize("options", [[], ["--lines"]])
def test_a_streams_paragraphs_and_lines_stand_alone(swapping_gec, seen, monkeypatch, options):
    if not options:
        monkeypatch.setattr(parts, "_LARGEST_UNSTREAMED", 0)
    swapping_gec("detect", write("a.txt", TEXT), *options)
    assert seen == [(1, 1)] * 20


@pytest.mark.parametrize("has_ended", [True, False])
def test_a_pipe_is_a_stream_however_soon_it_ends(monkeypatch, has_ended):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "w") as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        pipe.write(TEXT)
        pipe.close() if has_ended else pipe.flush()
        part = next(parts.read_parts(Source("-", is_stdin=True)))
    assert (part.document.text, part.data, part.is_last) == (TEXT, None, False)


def test_a_file_on_standard_input_is_one_document(monkeypatch):
    with write("a.txt", TEXT).open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert [part.data for part in parts.read_parts(Source("-", is_stdin=True))] == [TEXT.encode()]


def test_a_document_is_split_once(swapping_gec, monkeypatch):
    split, blocks = sentences._sentences, []
    monkeypatch.setattr(sentences, "_sentences", lambda block: blocks.append(block) or split(block))
    swapping_gec("correct", "--format", "m2", write("a.md", TEXT))
    assert len(blocks) == 20


def test_tsv_shows_the_probabilities_of_the_check_itself(gec, checker, monkeypatch):
    expected = [f"{chance:.3f}" for *_, chance in checker.error_probabilities(read(CLEAN + WRONG, "text"))]
    reads, read_once = [], checker.engine.read
    monkeypatch.setattr(
        checker.engine,
        "read",
        lambda given, *rest: reads.extend(s.text for s in given) or read_once(given, *rest),
    )
    assert gec("detect", "--format", "tsv", write("a.txt", CLEAN + WRONG)).stdout.split()[2::3] == expected
    assert len(reads) == len(set(reads))


@pytest.mark.parametrize("arguments", ["main.tex", "end.tex", ".", "--changed"])
def test_a_latex_project_is_consistent_over_all_its_files(gec, arguments):
    git("init", "-q")
    body = "We use a pretrained model, as pretrained models are fast.\n\\input{end}\n"
    write("main.tex", f"\\begin{{document}}\n{body}\\end{{document}}\n")
    commit()
    for name in ("end.tex", "unrelated.tex"):
        write(name, "The pre-trained model is small.\n")
    found = gec("detect", arguments).stdout.splitlines()
    assert [line.split(":")[0] for line in found if "Use 'pretrained', not" in line] == ["end.tex"]

import random
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import docx as python_docx
from click.testing import CliRunner
from word_samples import BREAK, TAB, assert_sound, docx, field, paragraph, run, safe_splices, unzipped

from gec_cli.frontends.commands.main import main
from gec_cli.text.docx import read_docx

ESSAY = Path(__file__).parents[2] / "examples" / "essay.txt"


def corrected_text(checker, *body):
    word = read_docx(docx(*body))
    return read_docx(word.with_tracked_changes(safe_splices(checker, word))).document.text


def test_an_essay_in_scattered_runs_has_the_findings_of_plain_text(checker):
    lines = [" ".join(part.split()) for part in ESSAY.read_text(encoding="utf-8").split("\n\n")]
    rng, essay, saved = random.Random(0), python_docx.Document(), BytesIO()
    for line in lines:
        added = essay.add_paragraph()
        for start, end in pairwise([0, *sorted(rng.sample(range(1, len(line)), 60)), len(line)]):
            added.add_run(line[start:end]).bold = rng.random() < 0.3
    essay.save(saved)
    word, plain = read_docx(saved.getvalue()), "".join(line + "\n" for line in lines)

    assert word.document.text == plain
    assert checker.check_documents([word.document])[0] == checker.check(plain) != []
    corrected = word.with_tracked_changes(safe_splices(checker, word))
    assert read_docx(corrected).document.text == checker.correct(plain)
    assert_sound(word.data, corrected)
    assert len(python_docx.Document(BytesIO(corrected)).paragraphs) == len(lines)


def test_a_second_run_adds_nothing(checker):
    word = read_docx(docx(paragraph("She ate a apple in teh garden.")))
    once = read_docx(word.with_tracked_changes(safe_splices(checker, word)))
    assert once.document.text == "She ate an apple in the garden.\n"
    assert once.with_tracked_changes(safe_splices(checker, once)) == once.data


def test_only_the_writers_own_prose_is_corrected(checker):
    code, citation = run("teh", '<w:rStyle w:val="Code"/>'), field("CITATION x", "(a apple, teh)")
    assert (
        corrected_text(
            checker,
            paragraph("We ran ", code, " in teh garden ", citation, "."),
            paragraph("She ate a apple.", style="Quote"),
        )
        == "We ran teh in the garden (a apple, teh).\nShe ate a apple.\n"
    )


def test_a_sentence_is_read_across_a_line_break_but_not_a_tab(checker):
    assert corrected_text(checker, paragraph("She ate a", BREAK, "apple.")) == "She ate an apple.\n"
    assert corrected_text(checker, paragraph("Plan a", TAB, "apple")) == "Plan a\tapple\n"


def test_the_command_writes_an_offered_fix_once(model, tmp_path):
    path = tmp_path / "essay.docx"
    path.write_bytes(docx(paragraph("She ate a apple.", style="Quote")))
    command = ["correct", "--model", model, "--no-cache", "--in-place", str(path)]
    assert "0 tracked changes and 1 suggestion" in CliRunner().invoke(main, command).stderr
    assert b"inside a quotation" in unzipped(path.read_bytes())["word/comments.xml"]
    assert CliRunner().invoke(main, command).stderr == ""

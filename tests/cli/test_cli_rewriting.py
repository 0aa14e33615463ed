"""`--in-place`, `--output` and `--interactive`."""

import io
import os
import resource
import zipfile
from functools import partial
from pathlib import Path

import pytest
from cli_samples import CLEAN, MISSPELT, RESPELT, RIGHT, SWAPS, WRONG, write

from gec_cli.text import structure
from gec_cli.text.finding import Finding, Splice
from gec_cli.text.readers import read


def test_in_place_keeps_modes_and_links_and_leaves_clean_files_alone(gec):
    target, clean = write("real/a.txt"), write("clean.txt", CLEAN)
    target.chmod(0o640)
    os.utime(target, (1, 1))
    Path("link.txt").symlink_to(target)
    before = clean.stat()
    result = gec("correct", "--in-place", "link.txt", clean)
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "gec: wrote link.txt with 1 fix\n")
    assert Path("link.txt").is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == (RIGHT, 0o640)
    assert target.stat().st_mtime > 1
    assert (clean.stat().st_ino, clean.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_read_only_file_is_refused(gec):
    write("a.txt").chmod(0o444)
    result = gec("correct", "--in-place", "a.txt")
    assert (result.exit_code, Path("a.txt").read_text()) == (2, WRONG)
    assert "read-only" in result.stderr


def test_an_unknown_suffix_needs_a_syntax(gec):
    path = write("a.notes")
    result = gec("correct", "--in-place", path, write("a.pdf", b"%PDF-1.7"))
    assert (result.exit_code, path.read_text()) == (2, WRONG)
    assert "--syntax" in result.stderr
    assert "a PDF" in result.stderr
    gec("correct", "--in-place", "--syntax", "text", path)
    assert path.read_text() == RIGHT


def test_a_file_that_changed_meanwhile_is_refused(gec, checker, monkeypatch):
    path, check = write("a.txt"), checker.check_sentences
    monkeypatch.setattr(checker, "check_sentences", lambda *given: write(path, CLEAN) and check(*given))
    result = gec("correct", "--in-place", path)
    assert (result.exit_code, path.read_text(), list(Path().iterdir())) == (2, CLEAN, [path])
    assert "changed after it was read" in result.stderr


@pytest.mark.parametrize("mode", [[], ["--diff"], ["--unsafe-fixes"], ["-o", "/dev/null"], ["--in-place"]])
def test_a_fix_that_would_change_the_markup_is_named_and_left_out(swapping_gec, swapper, monkeypatch, mode):
    monkeypatch.setitem(SWAPS, "boom", "bang")
    monkeypatch.setattr(structure, "same_structure", lambda _before, after, *_: "bang" not in after)
    text, expected = "teh end\n\nA boom\n\nteh start\n", "the end\n\nA boom\n\nthe start\n"
    result = swapping_gec("correct", *mode, write("a.md", text))
    assert "a.md:3:3: not fixed: it would change the markup" in result.stderr
    written = result.stdout + Path("a.md").read_text()
    assert "bang" not in written
    assert "the start" in written or "-o" in mode
    assert swapper.correct(text, "markdown") == expected


def test_the_search_for_fixes_that_change_markup_is_bounded():
    text = "a b\n\n" * 20
    fixes = [
        Finding(
            start, start + 1, 1, 1, "a", new, True, "other", "", 1, splices=(Splice(start, start + 1, new),)
        )
        for start, new in zip(range(0, 100, 5), ["c", "*a*"] * 10, strict=True)
    ]
    kept = structure.keeping_markup(read(text, "markdown"), "markdown", fixes)
    assert [finding.safe for finding in kept] == [True, False] * 5 + [False] * 10


def test_output_to_an_open_file_appends(spawn):
    with write("log", "before\n").open("ab") as log:
        assert spawn("correct", write("a.txt"), "-o", "/dev/stdout", stdout=log).wait() == 0
    assert Path("log").read_text() == "before\n" + RIGHT


def test_unbuffered_output_that_is_cut_short_is_an_error(spawn, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100, 100))
    with Path("out").open("wb") as out:
        process = spawn("correct", "--no-progress", write("a.txt", CLEAN * 20), stdout=out, preexec_fn=limit)
    assert (process.wait(), process.stderr.read()) == (2, b"gec: File too large\n")


def test_output(gec):
    gec("correct", write("a.txt"), "-o", "b.txt")
    gec("correct", "-o", "c.txt", stdin=CLEAN)
    assert [Path(f"{name}.txt").read_text() for name in "abc"] == [WRONG, RIGHT, CLEAN]
    for destination in ("no/folder.txt", "a.docx", "."):
        assert gec("correct", "a.txt", "-o", destination).exit_code == 2


def word_file(text):
    office = "http://schemas.openxmlformats.org"
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{office}/package/2006/content-types"><Override '
        'PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.'
        'wordprocessingml.document.main+xml"/></Types>',
        "_rels/.rels": f'<Relationships xmlns="{office}/package/2006/relationships"><Relationship Id="r" '
        f'Type="{office}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>'
        "</Relationships>",
        "word/document.xml": f'<w:document xmlns:w="{office}/wordprocessingml/2006/main"><w:body><w:p><w:r>'
        f"<w:t>{text.strip()}</w:t></w:r></w:p></w:body></w:document>",
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_word_file_is_printed_or_gets_tracked_changes(gec):
    path = write("a.docx", word_file(WRONG))
    assert gec("correct", path).stdout == RIGHT
    assert gec("correct", "--syntax", "docx", stdin=path.read_bytes()).stdout == RIGHT
    assert gec("correct", path, "-o", "b.txt").exit_code == 2
    assert "1 tracked change" in gec("correct", path, "-o", "b.docx").stderr
    gec("correct", "--in-place", path)
    for name in ("a.docx", "b.docx"):
        with zipfile.ZipFile(name) as archive:
            assert b"<w:ins " in archive.read("word/document.xml")
        assert gec("detect", name).exit_code == 0


@pytest.mark.parametrize(
    ("answers", "wanted"),
    [
        ("y\ny\n", RIGHT + RESPELT),
        ("what\n\nn\nYES\n", WRONG + RESPELT),
        ("e\none ripe\ne\nget\n", "She ate one ripe banana.\nI did not get the letter.\n"),
        ("e\n\nn\n", "She ate banana.\n" + MISSPELT),
        ("y\nq\ny\n", RIGHT + MISSPELT),
        ("y\n", RIGHT + MISSPELT),
    ],
)
def test_interactive(gec, answers, wanted):
    path, later = write("a.txt", WRONG + MISSPELT), write("b.txt")
    result = gec("correct", "--interactive", path, later, stdin=answers)
    assert (result.exit_code, result.stdout, path.read_text(), later.read_text()) == (0, "", wanted, WRONG)


def test_undo_takes_back_a_fix_or_an_added_word_and_help_names_the_keys(gec):
    path = write("a.txt", WRONG + MISSPELT + WRONG)
    result = gec("correct", "--interactive", path, stdin="u\ny\na\nu\nu\n?\nn\ny\ny\n")
    assert path.read_text() == WRONG + RESPELT + RIGHT
    assert "write your own fix" in result.stderr and not Path("gec.toml").exists()


def test_a_number_picks_an_alternative(gec, checker, monkeypatch):
    check = checker.check_sentences

    def with_alternatives(*arguments):
        return {
            sentence: [edit._replace(alternatives=(Splice(edit.start, edit.end, "one"),)) for edit in edits]
            for sentence, edits in check(*arguments).items()
        }

    monkeypatch.setattr(checker, "check_sentences", with_alternatives)
    path = write("a.txt")
    result = gec("correct", "--interactive", "--no-cache", path, stdin="3\n2\n")
    assert "[1] a  [2] one" in result.stderr
    assert path.read_text() == "She ate one banana.\n"


def test_interactive_offers_unsafe_fixes_and_escapes_edits(gec):
    path = write("a.tex", f"\\begin{{quote}}\n{WRONG}\\end{{quote}}\n\n{WRONG}")
    gec("correct", "--interactive", path, stdin="y\ne\n50% of a\n")
    assert path.read_text() == f"\\begin{{quote}}\n{RIGHT}\\end{{quote}}\n\nShe ate 50\\% of a banana.\n"


def as_title(text):
    return f"{text}\n{'=' * len(text)}\n"


def as_cell(text):
    border = "+" + "-" * 50 + "+\n"
    return f"{border}| {text:49}|\n| {'It was late.':49}|\n{border}"


@pytest.mark.parametrize("laid_out", [as_title, as_cell])
def test_an_edit_in_a_title_or_a_cell_changes_only_its_own_words(gec, laid_out):
    path = write("a.rst", laid_out("She ate a apple today."))
    result = gec("correct", "--interactive", path, stdin="e\none\n")
    assert path.read_text() == laid_out("She ate one apple today.")
    assert " ^ an\n" in result.stderr


def test_edits_that_overlap_are_asked_about_again(gec):
    path = write("a.rst", as_cell("We saw teh cat sleep in teh garden."))
    result = gec("correct", "--interactive", path, stdin="e\nyour\ne\nyour\ny\n")
    assert "touches a fix" in result.stderr
    assert path.read_text() == as_cell("We saw your cat sleep in the garden.")


def test_answers_that_are_not_text_are_asked_again(gec):
    path = write("a.txt")
    assert gec("correct", "--interactive", path, stdin=b"\xff\ne\n\xff\ny\n").exit_code == 0
    assert path.read_text() == RIGHT


def test_an_edit_that_the_encoding_lacks_is_asked_again(gec):
    path = write("a.txt", (WRONG + "A café.\n").encode("cp1252"))
    result = gec("correct", "--interactive", path, stdin="e\n→\ny\n")
    assert "cannot be written in Windows-1252" in result.stderr
    assert path.read_text("cp1252").startswith(RIGHT)


def test_an_added_word_is_not_asked_about_again(gec):
    path = write("a.txt", MISSPELT * 2 + WRONG)
    gec("correct", "--interactive", path, stdin="a\ny\n")
    assert path.read_text() == MISSPELT * 2 + RIGHT
    assert Path("gec.toml").read_text() == 'words = ["recieve"]\n'
    assert gec("detect", path).exit_code == 0

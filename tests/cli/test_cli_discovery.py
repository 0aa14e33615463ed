"""Which files are checked, in which syntax, and which are refused."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from cli_samples import RIGHT, WRONG, paths_in, write

from gec_cli.frontends.commands import checking
from gec_cli.frontends.inputs import parts

IN_CODE = f"```\n{WRONG}```\n"


@pytest.fixture
def checked(gec):
    return lambda *arguments, **options: paths_in(gec("detect", "--format", "json", *arguments, **options))


def test_a_folder_is_walked_for_prose(checked):
    prose = ["a.txt", "b.MD", "requirements.md", ".github/c.md", "docs/d.rst", "docs/e.tex", "docs/f.html"]
    others = [
        "LICENSE.txt",
        "COPYING.txt",
        "CMakeLists.txt",
        "a.py",
    ]
    others += [".hidden/a.md", "._a.md", "~$a.docx", "node_modules/a.md", "env/a.md", "env/pyvenv.cfg"]
    others += ["vendor/a/README.md", "third_party/a.md"]
    for name in prose + others:
        write(name)
    write("requirements/base.txt", "# I ate an banana.\n-r a.txt\nnumpy>=1  # I did not recieve the file.\n")
    write("MIT-licence.md", f"Permission is hereby granted. {WRONG}")
    write(
        "requirements-dev.txt", f"# {WRONG * 3}".replace("\n", " ") + "\ngit+https://example.com/a.git\n./b\n"
    )
    write("words.txt", "teh\nrecieve\nbanana\n")
    write("run.txt", "2020-01-01 12:00:01 0x1f 200 /a/b 15ms 3.5 4.5 5.5 recieve the\n")
    Path("link.md").symlink_to("a.py")
    Path("loop").symlink_to(".")
    os.mkfifo("pipe.txt")
    assert checked(".") == prose


def test_prose_is_not_skipped_for_its_name(checked):
    names = [
        "Essay on driving licences.txt",
        "NOTICE to tenants.md",
        "project-requirements.txt",
        "robots.txt",
    ]
    assert [write(name).name for name in names] == checked(".")


def test_verbose_gives_the_reason_for_each_skipped_file(gec):
    reasons = {
        ".a.md": "a hidden file",
        "LICENSE.md": "a licence",
        "a.csv": "records, which need --field",
        "a.xyz": "an unknown suffix",
        "b.md": "excluded by --exclude",
        "c.md": f"excluded by {Path('gec.toml').absolute()}",
        "d.md": "git ignores it",
    }
    for name in [*reasons, "checked.md", "vendor/a.md"]:
        write(name)
    write("gec.toml", 'exclude = ["c.md"]')
    write(".gitignore", "d.md")
    said = gec("detect", ".", "--verbose", "--exclude", "b.md").stderr
    for name, reason in {**reasons, "vendor": "a folder of other projects' files"}.items():
        assert f"gec: skipped {name}: {reason}\n" in said
    assert "checked.md" not in said
    assert gec("detect", ".").stderr == ""


def test_settings_map_suffixes_to_syntaxes(checked):
    write(
        "gec.toml", '[syntaxes]\n".txt" = "markdown"\n"md.in" = "markdown"\n".in" = "text"\nREADME = "text"'
    )
    for name in ("a.txt", "b.MD.in", "c.in", "README", "plain"):
        write(name, IN_CODE)
    assert checked(".") == ["README", "c.in"]


@pytest.mark.parametrize(
    ("name", "content", "is_refused"),
    [
        ("a.json", WRONG, True),
        ("run", f"#!/bin/sh\necho {WRONG}", True),
        ("a.xyz", f"name = 1\nif (name) {{\n  say({WRONG})\n}}\n", True),
        ("README", f"{WRONG}\n{IN_CODE}", True),
        ("a.xyz", f"<note>{WRONG}</note>", True),
        ("essay.2", WRONG, False),
        ("poem", f"The sun is up;\nthe day (a long one) is new;\n{WRONG}", False),
    ],
)
def test_a_named_file_that_looks_like_code_is_refused(gec, name, content, is_refused):
    result = gec("correct", write(name, content))
    assert (result.exit_code, "looks like code or markup" in result.stderr) == (2 * is_refused, is_refused)
    assert gec("correct", "--syntax", "text", name).exit_code == 0


def test_gitignore_is_read_as_git_reads_it(checked):
    subprocess.run(["git", "init", "-q"], check=True)
    write(".gitignore", "build/\n/top.md\n*.gen.md\n!keep.gen.md\ndocs/**/draft*\n!build/a.md\n!\n")
    write("docs/.gitignore", "\ufeff!b.gen.md\r\nlocal.md\r\n")
    write(".git/info/exclude", "mine.md\n")
    for folder in (".", "build", "docs", "docs/build", "docs/deep/er"):
        for name in ("a", "top", "b.gen", "keep.gen", "draft1", "local", "mine"):
            write(f"{folder}/{name}.md")
    listing = ["git", "ls-files", "--others", "--exclude-standard", "*.md"]
    by_git = subprocess.run(listing, capture_output=True, text=True, check=True).stdout.split()
    assert sorted(checked(".")) == by_git
    assert sorted(checked("docs/deep")) == [name for name in by_git if name.startswith("docs/deep")]
    assert "build/a.md" in checked("build")


def test_exclusions(checked, monkeypatch):
    for name in ("a.txt", "old/b.txt", "docs/c.txt", "docs/d.txt", "LICENSE.txt"):
        write(name)
    write("gec.toml", 'exclude = ["old/"]')
    assert checked(".", "--exclude", "docs/c.*") == ["a.txt", "docs/d.txt"]
    assert checked("a.txt", "old/b.txt", "--exclude", "a.txt") == ["old/b.txt"]
    assert checked("a.txt", "old/b.txt", "LICENSE.txt", "--force-exclude") == ["a.txt"]
    monkeypatch.chdir("old")
    assert checked("../docs", "--exclude", "c.txt") == ["../docs/d.txt"]


def test_a_pattern_that_is_no_range_matches_nothing(gec, checked):
    write(".gitignore", "*.[a-Z]\n")
    write("a.txt")
    assert checked(".") == ["a.txt"]
    assert "not a valid pattern" in gec("detect", ".", "--exclude", "*.[a-Z]").stderr


def test_on_windows_paths_are_expanded_and_exclusions_are_not(checked, monkeypatch):
    for name in ("a.md", "b.md", "c.txt", "[d].txt"):
        write(name)
    windows = SimpleNamespace(**{**vars(sys), "platform": "win32"})
    monkeypatch.setattr(checking, "sys", windows)
    assert checked("*.md", "?.txt", "[d].txt", "--exclude", "*.md") == ["c.txt", "[d].txt"]


def test_an_excluded_pipe_comes_out_as_it_went_in(gec):
    write("gec.toml", 'exclude = ["old/"]')
    named = ["--stdin-filename", "old/a.md"]
    assert gec("correct", *named, stdin=WRONG).stdout == RIGHT
    assert gec("correct", *named, "--force-exclude", stdin=WRONG).stdout == WRONG
    assert gec("detect", *named, "--exclude", "a.md", stdin=WRONG).exit_code == 0


def test_finding_nothing_is_said_aloud(gec):
    write("code/a.py")
    for arguments, status in ((["code"], 2), (["code", write("a.txt")], 1), (["code", "--force-exclude"], 0)):
        result = gec("detect", *arguments)
        assert result.exit_code == status
        assert "no file to check in code" in result.stderr


def test_a_file_is_checked_once(checked):
    assert checked(write("a.txt"), "./a.txt", ".") == ["a.txt"]


def test_syntax_comes_from_the_option_or_the_name(gec, checked):
    assert checked(write("a.md", IN_CODE)) == []
    assert checked("a.md", "--syntax", "text") == ["a.md"]
    assert checked(write("notes", IN_CODE), "--syntax", "markdown") == []
    assert checked("--stdin-filename", "docs/new.md", stdin=IN_CODE + WRONG) == ["docs/new.md"]
    assert gec("correct", "--syntax", "markdown", stdin=IN_CODE + WRONG).stdout == IN_CODE + RIGHT


def test_latex_includes_are_followed_once(gec, checked, monkeypatch):
    write("outside.tex")
    names = r"\input{parts/one} \include{two.tex} \input{gone} \input{../outside} \input{data.txt}"
    write("paper/main.tex", f"{WRONG}\n{names}\n% \\input{{unused}}\n")
    write("paper/parts/one.tex", WRONG + "\n\\input{main}\n\\input{two}\n")
    for name in ("two.tex", "unused.tex", "data.txt"):
        write(f"paper/{name}")
    monkeypatch.chdir("paper")
    assert checked("main.tex") == ["main.tex", "parts/one.tex", "two.tex"]
    assert "not following 'gone'" in gec("detect", "main.tex").stderr
    assert checked("main.tex", "--no-includes") == ["main.tex"]
    assert gec("correct", "main.tex").stdout.count(RIGHT) == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.txt", None, "No such file"),
        ("good.txt/inside.txt", None, "Not a directory"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        ("a.pdf", b"%PDF-1.7\n", "a PDF"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", ".doc"),
        ("a.rtf", b"{\\rtf1 text}", "RTF"),
        ("a.odt", b"PK\x03\x04\0", "zip archive"),
        ("a.docx", b"PK\x03\x04\0", "Word file is broken"),
    ],
)
def test_a_bad_file_gets_one_line_and_the_rest_are_checked(gec, name, content, cause):
    if content:
        write(name, content)
    result = gec("correct", name, write("good.txt"))
    assert (result.exit_code, result.stdout) == (2, RIGHT)
    (line,) = result.stderr.splitlines()
    assert cause in line.removeprefix(f"gec: {name}: ")


@pytest.mark.skipif(os.name != "posix" or os.getuid() == 0, reason="root reads everything")
def test_unreadable_files_and_folders_are_named(gec):
    write("a.txt").chmod(0)
    Path("closed").mkdir(0)
    result = gec("detect", ".")
    Path("closed").chmod(0o700)
    assert (result.exit_code, result.stderr.count("Permission denied")) == (2, 2)


def test_oversized_markup_is_refused(gec):
    os.truncate(write("a.md", WRONG * 9000), parts.LARGEST_TEXT_MB * 1_000_000 + 1)
    assert f"larger than {parts.LARGEST_TEXT_MB} MB" in gec("detect", "a.md").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("correct --in-place", "not standard input"),
        ("correct --interactive", "not standard input"),
        ("correct --in-place --check a.txt", "cannot be used with"),
        ("correct --diff --format json", "cannot be used with"),
        ("correct -o out.txt a.txt b.txt", "one input"),
        ("detect --select articel", "unknown rule 'articel'"),
        ("detect --select=", "no rule is selected"),
        ("detect --threshold nan", "between 0 and 1"),
        ("detect --lines --syntax latex", "plain text"),
        ("detect --stdin-filename a.md a.txt", "not being read"),
        ("detect --update-baseline", "needs --baseline"),
        ("detect --format xml", "'xml' is not one of"),
    ],
)
def test_misuse_gets_one_line(gec, arguments, cause):
    result = gec(*arguments.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr

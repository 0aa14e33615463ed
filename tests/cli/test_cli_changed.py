"""`--changed`, against real git."""

from pathlib import Path

import pytest
from cli_samples import commit, git, records, write

OLD = "It is teh first.\n\nThis one has teh word\nand it goes\nover three lines. So teh last.\n"


@pytest.fixture
def found(swapping_gec):
    git("init", "-q", "-b", "main")
    write("a.md", OLD)
    commit()

    def run(*arguments):
        result = swapping_gec("detect", "--format", "json", "--changed", *arguments)
        assert result.exit_code < 2, result.stderr
        return [f"{record['path']}:{record['line']}" for record in records(result)]

    return run


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", []),
        ("first", "best", ["a.md:1"]),
        ("it goes", "it runs", ["a.md:3"]),
        ("and it goes\n", "", ["a.md:3"]),
        ("last", "end", ["a.md:3", "a.md:5"]),
        ("It is", "A title\n\nIt is", []),
        ("It is teh first.\n\n", "", []),
        ("\n", "\r\n", []),
    ],
)
def test_only_sentences_that_touch_a_change_count(found, monkeypatch, old, new, expected):
    monkeypatch.setenv("GIT_DIFF_OPTS", "-u9")
    git("config", "color.ui", "always")
    write("a.md", OLD.replace(old, new))
    assert found() == expected


def test_new_renamed_and_binary_files(found):
    git("mv", "a.md", "b *é.md")
    write("b *é.md", OLD.replace("first", "best"))
    write("new.txt", "So teh end.\n")
    write("wide.txt", "So teh end.\n".encode("utf-16"))
    git("add", "wide.txt")
    assert found() == ["b *é.md:1", "new.txt:1", "wide.txt:1"]


def test_a_revision_counts_from_where_the_branch_left_it(found):
    git("branch", "mine")
    write("a.md", OLD.replace("last", "end"))
    commit()
    git("switch", "-q", "mine")
    write("a.md", OLD.replace("first", "best"))
    commit()
    assert found("main") == found("main", "a.md") == ["a.md:1"]
    assert found() == found("a.md") == []


def test_only_changed_sentences_are_fixed(found, swapping_gec):
    assert swapping_gec("correct", "--changed", "a.md").stdout == OLD
    write("a.md", OLD.replace("first", "best"))
    swapping_gec("correct", "--in-place", "--changed")
    assert Path("a.md").read_text() == OLD.replace("teh first", "the best")


def test_before_the_first_commit_all_is_new(swapping_gec):
    write("a.md", OLD)
    assert "needs a git checkout" in swapping_gec("detect", "--changed").stderr
    git("init", "-q")
    git("add", ".")
    assert swapping_gec("detect", "--changed").stdout.count("\n") == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--changed nowhere", "no revision 'nowhere'"),
        ("--changed=", "no revision"),
        ("--changed main", "ambiguous"),
        ("--changed HEAD -", "not standard input"),
        ("--changed --update-baseline", "cannot be used with"),
    ],
)
def test_misuse_gets_one_line(found, swapping_gec, arguments, cause):
    write("main/b.md")
    result = swapping_gec("detect", *arguments.split())
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr

import os
import subprocess

import pytest
from click.testing import CliRunner

from gec_cli.corpora.pairs import read_pairs
from gec_cli.frontends.commands.main import main
from gec_cli.training import preparing
from gec_cli.training.mining.kinds import edit_kinds

BEFORE, AFTER = "The server starts in a second.", "It stops when the job is done."


class History:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.git("init", "-q")

    def git(self, *arguments):
        command = ["git", "-c", "user.name=Ann", "-c", "user.email=ann@example.org", *arguments]
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def commit(self, subject, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.git("add", "-A")
        self.git("commit", "-qm", subject)
        return self.git("rev-parse", "HEAD")[:10]

    def fix(self, wrong, right, subject="Fix a typo", name="guide.md"):
        self.commit("Write", {name: f"{BEFORE} {wrong}\n{AFTER}\n"})
        return self.commit(subject, {name: f"{BEFORE}\n{right} {AFTER}\n"})


@pytest.fixture
def history(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return History(tmp_path / "manual")


def mine(*arguments):
    return CliRunner().invoke(main, ["mine", *map(str, arguments)], catch_exceptions=False)


def rows(*arguments):
    return [line.split("\t") for line in mine(*arguments).stdout.splitlines()]


def test_a_correction_comes_without_markup_and_with_its_neighbours(history, tmp_path):
    commit = history.fix("You can *recieve* `mail` here.", "You can *receive* `mail` here.")
    wrong, right = "You can recieve \ufffc here.", "You can receive \ufffc here."
    assert rows("manual", "--settled", "settled.txt") == [
        [wrong, right, "spelling", "said stands", "manual", commit]
    ]
    assert (tmp_path / "settled.txt").read_text().splitlines() == [BEFORE, AFTER]


def test_marks_say_what_the_commit_said_and_what_has_lasted(history, tmp_path):
    history.fix("The files is large today.", "The files are large today.", subject="Update the guide")
    history.commit("Shorten", {"guide.md": BEFORE})
    assert [row[2:4] for row in rows("manual", "--settled", "settled.txt")] == [["grammar-word", "-"]]
    assert (tmp_path / "settled.txt").read_text().splitlines() == [BEFORE]


def test_a_change_that_was_undone_is_left_out(history):
    history.fix("The files are large today.", "The files is large today.")
    history.commit("Revert", {"guide.md": f"{BEFORE} The files are large today. {AFTER}"})
    assert [row[1] for row in rows("manual")] == ["The files are large today."]


def test_both_forms_of_output_can_be_trained_on(history, tmp_path):
    history.fix("You can recieve mail here.", "You can receive mail here.")
    history.fix("You can buy paper there.", "You can get paper there.", name="other.rst")
    mine("manual", "--pairs", "-o", "pairs.tsv")
    pair = ("You can recieve mail here.", "You can receive mail here.")
    read = [(each.source, each.target) for each in read_pairs("pairs.tsv")]
    assert read == [pair, (BEFORE, BEFORE), (AFTER, AFTER)]
    mine("manual", "-o", "history.tsv")
    assert CliRunner().invoke(preparing.main, ["history", "history.tsv"]).stdout == "\t".join(pair) + "\n"


def test_renamed_files_odd_names_and_other_encodings_are_read(history):
    text = f"{BEFORE}\r\n{AFTER}\r\n" * 5 + "The café can {} mail.\r\n"
    history.commit("Write", {"docs/a b.txt": text.format("recieve").encode("cp1252"), "x.md": b"\0\1"})
    history.git("mv", "docs/a b.txt", 'docs/é "b".txt')
    history.commit("Move", {'docs/é "b".txt': text.format("receive").encode("cp1252"), "x.md": b"\0\2"})
    assert "x.md: a version was passed over: a binary file" in mine("manual").stderr
    assert [row[1] for row in rows("manual")] == [row[1] for row in rows("manual/docs")]
    assert rows("manual")[0][1] == "The café can receive mail."


def test_comments_are_mined_on_request(history):
    for word in ("recieve", "receive"):
        history.commit("Edit", {"mail.py": f"# We {word} the mail here.\nx = 'We {word} a letter.'\n"})
    assert "no corrections were found" in mine("manual").stderr
    assert [row[1] for row in rows("manual", "--comments")] == ["We receive the mail here."]


@pytest.mark.parametrize(
    "origin",
    ["https://ann:secret@example.org/team/book.git", "git@example.org:team/book", "ssh://host/team/book/"],
)
def test_the_name_is_the_origins_without_its_password(history, origin):
    history.fix("You can recieve mail here.", "You can receive mail here.")
    history.git("remote", "add", "origin", origin)
    assert rows("manual")[0][4] == "team/book"


def test_bad_input_gets_one_line_and_overwrites_nothing(history, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "old.tsv").write_text("old")
    assert "no commits" in mine("manual").stderr
    history.fix("You can recieve mail here.", "You can receive mail here.")
    history.git("clone", "-q", "--depth", "1", history.folder.as_uri(), "../shallow")
    for folder, cause in (
        ("empty", "not a git repository"),
        ("shallow", "--unshallow"),
        ("none", "not exist"),
    ):
        result = mine(folder, "-o", "old.tsv")
        assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
        assert cause in result.stderr
    assert (tmp_path / "old.tsv").read_text() == "old"


@pytest.mark.parametrize(
    ("wrong", "right", "kinds"),
    [
        ("It is a error in file.", "It is an error in the file.", "article article"),
        ("Server is slow.", "The server is slow.", "article"),
        ("It depends of that.", "It depends on that.", "preposition"),
        ("It lost it's name.", "It lost its name.", "confusable"),
        ("It is the the end.", "It is the end.", "doubled"),
        ("We re-use it.", "We reuse it.", "joining"),
        ("It is well known code.", "It is well-known code.", "joining"),
        ("First we run it.", "First, we run it.", "comma"),
        ("It is in english.", "It is in English.", "case"),
        ("It can used be here.", "It can be used here.", "order"),
        ("Ask the serves for it.", "Ask the client for it.", "word-choice"),
        ("We trail the model.", "We train the model.", "real-word"),
        ("It says works.", "It says it works.", "grammar-word"),
        ("It takes 3 seconds.", "It takes 4 seconds.", ""),
        ("It takes three seconds.", "It takes four seconds.", ""),
        ("It is safe.", "It is not safe.", ""),
        ("It is now safe.", "It is not safe.", ""),
        ("Call read_file first.", "Call read_files first.", ""),
        ("It runs on servers.", "It runs on large servers.", ""),
    ],
)
def test_only_corrections_of_language_have_kinds(wrong, right, kinds):
    assert edit_kinds(wrong, right) == kinds.split()

"""Settings, baselines and shell completion."""

import re
from pathlib import Path

import pytest
from cli_samples import CLEAN, MISSPELT, RIGHT, WRONG, records, write
from click.testing import CliRunner

from gec_cli.errors import GecError
from gec_cli.frontends.commands.main import main
from gec_cli.frontends.inputs.settings import add_word, settings_for


@pytest.fixture
def rules(gec):
    def found(*arguments, **options):
        return [
            record["rule"] for record in records(gec("detect", "--format", "json", *arguments, **options))
        ]

    return found


def test_each_file_takes_the_nearest_settings(rules):
    write("pyproject.toml", '[tool.gec]\nignore = ["article"]')
    write("docs/gec.toml", 'words = ["Recieve"]')
    write("other/pyproject.toml", "[tool.other]")
    files = [write(f"{folder}/a.txt", WRONG + MISSPELT) for folder in (".", "docs", "other")]
    assert rules(*files) == ["spelling", "article", "spelling"]
    assert rules(stdin=WRONG + MISSPELT) == ["spelling"]
    assert rules("--stdin-filename", "docs/new/b.txt", stdin=WRONG + MISSPELT) == ["article"]


def test_options_override_settings(rules):
    write("gec.toml", 'ignore = ["article"]\ndialect = "british"')
    path = write("a.txt", WRONG + "The color is nice.\n")
    assert rules(path) == ["spelling"]
    assert rules(path, "--select", "article") == ["article"]
    assert rules(path, "--ignore", "spelling") == []
    assert rules(path, "--dialect", "american") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("treshold = 0.5", "unknown key 'treshold'; did you mean 'threshold'"),
        ("[tool.gec]", "unknown key 'tool'"),
        ('words = "one"', "'words' must be a list of strings"),
        ("threshold = true", "'threshold' must be a number"),
        ("threshold = 2", "between 0 and 1"),
        ('select = ["speling"]', "unknown rule 'speling'"),
        ('dialect = "martian"', "unknown dialect"),
        ('exclude = ["!"]', "not a valid pattern"),
        ("words = [", "not valid TOML"),
        pytest.param("words = " + "[" * 3000, "not valid TOML", id="deep"),
        ("select = []", "no rule is selected"),
        (b"\xff", "UTF-8"),
        ('baseline = "../../known.json"', "outside the project"),
        ('syntaxes = {".a" = "word"}', "unknown syntax 'word'"),
        ("syntaxes = {a.b = 'text'}", "a table of strings"),
    ],
)
def test_faulty_settings_are_named(content, cause):
    write("gec.toml", content)
    with pytest.raises(GecError, match=f"gec.toml: .*{cause}"):
        settings_for("a.txt")


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "gec.toml",
            '# ours\nwords = [\n  "a",  # why\n]\n',
            '# ours\nwords = [\n  "a",  # why\n  "Nu",\n]\n',
        ),
        ("gec.toml", "threshold = 0.5\r\n", 'threshold = 0.5\r\nwords = ["Nu"]\r\n'),
        ("gec.toml", 'words = ["nu"]', 'words = ["nu"]'),
        ("pyproject.toml", "[tool.gec]\n\n[x]\n[tool.y]\n", '[tool.gec]\nwords = ["Nu"]\n\n[x]\n[tool.y]\n'),
    ],
)
def test_adding_a_word_keeps_the_layout(name, before, after):
    path = write(name, before)
    add_word("docs/a.md", "Nu")
    assert path.read_bytes().decode() == after


def test_the_first_word_starts_settings_at_the_top_of_the_checkout():
    Path(".git").mkdir()
    assert add_word(write("docs/a.md"), "Nu") == Path("gec.toml").absolute()


def test_a_baseline_hides_known_findings_wherever_they_move(gec, monkeypatch):
    path = write("docs/a.md", f"{WRONG}\nYesterday we did not recieve the letter.\n")
    assert "--update-baseline" in gec("detect", "--baseline", "known.json", path).stderr
    assert gec("detect", "--baseline", "known.json", "--update-baseline", ".").exit_code == 0
    write(path, f"# Title\n\nYesterday we did *not*\nrecieve the letter. {CLEAN}{WRONG}")
    monkeypatch.chdir("docs")
    assert gec("detect", "--baseline", "../known.json", "a.md").exit_code == 0
    assert gec("correct", "--check", "--baseline", "../known.json", "a.md").exit_code == 0
    write("a.md", f"{WRONG}\n{WRONG}")
    assert gec("detect", "--baseline", "../known.json", "a.md").stdout.startswith("a.md:3:9")


def test_each_file_takes_the_baseline_of_its_settings(gec):
    for folder in ("a", "b"):
        write(f"{folder}/gec.toml", 'baseline = "known.json"')
        write(f"{folder}/{folder}.txt")
    assert "no such baseline" in gec("detect", ".").stderr
    gec("detect", "--update-baseline", ".")
    assert re.findall(r"\w+\.txt", Path("b/known.json").read_text()) == ["b.txt"]
    assert gec("detect", ".").exit_code == 0
    assert gec("detect", ".", "--no-baseline").stdout.count("\n") == 2
    write("c.txt")
    assert gec("detect", ".").stdout.startswith("c.txt")


def test_updating_a_baseline_keeps_other_files_that_still_exist(gec):
    update = ["detect", "--baseline", "known.json", "--update-baseline"]
    gec(*update, write("kept.txt"), write("fixed.txt"), write("gone.txt"))
    Path("gone.txt").unlink()
    gec(*update, write("fixed.txt", RIGHT))
    assert re.findall(r"\w+\.txt", Path("known.json").read_text()) == ["kept.txt"]


@pytest.mark.parametrize(
    "content", ["", "[]", '{"format": 1, "files": {"a": 1}}', WRONG, pytest.param("[" * 10**5, id="deep")]
)
def test_another_file_is_not_taken_for_a_baseline_or_overwritten(gec, content):
    result = gec("detect", "--baseline", write("a.txt", content), "--update-baseline", stdin=WRONG)
    assert (result.exit_code, Path("a.txt").read_text()) == (2, content)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("gec cor", "plain,correct"),
        ("gec detect --format sa", "plain,sarif"),
        ("gec detect --select article,sp", "plain,article,spelling"),
        ("gec correct ess", "file,ess"),
    ],
)
def test_shell_completion(typed, offered):
    variables = {"_GEC_COMPLETE": "bash_complete", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert CliRunner().invoke(main, prog_name="gec", env=variables).stdout.strip() == offered

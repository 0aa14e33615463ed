"""The pre-commit hooks and the GitHub Action."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from cli_samples import RIGHT, WRONG, commit, git, write

from gec_cli.text.readers import read

ROOT = Path(__file__).resolve().parents[2]
HOOKS = ROOT / ".pre-commit-hooks.yaml"


def test_the_hooks_under_pre_commit(tmp_path, monkeypatch, model_path):
    pytest.importorskip("pre_commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def commit_all(folder):
        monkeypatch.chdir(tmp_path / folder)
        git("init", "-q")
        return commit()

    # The installed gec stands in for the copy, model and all, that pre-commit would install.
    write("hooks/.pre-commit-hooks.yaml", HOOKS.read_text().replace("language: python", "language: system"))
    revision = commit_all("hooks")
    hooks = [{"id": name, "args": ["--model", model_path]} for name in ("gec", "gec-fix", "gec-commit-msg")]
    config = {"repos": [{"repo": str(tmp_path / "hooks"), "rev": revision, "hooks": hooks}]}
    write("../project/.pre-commit-config.yaml", str(config))
    write("../project/gec.toml", 'exclude = ["old/"]\nsyntaxes = {".in" = "markdown"}')
    untouched = ["old/b.md", "LICENSE.txt", "c.py"]
    for name in ["a.in", *untouched]:
        write(f"../project/{name}")
    commit_all("project")
    result = subprocess.run([sys.executable, "-m", "pre_commit", "run", "-a"], capture_output=True, text=True)
    assert re.findall(r"\S+:1:9", result.stdout) == ["a.in:1:9"], result.stdout
    assert "files were modified by this hook" in result.stdout
    assert [Path(name).read_text() for name in ["a.in", *untouched]] == [RIGHT, WRONG, WRONG, WRONG]
    subprocess.run([sys.executable, "-m", "pre_commit", "install", "-t", "commit-msg"], check=True)
    git("add", ".")
    with pytest.raises(subprocess.CalledProcessError):
        git("commit", "-qm", "Mend teh parser")
    git("commit", "-qm", "Mend the parser")


@pytest.mark.parametrize(
    ("message", "prose"),
    [
        (
            "fix(parser): drop teh cache\n\nIt was slow\nto fill.\n",
            ["drop teh cache", "It was slow to fill."],
        ),
        ("Go on\n\n    teh code\n\nSigned-off-by: A Teh\n# teh comment\n", ["Go on"]),
        (f"Go on\n# {'-' * 24} >8 {'-' * 24}\ndiff teh\n", ["Go on"]),
        ('Revert "Add teh"\n\nThis reverts commit abc.\nNote: it broke.\n', ["Note: it broke."]),
        ("Merge branch 'teh'\r\n", []),
    ],
)
def test_only_the_writers_words_in_a_commit_message_are_read(message, prose):
    document = read(message, "commit")
    assert ([block.text for block in document.blocks], document.text) == (prose, message)


def test_the_actions_script_passes_its_inputs_as_text(monkeypatch, model_path):
    yaml = pytest.importorskip("yaml")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    script = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    git("init", "-q")
    write("old.md")
    revision = commit()
    names = [write(name).name for name in ("a b.md", "$(touch x).md", "c.txt")]
    inputs = {
        "PATHS": "\n".join([*names, "old.md"]),
        "CHANGED": revision,
        "ARGS": f"--exclude *.txt --model {model_path}",
    }

    def run(sarif):
        variables = os.environ | inputs | {"SARIF": sarif}
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script], env=variables, capture_output=True, text=True
        )

    result = run("")
    assert (result.returncode, re.findall("file=(.*?),", result.stdout)) == (1, names[:2])
    assert run("gec.sarif").returncode == 0
    assert len(json.loads(Path("gec.sarif").read_text())["runs"][0]["results"]) == 2

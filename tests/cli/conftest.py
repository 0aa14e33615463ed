import os
import subprocess
import sys
from pathlib import Path

import pytest
from cli_samples import WordSwapper
from click.testing import CliRunner

from gec_cli.frontends.commands import checking
from gec_cli.frontends.commands.main import main

# Like the installed command, it imports nothing from the working folder.
_ENTRY = """
import sys
sys.path = list(filter(None, sys.path))
from gec_cli.frontends.commands.main import main
main(prog_name="gec")
"""


@pytest.fixture(scope="session")
def model_path(model):
    return model if model == "default" else str(Path(model).resolve())


@pytest.fixture(autouse=True)
def in_scratch_folder(model_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("GIT_")] + ["NO_COLOR", "COLUMNS"]:
        monkeypatch.delenv(name, raising=False)


def _run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


@pytest.fixture
def gec(checker, monkeypatch):
    """Runs a command in this process, with the model that is already loaded."""
    monkeypatch.setattr(checking, "load_checker", lambda *_: checker)
    return _run


@pytest.fixture
def swapper():
    return WordSwapper()


@pytest.fixture
def swapping_gec(swapper, monkeypatch):
    """The same with `swapper`, for tests that need certain fixes or much text."""
    monkeypatch.setattr(checking, "load_checker", lambda *_: swapper)
    return _run


@pytest.fixture
def spawn(model_path):
    """Starts a real process, with pipes unless told otherwise."""
    started = []

    def start(command, *arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        line = [sys.executable, "-c", _ENTRY, command, "--model", model_path, *arguments]
        started.append(subprocess.Popen(line, **{"bufsize": 0, **pipes, **options}))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()

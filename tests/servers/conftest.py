import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest


class RunningServer(NamedTuple):
    url: str
    port: int
    process: subprocess.Popen
    max_length: int = 30_000
    max_requests: int = 40


@pytest.fixture(scope="session")
def gec(model):
    """The command line for a subcommand, wherever it is run from."""
    program = Path(sys.executable).with_name("gec")
    folder = Path(model).resolve() if Path(model).is_dir() else model
    return lambda command, *arguments: [
        str(part) for part in (program, command, "--model", folder, *arguments)
    ]


@pytest.fixture(scope="session")
def serve(gec, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "gec.toml").write_text('words = ["seperate"]\n')
    limits = RunningServer._field_defaults

    @contextmanager
    def running(port=0):
        command = gec(
            "serve",
            f"--port={port}",
            f"--max-length={limits['max_length']}",
            f"--max-requests={limits['max_requests']}",
            "--allow-origin=https://friend.example",
            "--allow-host=grammar.example",
        )
        process = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        try:
            greeting = process.stdout.readline()
            assert greeting.startswith("Listening on http://127.0.0.1:"), greeting + process.stdout.read()
            url = greeting.split()[-1]
            yield RunningServer(url, int(url.rpartition(":")[2]), process)
        finally:
            process.terminate()
            logged, _ = process.communicate(timeout=30)
        assert logged == "", "nothing that a client does may reach the log"

    return running


@pytest.fixture(scope="module")
def server(serve):
    with serve() as server:
        yield server


@pytest.fixture(scope="session")
def awkward(gec, tmp_path_factory):
    """A text with emoji, CRLF and a form feed before its errors, and what `gec detect` finds in it."""
    text = (
        "We had a café party 🎉🎉 and I ate an banana.\r\n\r\nPage\x0ctwo\r\n\r\n"
        "Did you 👩‍👩‍👧 recieve teh letter?\r\nShe opened the the door.\r\n"
    )
    path = tmp_path_factory.mktemp("awkward") / "awkward.txt"
    path.write_bytes(text.encode())
    output = subprocess.run(gec("detect", "--format=json", path), capture_output=True, text=True).stdout
    findings = [json.loads(line) for line in output.splitlines()]
    assert {"an", "recieve", "teh"} <= {finding["original"] for finding in findings}
    return text, findings

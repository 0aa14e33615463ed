"""A run opens no socket and writes no file, whichever way it is started."""

import os
import shutil
import subprocess
import sys

import pytest

GEC = [sys.executable, "-m", "gec_cli"]
RUNS = {
    "command": [*GEC, "correct"],
    "workers": [*GEC, "correct", "--jobs", "2"],
    "library": [sys.executable, "-c", "from gec_cli import Checker; print(Checker().correct(input()))"],
}


@pytest.mark.parametrize("command", RUNS.values(), ids=RUNS)
def test_a_run_leaves_no_trace(command, tmp_path):
    if not (shutil.which("strace") and shutil.which("unshare")):
        pytest.skip("needs strace and unshare")
    home, log = tmp_path / "home", tmp_path / "calls"
    home.mkdir()
    tracing = ["unshare", "-rn", "strace", "-f", "--seccomp-bpf", "-e", "trace=socket", "-o", log]
    # ONNX Runtime keeps quiet where it sees CI's variables, so none is passed on.
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}

    result = subprocess.run(
        [*tracing, *command],
        input="It is teh end.\n",
        env=environment,
        cwd=home,
        capture_output=True,
        text=True,
    )

    assert result.stdout == "It is the end.\n", result.stderr
    assert "AF_INET" not in log.read_text()
    assert list(home.rglob("*")) == []

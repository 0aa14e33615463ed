"""A plain install, outside the checkout: no PyTorch, no compiler, and no network once installed."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
NO_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("network use")
sys.addaudithook(refuse)
"""


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    folder = tmp_path_factory.mktemp("source") / "gec"
    # Like a host, it lets pip fetch the last commit's files alone. Weights are not worth compressing.
    settings = ["uploadpack.allowFilter=true", "pack.window=0", "pack.compression=0"]
    run("git", "clone", "-q", *(f"--config={setting}" for setting in settings), ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    (next(folder.glob("lib/*/site-packages")) / "no_network.py").write_text(NO_NETWORK)
    yield folder / "bin"
    shutil.rmtree(folder)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_plain_install(clone, environment, tmp_path, source):
    target = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, clone)
        (target,) = tmp_path.glob("*.whl")
        assert max(entry.file_size for entry in zipfile.ZipFile(target).infolist()) < 95e6
    run(environment / "pip", "uninstall", "-qy", "gec-cli")
    run(environment / "pip", "install", "-q", "--only-binary", ":all:", "--no-compile", target)
    assert "torch" not in run(environment / "pip", "list")

    offline = [
        environment / "python",
        "-c",
        "import no_network; from gec_cli.frontends.commands.main import main; main()",
    ]
    bare = {"cwd": tmp_path, "env": {"PATH": os.defpath, "HOME": str(tmp_path)}}
    for command in ([environment / "gec"], offline):
        assert run(*command, "correct", input="She have two dog.\n", **bare) == "She has two dogs.\n"
    refused = subprocess.run(
        [environment / "gec", "export", "default", "-o", "m"], capture_output=True, text=True, **bare
    )
    assert refused.returncode == 2 and "'train' extra" in refused.stderr

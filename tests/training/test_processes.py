"""Training in several processes, and processes that are killed."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import torch
from tiny_networks import PAIRS, gec, weights, write_clusters, write_encoder

from gec_cli import Checker, GecError

ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": socket.if_indextoname(1)}
without_gpu = pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_encoder(tmp_path_factory.mktemp("encoder"))


def training(folder, name, clusters, settings):
    corpus, recipe = write_clusters(folder / f"{name}.jsonl", clusters), folder / f"{name}.toml"
    recipe.write_text(
        f"encoder = '{folder}'\nvocabulary = 50\npairwise = true\nencoder_rate = 1e-3\n{settings}"
    )
    return ["train-detector", corpus, "--recipe", recipe, "--device", "cpu"]


@pytest.fixture(scope="module")
def command(folder):
    # Some of its batches hold one pair, which leaves a process idle. bfloat16 would round each share apart.
    settings = "epochs = 4\nbatch_tokens = 100\ncheckpoint_every = 7\nmixed_precision = false"
    return training(folder, "long", 30, settings)


def torchrun(*arguments):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    programs = Path(sys.executable).parent
    options = ["--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}", "--no-python"]
    line = [programs / "torchrun", *options, programs / "gec", *arguments]
    return psutil.Popen(list(map(str, line)), env=ONE_THREAD, stderr=subprocess.PIPE, text=True)


def run_two(*arguments):
    process = torchrun(*arguments)
    log = process.communicate()[1]
    assert process.returncode == 0, log
    return log


@pytest.fixture(scope="module")
def by_two(folder, command):
    log = run_two(*command, "--dev", PAIRS, "-o", folder / "two")
    assert log.count("detection F0.5") == 1
    return weights(folder / "two")


def assert_same(first, second):
    torch.testing.assert_close(first, second, rtol=0, atol=0)


def test_two_processes_train_the_weights_that_one_does(command, by_two, tmp_path):
    gec(*command, "-o", tmp_path / "one")
    torch.testing.assert_close(by_two, weights(tmp_path / "one"), rtol=0, atol=1e-4)


def test_two_killed_processes_resume_to_the_same_weights(command, by_two, tmp_path):
    with torchrun(*command, "-o", tmp_path / "m") as launcher:
        workers = []
        while not (tmp_path / "m.checkpoint").exists():
            assert launcher.poll() is None, launcher.stderr.read()
            # Only until both are there: each look reads every process of the machine.
            if len(workers) < 2:
                workers = launcher.children()
            time.sleep(0.02)
        for process in (launcher, *workers):
            process.kill()
    assert not (tmp_path / "m").exists()
    assert "resuming after step" in run_two(*command, "-o", tmp_path / "m")
    assert_same(weights(tmp_path / "m"), by_two)


def test_a_run_killed_at_any_change_to_the_disk_resumes_to_the_same_model(folder, tmp_path):
    # From a model, since to choose a vocabulary would be most of each of these many runs.
    gec(*training(folder, "start", 2, ""), "-o", folder / "start")
    command = [*training(folder, "short", 2, "epochs = 3\ncheckpoint_every = 2"), "--init", folder / "start"]
    line = [sys.executable, Path(__file__).with_name("kill_everywhere.py"), tmp_path, *command]
    result = subprocess.run(line, env=ONE_THREAD, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 10 and "resuming after step 2" in result.stderr
    whole = {file.name: file.read_bytes() for file in (tmp_path / "whole").iterdir()}
    for number in range(1, int(result.stdout) + 1):
        (model,) = (tmp_path / str(number)).iterdir()
        assert {file.name: file.read_bytes() for file in model.iterdir()} == whole


def test_a_checkpoint_that_was_being_written_is_ignored(folder, tmp_path):
    (tmp_path / "m.partial").write_bytes(b"PK cut short")
    gec(*training(folder, "short", 2, ""), "-o", tmp_path / "m")
    assert [path.name for path in tmp_path.iterdir()] == ["m"]


@without_gpu
def test_training_names_a_missing_gpu(tmp_path):
    result = gec("train-detector", PAIRS, "--device", "cuda", "-o", tmp_path / "m", status=2)
    assert result.stderr.startswith("gec: no CUDA device is available") and result.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


@without_gpu
@pytest.mark.parametrize(("device", "cause"), [("cuda:1", "no CUDA device"), ("gpu", "unknown device 'gpu'")])
def test_python_names_a_missing_device(model, device, cause):
    with pytest.raises(GecError, match=cause):
        Checker(model, engine="neural", device=device)

"""`--jobs` and `--scheduler`, with real processes and a real Dask cluster on loopback."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
from cli_samples import CLEAN, MISSPELT, PATIENCE, WRONG, read_until, write

from gec_cli.errors import GecError
from gec_cli.frontends.batch import batches
from gec_cli.frontends.batch.workers import loading
from gec_cli.frontends.outputs.reports.json_lines import JsonReport

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals")

# It needs no network weights, so its processes start quickly.
CLASSIC = ("--engine", "classic")


def varied(count):
    return "".join(f"On day {n}, {[WRONG, MISSPELT, CLEAN][n % 3].lower()}" for n in range(count))


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 50)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_processes_give_the_bytes_of_one(gec, model_path, small_batches, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    arguments = ("detect", "--format", "json", "--model", model_path, write("a.txt", varied(24)), "no.txt")
    alone, shared = gec(*arguments), gec(*arguments, "--jobs", 2)
    assert alone.stdout.count("\n") >= 16
    assert (shared.exit_code, shared.stdout_bytes, shared.stderr) == (2, alone.stdout_bytes, alone.stderr)


def test_one_job_starts_no_process(spawn):
    process = spawn("correct", "--lines", "--jobs", "1", *CLASSIC)
    process.stdin.write(WRONG.encode())
    read_until(process.stdout, b"a banana")
    assert psutil.Process(process.pid).children() == []


@pytest.mark.parametrize("ending", ["end of input", "ctrl-c", "closed pipe", "dead worker", "kill"])
def test_a_pipe_is_answered_at_once_and_no_worker_outlives_the_run(spawn, ending):
    write("signal.py", "raise SystemExit('imported from the folder being checked')")
    process = spawn("correct", "--lines", "--jobs", "2", *CLASSIC, process_group=0)
    process.stdin.write(WRONG.encode())
    read_until(process.stdout, b"a banana")
    children = psutil.Process(process.pid).children()
    workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
    assert workers
    wanted = (0, b"")
    if ending == "end of input":
        process.stdin.close()
    elif ending == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
        wanted = (-signal.SIGINT, b"")
    elif ending == "kill":
        process.kill()
        wanted = (-signal.SIGKILL, b"")
    elif ending == "closed pipe":
        process.stdout.close()
        process.stdin.write(MISSPELT.encode())
        wanted = (-signal.SIGPIPE, b"")
    else:
        for worker in workers:
            worker.kill()
        process.stdin.write(MISSPELT.encode())
        wanted = (2, b"gec: a worker process died; if memory ran out, use fewer --jobs\n")
    assert (process.wait(PATIENCE), process.stderr.read()) == wanted
    until(lambda: all(map(is_gone, children)))


def test_a_worker_refuses_a_model_that_has_changed():
    manifest = write("model/classifiers/manifest.json", "{}")
    order = loading.Order.of("model", "classic", "cpu")
    manifest.write_text('{"retrained": true}')
    with pytest.raises(GecError, match="a different model"):
        order.checker()


def test_a_worker_refuses_a_screen_that_has_changed():
    write("model/manifest.json", '{"screen": "small"}')
    manifest = write("small/manifest.json", "{}")
    order = loading.Order.of("model", "neural", "cpu")
    manifest.write_text('{"retrained": true}')
    with pytest.raises(GecError, match="a different screen"):
        order.checker()


@pytest.fixture
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{unused.getsockname()[1]}"


def test_only_the_command_line_names_a_scheduler(gec, closed_port, monkeypatch):
    for name in ("GEC_SCHEDULER", "GEC_CORRECT_SCHEDULER", "DASK_SCHEDULER_ADDRESS"):
        monkeypatch.setenv(name, closed_port)
    assert gec("correct", stdin=CLEAN).output == CLEAN
    assert "needs an address" in gec("correct", "--scheduler", "", stdin=CLEAN).stderr
    write("gec.toml", f'scheduler = "{closed_port}"\n')
    assert "unknown key 'scheduler'" in gec("correct", stdin=CLEAN).stderr


@pytest.fixture
def cluster():
    yield pytest.importorskip("gec_cli.frontends.batch.workers.cluster", exc_type=ModuleNotFoundError)
    logging.disable(logging.NOTSET)


def test_an_unreachable_scheduler_is_one_line(gec, cluster, closed_port, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    result = gec("correct", "--scheduler", closed_port, stdin=WRONG)
    assert (result.exit_code, result.output) == (2, f"gec: {closed_port}: no Dask scheduler answers there\n")


@pytest.fixture
def scheduler(cluster):
    from distributed import LocalCluster

    on_loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with LocalCluster(n_workers=0, **on_loopback, scheduler_kwargs={"dashboard": False}) as local:
        yield local


@pytest.fixture
def add_workers(scheduler):
    started = []

    def add(count):
        address = scheduler.scheduler_address
        options = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0 --no-dashboard --no-nanny --nthreads 1"
        line = [sys.executable, "-m", "dask", "worker", address, *options.split(), "--local-directory", "."]
        started.extend(subprocess.Popen(line, stderr=subprocess.DEVNULL) for _ in range(count))
        scheduler.wait_for_workers(count, PATIENCE)
        return started

    yield add
    for worker in started:
        worker.kill()
        worker.wait()


@pytest.mark.parametrize("mode", [[], ["--interactive", "a.txt"]])
def test_a_scheduler_without_workers_is_one_line(gec, cluster, scheduler, monkeypatch, mode):
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0)
    write("a.txt")
    result = gec("correct", "--scheduler", scheduler.scheduler_address, *mode, stdin=WRONG)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "the scheduler has no workers" in result.stderr


def test_a_worker_without_gec_is_one_line_and_lives_on(gec, scheduler, add_workers, monkeypatch):
    shadow = write("shadow/gec_cli/__init__.py", "raise ImportError('no gec here')")
    monkeypatch.setenv("PYTHONPATH", str(shadow.parent.parent.absolute()))
    (worker,) = add_workers(1)
    result = gec("correct", "--scheduler", scheduler.scheduler_address, stdin=WRONG)
    assert (result.exit_code, result.stdout, result.stderr.count("\n"), worker.poll()) == (2, "", 1, None)
    assert "(no gec here); every worker needs the same gec" in result.stderr


def test_a_cluster_that_loses_a_worker_gives_the_bytes_of_one_process(
    gec, model_path, scheduler, add_workers, small_batches, monkeypatch
):
    arguments = ("detect", "--format", "json", "--model", model_path, write("a.txt", varied(60)))
    alone = gec(*arguments)
    workers, flush, flushes = add_workers(2), JsonReport.flush, iter(range(1000))

    def flush_and_kill(report):
        flush(report)
        if next(flushes) == 5:
            workers[0].kill()

    monkeypatch.setattr(JsonReport, "flush", flush_and_kill)
    remote = (*arguments, "--scheduler", scheduler.scheduler_address)
    shared = gec(*remote)
    assert [worker.poll() for worker in workers] == [-signal.SIGKILL, None]
    assert (shared.exit_code, shared.stdout_bytes, shared.stderr) == (1, alone.stdout_bytes, "")

    # The worker that is left has the model loaded, and still refuses a client with other code.
    newer = {**loading._installation(), "version of gec": "newer"}
    monkeypatch.setattr(loading, "_installation", lambda: newer)
    refused = gec(*remote)
    assert (refused.exit_code, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    assert "a different version of gec" in refused.stderr

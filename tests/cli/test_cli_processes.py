"""Behaviour that only a real process has: pipes, signals, terminals and full disks."""

import os
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from cli_samples import CLEAN, PATIENCE, RIGHT, WRONG, read_until, write

pty = pytest.importorskip("pty")
resource = pytest.importorskip("resource")


@pytest.mark.parametrize(
    ("arguments", "sent", "answer"),
    [
        (["correct"], "She ate an banana!\n\n", "She ate a banana!\n\n"),
        (["correct", "--lines"], "She ate an banana\n", "She ate a banana"),
        (["correct", "--tokenized", "--format", "m2"], "She ate an banana .\n", "A 2 3|||article|||a|||"),
        (["detect", "--format", "tsv"], WRONG + "\n", "an\ti\t"),
        (["detect", "--format", "json"], WRONG + "\n", '"replacement": "a"'),
        (["detect", "--format", "pretty"], WRONG + "\n", "^^ a"),
    ],
)
def test_a_slow_producer_is_answered_at_once_and_ctrl_c_is_quiet(spawn, arguments, sent, answer):
    process = spawn(*arguments)
    for _ in range(2):
        process.stdin.write(sent.encode())
        read_until(process.stdout, answer.encode())
    process.send_signal(signal.SIGINT)
    assert (process.wait(PATIENCE), process.stderr.read()) == (-signal.SIGINT, b"")


def test_files_are_answered_before_a_non_blocking_pipe_is_waited_for(spawn):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    process = spawn("detect", write("a.txt"), "-", stdin=reading)
    os.close(reading)
    with os.fdopen(writing, "wb", buffering=0) as pipe:
        read_until(process.stdout, b"a.txt:1:9: article")
        pipe.write(WRONG.encode())
        read_until(process.stdout, b"-:1:9: article")
    assert process.wait(PATIENCE) == 1


def test_head_ends_it_quietly(spawn):
    process = spawn("detect", "--format", "pretty", write("a.txt", WRONG * 3000))
    read_until(process.stdout, b"article")
    process.stdout.close()
    assert (process.wait(PATIENCE), process.stderr.read()) == (-signal.SIGPIPE, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_line(spawn):
    with Path("/dev/full").open("wb") as full:
        process = spawn("correct", write("a.txt"), stdout=full)
    assert (process.wait(PATIENCE), process.stderr.read()) == (2, b"gec: No space left on device\n")


def test_a_write_that_runs_out_of_room_leaves_the_file_old(spawn):
    large, small = write("large.txt", WRONG * 500), write("small.txt")
    process = spawn(
        "correct", "--in-place", ".", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    )
    assert process.wait(PATIENCE) == 2
    assert b"large.txt: not written" in process.stderr.read()
    assert (large.read_text(), small.read_text()) == (WRONG * 500, RIGHT)
    assert sorted(path.name for path in Path().iterdir()) == ["large.txt", "small.txt"]


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_leaves_each_file_wholly_old_or_wholly_new(spawn, seed):
    rng = random.Random(seed)
    files = [write(f"{number}.txt", WRONG + CLEAN * 10) for number in range(200)]
    process = spawn("correct", "--in-place", ".")
    read_until(process.stderr, b"wrote")
    time.sleep(rng.uniform(0, 0.03))
    process.kill()
    process.wait()
    assert {file.read_text() for file in files} <= {WRONG + CLEAN * 10, RIGHT + CLEAN * 10}


def test_a_damaged_model_folder_is_named(spawn):
    write("broken/manifest.json", "{")
    output, errors = (process := spawn("correct", "--model", "broken")).communicate(WRONG.encode())
    assert (process.returncode, output, errors.count(b"\n")) == (2, b"", 1)
    assert b"broken: damaged model folder" in errors


def on_terminal(spawn, *arguments, **variables):
    ours, theirs = pty.openpty()
    process = spawn(
        *arguments, stdout=theirs, stderr=theirs, env={**os.environ, "TERM": "xterm", **variables}
    )
    os.close(theirs)
    shown = b""
    # Linux ends a terminal's output with an error.
    with os.fdopen(ours, "rb", buffering=0) as terminal, suppress(OSError):
        while chunk := terminal.read(4096):
            shown += chunk
    process.wait(PATIENCE)
    return shown.decode()


def test_a_terminal_gets_colour_but_not_the_texts_own_escape_codes(spawn):
    shown = on_terminal(spawn, "correct", "--diff", write("a.txt", WRONG + "\n\x1b]0;title\x07\n"))
    assert "\x1b[31m\x1b[7man\x1b[0m\x1b[31m banana." in shown
    assert "\x1b[32m\x1b[7ma\x1b[0m\x1b[32m banana." in shown
    assert r"\x1b]0;title\x07" in shown


def test_long_work_shows_progress_and_no_color_is_honoured(spawn):
    shown = on_terminal(spawn, "detect", write("a.txt", WRONG + CLEAN * 1100), NO_COLOR="1")
    bar, results = shown.split("a.txt:1:9")
    assert "Checking" in bar
    assert "^^ a" in results
    assert "\x1b" not in results


def test_help_and_refusals_load_no_heavy_library():
    write("a.pdf", b"%PDF-1.7\n")
    code = """
import sys
from gec_cli.frontends.commands.main import main
for arguments in (["correct", "--help"], ["detect", "a.pdf"]):
    try:
        main(arguments)
    except SystemExit:
        pass
sys.exit(" ".join({"numpy", "onnxruntime", "rich", "tomlkit", "lxml", "pathspec"} & set(sys.modules)) or 0)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr

"""How fast `gec lsp` answers a keystroke, and how `gec serve` bears many clients. Loopback only."""

import asyncio
import http.client
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import psutil
from lsprotocol import types
from pygls.lsp.client import LanguageClient

GEC = str(Path(sys.executable).with_name("gec"))
DATA = Path(__file__).parent / "data"
CLIENTS, WAVES, KEYSTROKES, SMALL_REQUESTS = 32, 2, 20, 15
# The clients start and finish together, so a short wave would time mostly its two ends.
LOAD_FACTOR = 3
# Only a server that hangs takes this many seconds, however slow the machine.
PATIENCE = 900
TYPING_DELAY_MS = 200
SMALL = "I ate an banana in the garden."


class Seconds(NamedTuple):
    wall: float
    cpu: float


def paragraphs(words: int) -> list[str]:
    """Five sentences each, one in three of them wrong. None repeats, or it would be checked only once."""
    rows = [line.split("\t") for line in (DATA / "plain-errors.tsv").read_text("utf-8").splitlines()]
    pool = [*{row[2]: None for row in rows}, *(row[1] for row in rows[::2])]
    random.Random(0).shuffle(pool)
    sentences: list[str] = []
    while words > 0:
        lap, index = divmod(len(sentences), len(pool))
        sentences.append(f"{pool[index][:-1]} (see page {lap}){pool[index][-1]}" if lap else pool[index])
        words -= len(sentences[-1].split())
    return [" ".join(sentences[start : start + 5]) for start in range(0, len(sentences), 5)]


async def keystroke_waits(model: str, blocks: list[str]) -> tuple[float, list[float]]:
    """Seconds until a Markdown file's first diagnostics, and from each one-word change to the next."""
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[object] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))

    async def wait() -> float:
        start = time.perf_counter()
        await asyncio.wait_for(published.get(), PATIENCE)
        return time.perf_counter() - start

    await client.start_io(GEC, "lsp", "--model", model, f"--delay={TYPING_DELAY_MS}")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    file = types.TextDocumentItem("untitled:benchmark", "markdown", 0, "\n\n".join(blocks))
    client.text_document_did_open(types.DidOpenTextDocumentParams(file))
    first, waits, edited = await wait(), [], list(blocks)
    for version in range(1, KEYSTROKES + 1):
        index = (version - 1) * len(blocks) // KEYSTROKES
        edited[index] = edited[index].replace(" ", " really ", 1)
        change = types.TextDocumentContentChangeWholeDocument("\n\n".join(edited))
        identifier = types.VersionedTextDocumentIdentifier(version, file.uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(identifier, [change]))
        waits.append(await wait() - TYPING_DELAY_MS / 1000)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return first, waits


def command_line_seconds(model: str, text: str) -> Seconds:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        path.write_text(text, "utf-8")
        start, cpu = time.perf_counter(), sum(os.times()[2:4])
        command = [GEC, "detect", "--model", model, "--exit-zero", "--no-cache", str(path)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True, timeout=PATIENCE)
        return Seconds(time.perf_counter() - start, sum(os.times()[2:4]) - cpu)


@contextmanager
def serving(model: str) -> Iterator[tuple[int, psutil.Process]]:
    with subprocess.Popen(
        [GEC, "serve", "--model", model, "--port=0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stderr
            yield int(server.stderr.readline().rpartition(":")[2]), psutil.Process(server.pid)
        finally:
            server.terminate()


def request_seconds(port: int, text: str) -> float | None:
    """None if it failed."""
    start = time.perf_counter()
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("POST", "/v2/check", urlencode({"language": "en", "text": text}))
            json.load(connection.getresponse())["matches"]
    except (OSError, ValueError, http.client.HTTPException):
        return None
    return time.perf_counter() - start


def report_editor(model: str, blocks: list[str]) -> None:
    first, waits = asyncio.run(keystroke_waits(model, blocks))
    print(f"lsp, first diagnostics: {first:.1f} s")
    print(f"lsp, beyond the typing delay after a one-word change: {spread(waits)} (aim: 100 ms)")


def report_load(port: int, server: psutil.Process, blocks: list[str], command_line: Seconds) -> None:
    seconds, memory, failed, cpu = [], [], 0, sum(server.cpu_times()[:2])
    for _ in range(WAVES):
        start = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as clients:
            failed += list(clients.map(lambda block: request_seconds(port, block), blocks)).count(None)
        seconds.append(time.perf_counter() - start)
        memory.append(server.memory_info().rss / 1e6)
    ratio = command_line.wall / statistics.mean(seconds)
    cpu_ratio = WAVES * command_line.cpu / (sum(server.cpu_times()[:2]) - cpu)
    print(f"serve, {CLIENTS} clients, a paragraph a request: {failed} of {WAVES * len(blocks)} failed")
    print(f"serve, throughput: {ratio:.0%} of the command line's, its start-up left out (aim: 95%)")
    print(f"serve, words a CPU second: {cpu_ratio:.0%} of the command line's")
    sizes = ", ".join(f"{size:.0f}" for size in memory)
    print(f"serve, memory after each wave: {sizes} MB; last to first {memory[-1] / memory[0]:.2f}")


def report_fairness(port: int, text: str) -> None:
    alone = [request_seconds(port, SMALL) for _ in range(SMALL_REQUESTS)]
    with ThreadPoolExecutor(1) as client:
        huge = client.submit(request_seconds, port, text)
        beside = [request_seconds(port, SMALL) for _ in range(20 * SMALL_REQUESTS) if not huge.done()]
    if not (whole := huge.result()) or None in alone + beside:
        sys.exit("a request failed")
    alone_times, beside_times = list(filter(None, alone)), list(filter(None, beside))
    print(f"serve, one sentence alone: {spread(alone_times)}")
    print(
        f"serve, one sentence beside a long text: {spread(beside_times)}, "
        f"which is {max(beside_times) / whole:.0%} of the {whole:.1f} s that the long text takes"
    )


def spread(seconds: list[float]) -> str:
    return f"median {1000 * statistics.median(seconds):.0f} ms, worst {1000 * max(seconds):.0f} ms"


def report(model: str, words: int) -> None:
    blocks = paragraphs(words)
    print(f"{len(' '.join(blocks).split())} words in {len(blocks)} paragraphs")
    report_editor(model, blocks)
    load = paragraphs(LOAD_FACTOR * words)
    start_up = min(command_line_seconds(model, SMALL) for _ in range(3))
    whole = command_line_seconds(model, "\n\n".join(load))
    command_line = Seconds(whole.wall - start_up.wall, whole.cpu - start_up.cpu)
    print(f"detect, {len(load)} paragraphs: {command_line.wall:.1f} s, and {start_up.wall:.1f} s to start")
    with serving(model) as (port, server):
        report_load(port, server, load, command_line)
        report_fairness(port, "\n\n".join(blocks[::3]))

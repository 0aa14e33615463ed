"""Prints the figures of docs/speed.md. Run it on an idle machine."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from gec_cli import Checker
from gec_cli.corpora.lines import read_lines
from gec_cli.detector.folder import ModelFolder
from gec_cli.text.readers import read

GEC = Path(sys.executable).with_name("gec")
ESSAY = Path(__file__).parent.parent / "examples" / "essay.txt"


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def in_pytorch(model: str) -> Checker:
    """The same network, batches and passes in float32, with PyTorch's own threads on all cores."""
    from gec_cli.detector.torch_backend import TorchBackend

    checker = Checker(model, jobs=1)
    checker.engine.detector.backend = TorchBackend(ModelFolder(model), "cpu")
    return checker


@click.command(help=__doc__)
@click.option("--model", default="default")
@click.option(
    "--data", envvar="GEC_DATA", default="../shared/data", type=click.Path(exists=True, path_type=Path)
)
@click.option("--essays", "count", default=300, help="How many of the W&I dev essays to use.")
def main(model: str, data: Path, count: int) -> None:
    essays = [json.loads(line)["text"] for line in read_lines(data / "wi/dev.essays.jsonl")][:count]
    words = sum(len(essay.split()) for essay in essays)

    def command(*paths: Path) -> None:
        subprocess.run([GEC, "correct", "--model", model, *paths], stdout=subprocess.DEVNULL, check=True)

    def report(label: str, job: Callable[[], object]) -> float:
        rate = words / seconds(job)
        click.echo(f"{label:45} {rate:7.0f} words a second")
        return rate

    start_up = min(seconds(partial(command, ESSAY)) for _ in range(5))
    click.echo(f"{'one short essay, whole process':45} {start_up:7.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.txt") for number in range(len(essays))]
        for path, essay in zip(paths, essays, strict=True):
            path.write_text(essay, "utf-8")
        report(f"{len(essays)} essays, {words} words, whole process", partial(command, *paths))
    documents = [read(essay, "text") for essay in essays]
    int8 = report("the same in Python, int8", partial(Checker(model).check_documents, documents))
    neural = report(
        "the same, --engine neural", partial(Checker(model, engine="neural").check_documents, documents)
    )
    classic = report(
        "the same, --engine classic", partial(Checker(model, engine="classic").check_documents, documents)
    )
    float32 = report(
        "the same in Python, PyTorch float32", partial(in_pytorch(model).check_documents, documents)
    )
    click.echo(f"{'int8 against float32':45} {int8 / float32:7.2f} times")
    click.echo(f"{'classic against neural':45} {classic / neural:7.2f} times")


if __name__ == "__main__":
    main()

"""Times gec beside Harper, and prints the figures of docs/speed.md. Run it on an idle machine.

The slow parts million, ten-million, pytorch and plot run only when they are named.
"""

import compileall
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import formats
import peers
import servers
import texts

import gec_cli
from gec_cli import Checker
from gec_cli.checker import findings_in
from gec_cli.cores import available_cores
from gec_cli.corpora.m2 import read_m2
from gec_cli.detector.folder import ModelFolder
from gec_cli.evaluation.maxmatch import maxmatch_counts
from gec_cli.evaluation.scores import f_score
from gec_cli.options import Options
from gec_cli.text.finding import apply
from gec_cli.text.readers import read
from gec_cli.text.sentences import sentences_of

GEC = str(Path(sys.executable).with_name("gec"))
MODELS = ("default", "fast")
PARTS = ("start", "essays", "prose", "servers", "readers", "spelling", "documents", "python", "large")
SLOW_PARTS = ("million", "ten-million", "pytorch", "plot")
SENTENCE = "We have already ate all of the bread.\n"
SMALL = 300
"""The words of a small input."""
# Every run is to do all of its work.
os.environ["GEC_NO_CACHE"] = "1"
# A child starts with its parent's peak memory on record, so a small process stands between.
_MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: list[str], paths: list[Path]) -> Cost:
    """The whole process."""
    measure = [sys.executable, "-c", _MEASURE, *command, *paths]
    done = subprocess.run(measure, capture_output=True, text=True, check=True)
    status, seconds, peak = done.stdout.split()
    # Harper has no way to exit 0 on finding errors.
    if int(status) not in (0, command == peers.HARPER):
        raise click.ClickException(f"{' '.join(command)} failed: {done.stderr[-500:]}")
    return Cost(float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6)


def medians(commands: dict[str, list[str]], paths: list[Path], times: int) -> dict[str, Cost]:
    """The commands take turns, so that a change in the machine's pace touches all alike."""
    rounds = [{name: run(command, paths) for name, command in commands.items()} for _ in range(times)]
    return {name: sorted(costs[name] for costs in rounds)[times // 2] for name in commands}


def gec(model: str) -> list[str]:
    return [GEC, "detect", "--model", model, "--format", "json", "--exit-zero"]


def timed(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def count_words(contents: list[str]) -> int:
    return sum(len(text.split()) for text in contents)


@dataclass
class Bench:
    data: Path
    folder: Path
    models: tuple[str, ...]
    scale: float
    picture: Path
    times: int
    earlier: str | None

    def __post_init__(self) -> None:
        self.essay_rates: dict[str, float] = {}

    def sized(self, count: int) -> int:
        return max(round(count * self.scale), 1)

    def edited(self, words: int) -> list[str]:
        return texts.edited_prose(self.data, max(self.sized(words), SMALL))

    def some_essays(self, count: int) -> list[str]:
        essays = texts.essays(self.data)
        return essays[:: max(len(essays) // self.sized(count), 1)]

    def files(self, name: str, contents: list[str]) -> list[Path]:
        paths = [self.folder / f"{name}-{number}.txt" for number in range(len(contents))]
        for path, text in zip(paths, contents, strict=True):
            path.write_text(text, "utf-8")
        return paths

    def side_by_side(self, paths: list[Path], times: int) -> dict[str, Cost]:
        commands = {"Harper": peers.HARPER}
        for model in self.models:
            commands[model] = gec(model)
            if self.earlier:
                commands[f"earlier {model}"] = [self.earlier, *gec(model)[1:]]
        return medians(commands, paths, times)

    def start(self) -> Iterator[str]:
        essays = sorted(texts.essays(self.data), key=len)
        for text, times in ((SENTENCE, 3), (essays[len(essays) // 2], 5)):
            costs = self.side_by_side(self.files("start", [text]), self.sized(times))
            yield from compared(count_words([text]), costs)
        yield f"gec --help: {run([GEC, '--help'], []).seconds:.2f} s"

    def essays(self) -> Iterator[str]:
        essays = self.some_essays(100)
        costs = self.side_by_side(self.files("essay", essays), self.times)
        self.essay_rates = {name: count_words(essays) / cost.seconds for name, cost in costs.items()}
        return compared(count_words(essays), costs)

    def prose(self) -> Iterator[str]:
        pages = texts.pages(self.edited(30_000))
        return compared(count_words(pages), self.side_by_side(self.files("prose", pages), self.times))

    def servers(self) -> Iterator[str]:
        for model in self.models:
            yield model
            servers.report(model, self.sized(6000))

    def readers(self) -> Iterator[str]:
        """The large file has only the small one's sentences, so what it adds is not the network's time."""
        small = [*texts.edited_prose(self.data, SMALL), SENTENCE.strip()]
        large = texts.reshuffled(small, self.sized(100_000))
        for suffix in formats.SUFFIXES:
            figures = []
            for paragraphs in (small, large):
                path = self.folder / f"reader{suffix}"
                options = formats.write(path, paragraphs)
                figures.append(described(count_words(paragraphs), run([*gec("fast"), *options], [path])))
            yield f"{suffix:7} {'  |'.join(figures)}"

    def spelling(self) -> Iterator[str]:
        for right in (texts.edited_prose(self.data, SMALL), self.edited(10_000)):
            for label, paragraphs in (("as edited", right), ("misspelt", list(map(texts.misspelt, right)))):
                cost = run(gec("fast"), self.files("spelling", texts.pages(paragraphs)))
                yield f"fast, {label:10} {described(count_words(paragraphs), cost)}"

    def documents(self) -> Iterator[str]:
        """The checks that need the whole document, by themselves. The first size loads their word lists."""
        for paragraphs in (texts.edited_prose(self.data, SMALL), self.edited(50_000), self.edited(500_000)):
            document = read("\n\n".join(paragraphs), "text")
            edits = {sentence: [] for sentence in sentences_of(document)}
            seconds = timed(partial(findings_in, document, edits, Options()))
            yield f"{count_words(paragraphs):10,} words in one document {seconds:6.2f} s"

    def python(self) -> Iterator[str]:
        """With the model loaded and warm."""
        essays = self.some_essays(10)
        documents, words = [read(essay, "text") for essay in essays], count_words(essays)
        for model in self.models:
            checker = Checker(model)
            checker.check(texts.misspelt(essays[0]))
            together = timed(partial(checker.check_documents, documents))
            apart = timed(partial(list, map(checker.check, essays)))
            yield f"{model}: {words / together:.0f} words a second; an essay a call, {words / apart:.0f}"

    def large(self) -> Iterator[str]:
        """Quick, but `million` fills the tables of remembered words and sentences too."""
        yield "the sentences of a few pages, over and over:"
        yield from self.in_one_file(texts.reshuffled(self.edited(15_000), self.sized(1_000_000)))

    def million(self) -> Iterator[str]:
        return self.in_one_file(self.edited(1_000_000))

    def ten_million(self) -> Iterator[str]:
        return self.in_one_file(self.edited(10_000_000))

    def in_one_file(self, paragraphs: list[str]) -> Iterator[str]:
        paths = self.files("large", ["\n\n".join(paragraphs)])
        for model in self.models:
            yield f"{model:8} {described(count_words(paragraphs), run(gec(model), paths))}"

    def pytorch(self) -> Iterator[str]:
        """PyTorch has the same batches and passes, and its own threads."""
        from gec_cli.detector.torch_backend import TorchBackend

        documents = [read(essay, "text") for essay in self.some_essays(10)]
        for model in self.models:
            checkers = Checker(model), Checker(model, jobs=1)
            checkers[1].engine.detector.backend = TorchBackend(ModelFolder(model), "cpu")
            for checker in checkers:
                checker.engine.screen = None
                checker.check(SENTENCE)
            int8, float32 = (timed(partial(one.check_documents, documents)) for one in checkers)
            yield f"{model}, no screen: int8 is {float32 / int8:.1f} times as fast as PyTorch float32"

    def plot(self) -> Iterator[str]:
        gold = list(read_m2(self.data / "conll/test2014.m2"))
        lines = [" ".join(sentence.tokens) for sentence in gold]
        outputs = {"Harper": peers.corrected_by_harper(lines)}
        for model in self.models:
            findings = Checker(model).check_documents([read(line, "tokenized") for line in lines])
            outputs[model] = list(map(partial(apply, unsafe=True), lines, findings))
        if not self.essay_rates:
            yield from self.essays()
        points = {}
        for name, output in outputs.items():
            score = 100 * f_score(maxmatch_counts(gold, [line.split() for line in output]), samples=0).f05
            points[name if name == "Harper" else f"gec {name}"] = self.essay_rates[name], score
            yield f"{name:18} CoNLL-2014 M2 F0.5 {score:.1f}"
        draw(points, self.picture)


def described(words: int, cost: Cost) -> str:
    seconds, megabytes = cost
    return f"{words:10,} words {seconds:6.2f} s {words / seconds:7,.0f} a second {megabytes:4.0f} MB"


def compared(words: int, costs: dict[str, Cost]) -> Iterator[str]:
    for name, cost in costs.items():
        peers = {"Harper": costs["Harper"], "earlier": costs.get(f"earlier {name}")}
        ratios = (f"{peer.seconds / cost.seconds:5.2f}x {label}" for label, peer in peers.items() if peer)
        yield f"{name:16} {described(words, cost)} {' '.join(ratios)}"


def processor() -> str:
    with suppress(OSError):
        facts = Path("/proc/cpuinfo").read_text()
        if name := re.search(r"model name\s*: (.*)", facts):
            return f"{name[1]}, {'with' if 'vnni' in facts else 'no'} VNNI"
    return platform.processor() or platform.machine()


def draw(points: dict[str, tuple[float, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((5.5, 3.4), layout="constrained")
    axes = figure.subplots()
    for name, point in points.items():
        axes.scatter(*point, color="gray" if name == "Harper" else "tab:blue")
        axes.annotate(name, point, (0, 7), textcoords="offset points", ha="center")
    axes.set(xlabel="words a second on learners' essays", ylabel="CoNLL-2014, M2 F0.5", ylim=(0, 70))
    axes.set_xlim(0, 1.15 * max(rate for rate, _ in points.values()))
    figure.savefig(path, dpi=110)


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS + SLOW_PARTS))
@click.option("--model", "models", multiple=True, default=MODELS)
@click.option("--scale", default=1.0, help="Multiplies the inputs' sizes.")
@click.option("--times", default=1, help="Runs of the essays and the prose, of which the median counts.")
@click.option("--earlier", metavar="GEC", help="The command of an earlier version, to time beside this one.")
@click.option("--picture", type=Path, default=Path("speed.png"))
@click.option(
    "--data", envvar="GEC_DATA", default="../shared/data", type=click.Path(exists=True, path_type=Path)
)
def main(parts: tuple[str, ...], **settings: object) -> None:
    # pip does this for an installed package.
    compileall.compile_dir(Path(gec_cli.__file__).parent, quiet=1)
    click.echo(f"{available_cores()} cores: {processor()}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder=Path(folder), **settings)
        for part in parts or PARTS:
            click.echo(f"\n{part}")
            start = time.perf_counter()
            for line in getattr(bench, part.replace("-", "_"))():
                click.echo(line)
            click.echo(f"({time.perf_counter() - start:.0f} s)")


if __name__ == "__main__":
    main()

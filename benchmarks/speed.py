"""Times gec beside Harper and PyTorch, and prints the figures of docs/speed.md. Run it on an idle machine."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import harper
import servers
import texts

import gec_cli
from gec_cli import Checker
from gec_cli.corpora.m2 import read_m2
from gec_cli.detector.folder import ModelFolder
from gec_cli.evaluation.maxmatch import maxmatch_counts
from gec_cli.evaluation.scores import f_score
from gec_cli.text.finding import apply
from gec_cli.text.readers import read

GEC = str(Path(sys.executable).with_name("gec"))
MODELS = ("default", "fast")
PARTS = ("start", "essays", "prose", "markup", "python", "servers", "large", "plot")
SENTENCE = "We have already ate all of the bread.\n"
# A child starts with its parent's peak memory on record, so a small process stands between.
# Every run is to do all of its work.
os.environ["GEC_NO_CACHE"] = "1"
_MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: list[str], paths: list[Path], times: int = 1) -> Cost:
    """The whole process; of several runs, the median."""
    costs = []
    for _ in range(times):
        status, seconds, peak = subprocess.check_output(
            [sys.executable, "-c", _MEASURE, *command, *paths]
        ).split()
        # Harper has no way to exit 0 on finding errors.
        if int(status) not in (0, command == harper.COMMAND):
            raise click.ClickException(f"{' '.join(command)} failed")
        costs.append(Cost(float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6))
    return sorted(costs)[times // 2]


def gec(model: str, verb: str = "detect") -> list[str]:
    return [GEC, verb, "--model", model, *(["--format", "json", "--exit-zero"] if verb == "detect" else [])]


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
    millions: tuple[int, ...]
    picture: Path
    times: int
    earlier: str | None

    def __post_init__(self) -> None:
        self.essay_rates: dict[str, float] = {}

    def files(self, name: str, contents: list[str], suffix: str = ".txt") -> list[Path]:
        paths = [self.folder / f"{name}-{number}{suffix}" for number in range(len(contents))]
        for path, text in zip(paths, contents, strict=True):
            path.write_text(text, "utf-8")
        return paths

    def beside_harper(
        self, paths: list[Path], times: int, verbs: tuple[str, ...] = ("detect",)
    ) -> dict[str, Cost]:
        commands = {f"{verb}, {model}": gec(model, verb) for verb in verbs for model in self.models}
        if self.earlier:
            commands |= {f"earlier, {model}": [self.earlier, *gec(model)[1:]] for model in self.models}
        return {
            name: run(command, paths, times)
            for name, command in ({"Harper": harper.COMMAND} | commands).items()
        }

    def start(self) -> Iterator[str]:
        essay = sorted(texts.essays(self.data), key=len)[150]
        for label, text in (
            ("one sentence", SENTENCE),
            (f"the median essay, {count_words([essay])} words", essay),
        ):
            costs = self.beside_harper(self.files("start", [text]), times=7)
            for name, (seconds, megabytes) in costs.items():
                share = seconds / costs["Harper"].seconds
                yield f"{label:28} {name:16} {seconds:5.2f} s {share:5.2f} of Harper's {megabytes:4.0f} MB"
        yield f"gec --help: {run([GEC, '--help'], [], 5).seconds:.2f} s"

    def essays(self) -> Iterator[str]:
        essays = texts.essays(self.data)
        costs = self.beside_harper(self.files("essay", essays), self.times, ("detect", "correct"))
        self.essay_rates = {name: count_words(essays) / cost.seconds for name, cost in costs.items()}
        return rates(f"{len(essays)} essays", count_words(essays), costs)

    def prose(self) -> Iterator[str]:
        pages = texts.pages(texts.edited_prose(self.data, 100_000))
        return rates(
            "edited prose", count_words(pages), self.beside_harper(self.files("prose", pages), self.times)
        )

    def markup(self) -> Iterator[str]:
        """The fast model, beside which a slow reader would show the most."""
        paragraphs = texts.edited_prose(self.data, 50_000)
        plain = None
        inputs = {
            suffix: self.files("markup", texts.pages(paragraphs, suffix), suffix) for suffix in texts.MARKUPS
        }
        inputs[".docx"] = list(map(texts.as_word_file, inputs[".txt"]))
        for suffix, paths in inputs.items():
            cost = run(gec("fast"), paths)
            plain = plain or cost
            yield f"{suffix:6} {cost.seconds / plain.seconds:4.2f} of plain text's {cost.megabytes:4.0f} MB"

    def python(self) -> Iterator[str]:
        """With the model loaded and warm. PyTorch has the same batches and passes, and its own threads."""
        from gec_cli.detector.torch_backend import TorchBackend

        essays = texts.essays(self.data)[::10]
        documents, words = [read(essay, "text") for essay in essays], count_words(essays)
        for model in self.models:
            checker, in_torch = Checker(model), Checker(model, jobs=1)
            checker.check_documents(documents)
            together = timed(partial(checker.check_documents, documents))
            apart = timed(partial(list, map(checker.check, essays)))
            yield f"{model}: {words / together:.0f} words a second; an essay a call, {words / apart:.0f}"
            checker.engine.screen = in_torch.engine.screen = None
            in_torch.engine.detector.backend = TorchBackend(ModelFolder(model), "cpu")
            in_torch.check(SENTENCE)
            int8, float32 = (timed(partial(one.check_documents, documents)) for one in (checker, in_torch))
            yield f"{model}, no screen: int8 is {float32 / int8:.1f} times as fast as PyTorch float32"

    def servers(self) -> Iterator[str]:
        for model in self.models:
            yield model
            servers.report(model)

    def large(self) -> Iterator[str]:
        """In one file."""
        for millions in self.millions:
            paragraphs = texts.edited_prose(self.data, millions * 1_000_000)
            paths = self.files("large", ["\n\n".join(paragraphs)])
            for model in self.models:
                seconds, megabytes = run(gec(model), paths)
                rate = count_words(paragraphs) / seconds
                yield f"{millions:2} million words, {model:8} {rate:6.0f} words a second {megabytes:4.0f} MB"

    def plot(self) -> Iterator[str]:
        gold = list(read_m2(self.data / "conll/test2014.m2"))
        lines = [" ".join(sentence.tokens) for sentence in gold]
        outputs = {"Harper": harper.corrected(lines)}
        for model in self.models:
            findings = Checker(model).check_documents([read(line, "tokenized") for line in lines])
            outputs[f"detect, {model}"] = list(map(partial(apply, unsafe=True), lines, findings))
        if not self.essay_rates:
            yield from self.essays()
        points = {}
        for name, output in outputs.items():
            score = 100 * f_score(maxmatch_counts(gold, [line.split() for line in output]), samples=0).f05
            points[name.replace("detect,", "gec")] = self.essay_rates[name], score
            yield f"{name:18} CoNLL-2014 M2 F0.5 {score:.1f}"
        draw(points, self.picture)


def rates(label: str, words: int, costs: dict[str, Cost]) -> Iterator[str]:
    for name, (seconds, megabytes) in costs.items():
        ratio = costs["Harper"].seconds / seconds
        yield f"{label:14} {name:18} {words / seconds:6.0f} words/s {ratio:5.2f}x Harper {megabytes:4.0f} MB"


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
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--model", "models", multiple=True, default=MODELS)
@click.option("--millions", type=int, multiple=True, default=(1, 10), help="The sizes of the large files.")
@click.option("--times", default=3, help="Runs of the essays and the prose, of which the median counts.")
@click.option("--earlier", metavar="GEC", help="The command of an earlier version, to time beside this one.")
@click.option("--picture", type=Path, default=Path("speed.png"))
@click.option(
    "--data", envvar="GEC_DATA", default="../shared/data", type=click.Path(exists=True, path_type=Path)
)
def main(parts: tuple[str, ...], **settings: object) -> None:
    # pip does this for an installed package.
    compileall.compile_dir(Path(gec_cli.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder=Path(folder), **settings)
        for part in parts or PARTS:
            click.echo(f"\n{part}")
            for line in getattr(bench, part)():
                click.echo(line)


if __name__ == "__main__":
    main()

"""What `gec synthesize` and `gec filter-clusters` share: the filters' options, the output and the report."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gec_cli.errors import GecError, needing_extra
from gec_cli.frontends.system.writing import Draft

if TYPE_CHECKING:
    from gec_cli.training.synthesis.filters import Filter

_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
_OPTIONS = [
    click.option(
        "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="[default: standard output]"
    ),
    click.option(
        "--filter",
        "names",
        multiple=True,
        type=click.Choice(["distance", "fluency", "similarity"]),
        help="Keep only the wrong versions that pass. May be repeated.",
    ),
    click.option(
        "--lm",
        type=click.Path(exists=True, path_type=Path),
        help="For the fluency filter: a folder from gec train-lm, or a KenLM file.",
    ),
    click.option("--embedder", metavar="NAME", help=f"For the similarity filter.  [default: {_EMBEDDER}]"),
    click.option(
        "--device",
        type=click.Choice(["cpu", "cuda"]),
        default="cpu",
        show_default=True,
        help="Where the back-translator and the embedder run. With cuda, one process loads them once.",
    ),
    click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: all cores]"),
]


def filtering_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class Filtering:
    output: Path | None
    names: tuple[str, ...]
    lm: Path | None
    embedder: str | None
    device: str
    jobs: int | None

    def __post_init__(self) -> None:
        if ("fluency" in self.names) != bool(self.lm):
            raise click.UsageError("--filter fluency and --lm need each other")
        if self.embedder and "similarity" not in self.names:
            raise click.UsageError("--embedder needs --filter similarity")

    def run(self, make: Callable[[int, list[Any]], list[Any]], items: Iterable[Any], if_empty: str) -> None:
        from gec_cli.training.synthesis.generate import Job

        job = Job(make, list(self._filters()))
        seen: Counter[str] = Counter()
        kept: Counter[str] = Counter()
        is_empty = True
        with Draft(self.output) if self.output else nullcontext(sys.stdout.buffer) as file:
            for chunk in job.chunks(items, 1 if self.device == "cuda" else self.jobs):
                file.write(chunk.text.encode())
                seen.update(chunk.seen)
                kept.update(chunk.kept)
                is_empty &= not chunk.text
            if not self.output:
                sys.stdout.flush()
            for name, total in seen.items():
                share = f" ({kept[name] / total:.1%})" if total else ""
                click.echo(f"{name}: kept {kept[name]:,} of {total:,} wrong versions{share}", err=True)
            if is_empty and self.output:
                cause = "no wrong version passed the filters" if seen.total() else if_empty
                raise GecError(f"{cause}; nothing is written")

    def _filters(self) -> Iterator["Filter"]:
        """The cheapest first, so that the dearest sees fewest."""
        if "distance" in self.names:
            from gec_cli.training.synthesis.filters import DistanceFilter

            yield DistanceFilter()
        if self.lm:
            with needing_extra("lm", "the fluency filter"):
                from gec_cli.training.synthesis.fluency import FluencyFilter

            yield FluencyFilter(self.lm)
        if "similarity" in self.names:
            with needing_extra("train", "the similarity filter"):
                from gec_cli.training.synthesis.similarity import SimilarityFilter

            yield SimilarityFilter(self.embedder or _EMBEDDER, self.device)

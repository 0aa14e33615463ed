"""`gec synthesize`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import click


@click.command()
@click.argument("corpora", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "-o", "--output", type=click.File("w", "utf-8", atomic=True), default="-", help="Where to write."
)
@click.option("--learners", multiple=True, metavar="CORPUS", help="Corrected sentences to mine errors from.")
@click.option(
    "--misspellings", multiple=True, type=click.Path(path_type=Path), help="Misspelling, tab, word."
)
@click.option(
    "--versions",
    type=click.IntRange(0),
    default=1,
    show_default=True,
    help="Tries at a wrong version of each sentence; 0 writes correct sentences alone.",
)
@click.option("--lines-per-file", type=click.IntRange(1), help="Sample about this many lines of each file.")
@click.option("--seed", default=1, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: all cores]")
def synthesize(
    corpora: tuple[Path, ...],
    output: TextIO,
    learners: tuple[str, ...],
    misspellings: tuple[Path, ...],
    versions: int,
    lines_per_file: int | None,
    seed: int,
    jobs: int | None,
) -> None:
    """Put errors into correct text, a sentence a line, and write clusters to train on."""
    from random import Random

    from gec_cli.corpora.lines import read_lines
    from gec_cli.corpora.pairs import read_pairs
    from gec_cli.training.synthesis import generate
    from gec_cli.training.synthesis.mined import mine

    def sampled(path: Path) -> Iterator[str]:
        share = lines_per_file / max(sum(1 for _ in read_lines(path)), 1) if lines_per_file else 1.0
        random = Random(f"{seed} {path.name}")
        return (line for line in read_lines(path) if random.random() < share)

    mined = mine(
        (pair for corpus in learners for pair in read_pairs(corpus)),
        ((pair.source, pair.target) for path in misspellings for pair in read_pairs(str(path))),
    )
    lines = (line for path in corpora for line in sampled(path))
    output.writelines(generate.synthesize(lines, generate.Generator(mined, seed, versions), jobs))

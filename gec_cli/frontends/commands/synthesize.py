"""`gec synthesize`."""

from collections.abc import Iterator
from pathlib import Path

import click

from gec_cli.errors import GecError


@click.command()
@click.argument("corpora", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="[default: standard output]"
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
    output: Path | None,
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
    chunks = generate.synthesize(lines, generate.Generator(mined, seed, versions), jobs)
    if output is None or (output.exists() and not output.is_file()):
        with click.open_file(str(output or "-"), "w", "utf-8") as file:
            file.writelines(chunks)
        return
    draft = output.with_name(f".{output.name}.partial")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(chunks)
        if not draft.stat().st_size:
            raise GecError("no sentence of 4 to 36 words was given an error; nothing is written")
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)

"""`gec train-lm`."""

from pathlib import Path

import click

_PATH = click.Path(path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...", type=_PATH)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write lm.binary into.",
)
@click.option("--order", type=click.IntRange(2, 6), default=3, help="The longest n-gram.")
@click.option(
    "--exclude", multiple=True, metavar="CORPUS", type=_PATH, help="Sentences to leave out: those to filter."
)
@click.option("--lines-per-file", type=click.IntRange(1), help="Sample about this many lines of each file.")
@click.option("--memory", type=click.IntRange(100), default=1000, help="Megabytes for sorting.")
@click.option("--seed", default=1)
def train_lm(
    corpora: tuple[Path, ...],
    output: Path,
    order: int,
    exclude: tuple[Path, ...],
    lines_per_file: int | None,
    memory: int,
    seed: int,
) -> None:
    """Build the KenLM model that the fluency filter reads.

    A CORPUS is correct text, as gec synthesize takes it.
    """
    from gec_cli.frontends.system.terminal import counted
    from gec_cli.training.synthesis.language_model import MODEL_FILE, train_language_model
    from gec_cli.training.synthesis.sources import correct_sentences

    excluded = {line.strip() for line in correct_sentences(exclude, None, seed)}
    lines = (
        line for line in correct_sentences(corpora, lines_per_file, seed) if line.strip() not in excluded
    )
    total = train_language_model(lines, output, order, memory)
    click.echo(f"{output / MODEL_FILE}: {order}-grams of {counted(total, 'sentence')}", err=True)

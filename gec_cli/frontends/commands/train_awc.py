"""`gec train-awc`."""

from pathlib import Path

import click

from gec_cli.cores import available_cores
from gec_cli.errors import GecError, needing_extra

_POSITIVE = click.IntRange(1)


@click.command(context_settings={"show_default": True})
@click.argument("corpora", nargs=-1, metavar="[CORPUS]...", type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The file to write: word, tab, class.")
@click.option("--classes", type=click.IntRange(2, 60_000), default=200)
@click.option("--dimensions", type=_POSITIVE, default=200, help="The length of the word vectors.")
@click.option("--window", type=_POSITIVE, default=2, help="Words of context on each side.")
@click.option("--epochs", type=_POSITIVE, default=3)
@click.option("--min-count", type=_POSITIVE, default=5, help="Rarer words get no class.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1)
@click.option("--jobs", type=_POSITIVE, help="Threads; only 1 is reproducible.  [default: all cores]")
@click.option("--show", metavar="WORD|CLASS", help="Train nothing; print the words of this class.")
@click.option(
    "--awc", type=click.Path(path_type=Path), help="With --show: the file to read, not the shipped one."
)
def train_awc(
    corpora: tuple[Path, ...],
    output: Path | None,
    jobs: int | None,
    show: str | None,
    awc: Path | None,
    **settings: int,
) -> None:
    """Learn automatic word classes from correct text, a sentence a line.

    A CORPUS is plain, .gz or .xz. No path, or -, reads standard input.
    """
    from gec_cli.confusion.word_classes import class_members, format_classes, read_classes
    from gec_cli.frontends.system.writing import write_atomically
    from gec_cli.training.confusion.native import stream_lines

    if show is not None:
        if corpora or output:
            raise click.UsageError("--show takes no CORPUS or --output; name the classes with --awc")
        click.echo("\n".join(class_members(read_classes(awc), show)))
        return
    if not output or awc:
        raise click.UsageError("training needs --output, and takes no --awc")
    if output.is_dir() or not output.parent.is_dir():
        raise GecError(f"{output}: not a file in an existing folder")
    with needing_extra("train", "training"):
        from gec_cli.training.confusion.clustering import Settings, train_word_classes

    classes = train_word_classes(stream_lines(corpora), Settings(**settings, jobs=jobs or available_cores()))
    write_atomically(output, format_classes(classes).encode())

"""`gec train-tagger`."""

from pathlib import Path

import click

from gec_cli.errors import needing_extra

_PATH = click.Path(path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("treebank", type=_PATH)
@click.option("--dev", required=True, type=_PATH, help="A treebank to choose and score the tagger on.")
@click.option("-o", "--output", required=True, type=_PATH, help="The model folder to add the tagger to.")
@click.option("--steps", type=click.IntRange(1), default=2000, help="Batches of 32 sentences.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1)
def train_tagger(treebank: Path, dev: Path, output: Path, steps: int, seed: int) -> None:
    """Train a Stanza part-of-speech tagger on a CoNLL-U TREEBANK, and write OUTPUT/tagger."""
    with needing_extra("train", "training"):
        from gec_cli.training.confusion import tagger

    accuracy = tagger.train_tagger(treebank, dev, output, steps, seed)
    click.echo(f"{accuracy:.1%} of the dev tokens are tagged right")

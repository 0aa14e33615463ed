"""`gec train-back-translator`."""

from pathlib import Path
from typing import Any

import click

from gec_cli.errors import needing_extra


@click.command(context_settings={"show_default": True})
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The folder to write.")
@click.option("--base", metavar="NAME", default="google-t5/t5-small", help="A T5, by hub name or folder.")
@click.option("--epochs", type=click.IntRange(1), default=1)
@click.option("--subwords", type=click.IntRange(1), help="Stop after about this many of the wrong side.")
@click.option("--rate", type=click.FloatRange(0, 1, min_open=True), default=1e-3, help="The peak AdamW rate.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1)
@click.option("--device", type=click.Choice(["cpu", "cuda"]), help="[default: cuda if there is one]")
def train_back_translator(
    corpora: tuple[str, ...], output: Path, device: str | None, **settings: Any
) -> None:
    """Teach a T5 to make learners' errors, for gec synthesize.

    A CORPUS is FILE.m2, FILE.tsv (sentence, tab, correction) or SOURCE,TARGET (parallel files).
    """
    with needing_extra("train", "training"):
        from gec_cli.training.synthesis import back_translator_training as training

    training.train_back_translator(list(corpora), output, training.Settings(**settings), device)

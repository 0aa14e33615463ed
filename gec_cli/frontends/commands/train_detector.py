"""`gec train-detector`."""

from dataclasses import replace
from pathlib import Path

import click

from gec_cli.errors import needing_extra


@click.command()
@click.argument("corpora", nargs=-1, metavar="[CORPUS]...")
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="The model folder to write."
)
@click.option("--recipe", "recipe_path", type=click.Path(path_type=Path), help="Data and settings, in TOML.")
@click.option("--init", metavar="default|DIR", help="Go on from this model instead of a pretrained encoder.")
@click.option("--dev", multiple=True, metavar="CORPUS", help="Score on this while training.")
@click.option(
    "--data",
    envvar="GEC_DATA",
    show_envvar=True,
    type=click.Path(path_type=Path),
    help="Also look for corpora here.",
)
@click.option("--encoder", metavar="NAME", help="The pretrained encoder, by hub name or folder.")
@click.option("--epochs", type=click.IntRange(1))
@click.option("--seed", type=click.IntRange(0))
@click.option("--device", type=click.Choice(["cpu", "cuda"]), help="[default: cuda if there is one]")
def train_detector(
    corpora: tuple[str, ...],
    output: Path,
    recipe_path: Path | None,
    init: str | None,
    dev: tuple[str, ...],
    data: Path | None,
    device: str | None,
    **settings: int | str | None,
) -> None:
    """Train the detector and its edit heads. Run it again to resume after a kill.

    A CORPUS is FILE.m2, FILE.tsv (sentence, tab, correction), SOURCE,TARGET (parallel files)
    or FILE.jsonl (from gec synthesize).
    """
    from gec_cli.training.detector.recipe import Recipe, Source, read_recipe

    recipe = read_recipe(recipe_path) if recipe_path else Recipe()
    chosen: dict = {name: value for name, value in settings.items() if value is not None}
    recipe = replace(recipe, data=[*recipe.data, *map(Source, corpora)], dev=[*recipe.dev, *dev], **chosen)
    if not recipe.data:
        raise click.UsageError("name a CORPUS, or a --recipe that does")
    with needing_extra("train", "training"):
        from gec_cli.training.detector.loop import train

    train(recipe, output, init, data, device)

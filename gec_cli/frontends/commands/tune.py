"""`gec tune`."""

import click

from gec_cli.errors import needing_extra


@click.command()
@click.argument("model", type=click.Path(exists=True, file_okay=False))
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@click.option(
    "--hold-out", is_flag=True, help="Use only half of each corpus, and leave the other to judge by."
)
@click.option(
    "--screen", metavar="fast|DIR", help="A small model to clear plainly right sentences first; '' for none."
)
@click.option(
    "--set",
    "thresholds",
    multiple=True,
    type=(click.Choice(["edit", "apply", "comma", "detect", "screen", "gate"]), click.FloatRange(0, 1)),
    metavar="NAME P",
    help="Give a threshold instead of having it chosen: edit, apply, comma, detect, screen or gate.",
)
@click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", show_default=True)
def tune(
    model: str,
    corpora: tuple[str, ...],
    hold_out: bool,
    screen: str | None,
    thresholds: tuple[tuple[str, float], ...],
    device: str,
) -> None:
    """Fit MODEL's chooser and thresholds on dev corpora, which it must not have trained on."""
    with needing_extra("train", "tuning"):
        from gec_cli.training.tuning import tune as tune_model

    for line in tune_model(model, corpora, hold_out, screen, dict(thresholds), device):
        click.echo(line)

"""`gec tune`."""

import click

from gec_cli.errors import needing_extra


@click.command()
@click.argument("model", type=click.Path(exists=True, file_okay=False))
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
def tune(model: str, corpora: tuple[str, ...]) -> None:
    """Fit MODEL's chooser and thresholds on dev corpora, which it must not have trained on."""
    with needing_extra("train", "tuning"):
        from gec_cli.training.tuning import tune as tune_model

    for line in tune_model(model, corpora):
        click.echo(line)

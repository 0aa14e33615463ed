"""`gec export`."""

from pathlib import Path

import click

from gec_cli.errors import needing_extra


@click.command()
@click.argument("model")
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="The model folder to write."
)
@click.option(
    "--calibration", multiple=True, metavar="CORPUS", help="Typical sentences, for closer rounding."
)
@click.option(
    "--average-with", multiple=True, metavar="DIR", help="Take the mean of the weights with this model's."
)
@click.option(
    "--rounded-as", metavar="default|DIR", help="Keep this export's integers where the weights are still its."
)
@click.option(
    "--rest-after",
    type=click.IntRange(min=1),
    metavar="LAYERS",
    help="Learn to spare plainly right words all later layers. Needs a screen, and --calibration.",
)
def export(
    model: str,
    output: Path,
    calibration: tuple[str, ...],
    average_with: tuple[str, ...],
    rounded_as: str | None,
    rest_after: int | None,
) -> None:
    """Write a trained MODEL as int8 ONNX, which checks text fast and without PyTorch."""
    with needing_extra("train", "exporting"):
        from gec_cli.training.detector.export import export as export_model

    export_model(model, output, calibration, average_with, rounded_as, rest_after)

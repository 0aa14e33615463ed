"""`gec explain`."""

import sys
from pathlib import Path

import click

from gec_cli.errors import GecError
from gec_cli.frontends.system.terminal import counted, is_terminal
from gec_cli.frontends.system.writing import write_atomically


@click.command()
@click.argument("sentence")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE.svg", help="Write it here.")
@click.option("--model", default="default", metavar="default|fast|DIR", help="The model to use.")
@click.option("--layer", type=click.IntRange(1), metavar="N", help="Only this layer.  [default: the mean]")
@click.option("--head", type=click.IntRange(1), metavar="N", help="Only this head.  [default: the mean]")
def explain(sentence: str, output: Path | None, model: str, layer: int | None, head: int | None) -> None:
    """Draw the detector's attention over SENTENCE, and each token's error probability.

    The picture is SVG. Without -o it goes to standard output, and a terminal gets it in characters.
    """
    from gec_cli.detector.attention import read_attention
    from gec_cli.detector.folder import ModelFolder
    from gec_cli.frontends.outputs.reports.attention_picture import Picture, as_characters, as_svg
    from gec_cli.text.tokens import tokenize

    if output and output.suffix.lower() != ".svg":
        raise GecError(f"{output}: the picture is SVG, so its name must end in .svg")
    if any("\ud800" <= character <= "\udfff" for character in sentence):
        raise GecError("the sentence is not valid UTF-8")
    if not (tokens := tokenize(sentence)):
        raise GecError("the sentence is empty")
    error, weights = read_attention(ModelFolder(model), tokens)
    layers, layer_caption = _chosen("layer", layer, weights.shape[0])
    heads, head_caption = _chosen("head", head, weights.shape[1])
    picture = Picture(
        [sentence[token.start : token.end] for token in tokens],
        error,
        weights[layers, heads].mean(axis=(0, 1)),
        f"Attention: {layer_caption}, {head_caption}",
    )
    if output:
        write_atomically(output, as_svg(picture).encode())
    else:
        click.echo(as_characters(picture) if is_terminal(sys.stdout) else as_svg(picture).encode(), nl=False)


def _chosen(noun: str, number: int | None, count: int) -> tuple[slice, str]:
    if number is None:
        return slice(None), f"mean of {counted(count, noun)}"
    if number > count:
        raise GecError(f"there is no {noun} {number}: the model has {counted(count, noun)}")
    return slice(number - 1, number), f"{noun} {number} of {count}"

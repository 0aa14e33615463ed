"""`gec evaluate`."""

from pathlib import Path

import click

_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("hypothesis", type=_FILE, default="-")
@click.option("--gold", type=_FILE, help="An M2 file; for detection, also a .tsv file of labels.")
@click.option(
    "--metric",
    type=click.Choice(["m2", "errant", "detection", "gleu"]),
    help="[default: m2, or gleu with --reference]",
)
@click.option(
    "--annotator",
    type=click.IntRange(min=0),
    metavar="N",
    help="Score against this annotator only.  [default: the best for each sentence; 0 for detection]",
)
@click.option(
    "--group",
    type=click.Choice(["full", "category", "operation"]),
    help="ERRANT's rows: R:VERB:SVA, VERB:SVA or R.  [default: full]",
)
@click.option(
    "--confusion-set",
    metavar="NAME|FILE",
    help="M2: score only edits within articles, prepositions or a set of your own.",
)
@click.option("--source", type=_FILE, help="GLEU: the uncorrected sentences.")
@click.option(
    "--reference", "references", type=_FILE, multiple=True, help="GLEU: a corrected text; repeatable."
)
@click.option(
    "--format", "output_format", type=click.Choice(["text", "json"]), default="text", show_default=True
)
@click.option(
    "--samples",
    type=click.IntRange(min=0),
    default=1000,
    show_default=True,
    help="Bootstrap samples for the 95% interval; 0 for none.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Seeds the bootstrap.")
def evaluate(
    hypothesis: Path,
    gold: Path | None,
    metric: str | None,
    annotator: int | None,
    group: str | None,
    confusion_set: str | None,
    source: Path | None,
    references: tuple[Path, ...],
    output_format: str,
    samples: int,
    seed: int,
) -> None:
    """Score a system's output against gold corrections.

    HYPOTHESIS holds one tokenised sentence a line, or for detection the output of
    `gec detect --tokenized --format tsv`. No path, or -, reads standard input.
    """
    from gec_cli.confusion.sets import read_set
    from gec_cli.evaluation import files
    from gec_cli.evaluation.report import format_json, format_text

    metric = metric or ("gleu" if references else "m2")
    if confusion_set and metric != "m2":
        raise click.UsageError("--confusion-set goes with --metric m2")
    chosen_set = read_set(confusion_set) if confusion_set else None
    options = files.Options(annotator, group or "full", samples, seed, chosen_set)
    if group and metric != "errant":
        raise click.UsageError("--group goes with --metric errant")
    if metric == "gleu":
        if not source or not references or gold or annotator is not None:
            raise click.UsageError("GLEU needs --source and --reference, and takes no --gold or --annotator")
        report = files.evaluate_gleu(hypothesis, source, references, options)
    else:
        if not gold or source or references:
            raise click.UsageError(f"--metric {metric} needs --gold, and takes no --source or --reference")
        scorers = {
            "m2": files.evaluate_m2,
            "errant": files.evaluate_errant,
            "detection": files.evaluate_detection,
        }
        report = scorers[metric](hypothesis, gold, options)
    if report.warning:
        click.echo(f"warning: {report.warning}", err=True)
    click.echo(format_json(report) if output_format == "json" else format_text(report))

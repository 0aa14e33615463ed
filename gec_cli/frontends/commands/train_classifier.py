"""`gec train-classifier`."""

from pathlib import Path
from typing import Any

import click

from gec_cli.errors import needing_extra
from gec_cli.training.confusion.settings import Settings

_PATH = click.Path(path_type=Path)
_COST = click.FloatRange(1e-6, 1e6)


@click.command(context_settings={"show_default": True})
@click.argument("corpora", nargs=-1, metavar="[CORPUS]...")
@click.option("-o", "--output", required=True, type=_PATH, help="The model folder to add classifiers to.")
@click.option(
    "--set",
    "set_names",
    multiple=True,
    metavar="NAME|FILE",
    default=("articles", "prepositions"),
    help="A confusion set; repeatable.",
)
@click.option("--native", multiple=True, type=_PATH, help="Correct text, or a folder of it; repeatable.")
@click.option("--lines-per-file", type=click.IntRange(1), help="Sample this many lines of each native file.")
@click.option("--dev", metavar="CORPUS", help="Tune the thresholds for this corpus's error rate.")
@click.option(
    "--features",
    default=",".join(Settings.features),
    help="Any of source, tokens, pos, awc, mix-pos, mix-awc and nearby.",
)
@click.option(
    "--slots",
    default=Settings.slots,
    help="How to find gaps for missing words: tokens, pos, awc, np, np-verb-prep, all or none.",
)
@click.option(
    "--slot-count",
    type=click.IntRange(1),
    default=Settings.slot_count,
    help="How often a context must hold a word of the set to make a slot.",
)
@click.option(
    "--slot-share",
    type=click.FloatRange(0, 1),
    default=Settings.slot_share,
    help="Or what share of the places between the same two neighbours must; 0 for no such slots.",
)
@click.option("--awc", type=_PATH, help="Word classes from gec train-awc, not the shipped ones.")
@click.option("--tagger", type=_PATH, help="A folder from gec train-tagger, not Stanza's English model.")
@click.option("--min-count", type=click.IntRange(1), default=Settings.min_count, help="Drop rarer features.")
@click.option(
    "--max-features", type=click.IntRange(100), default=Settings.max_features, help="Prune each set to this."
)
@click.option("--native-cost", type=_COST, default=Settings.native_cost, help="LIBLINEAR's C, first fit.")
@click.option("--learner-cost", type=_COST, default=Settings.learner_cost, help="LIBLINEAR's C, final fit.")
@click.option("--seed", type=click.IntRange(0), default=Settings.seed)
def train_classifier(
    corpora: tuple[str, ...],
    output: Path,
    set_names: tuple[str, ...],
    native: tuple[Path, ...],
    lines_per_file: int | None,
    dev: str | None,
    features: str,
    awc: Path | None,
    tagger: Path | None,
    **settings: Any,
) -> None:
    """Train a classifier for each confusion set, and write OUTPUT/classifiers.

    A CORPUS holds learners' sentences with their corrections: FILE.m2, FILE.tsv (sentence, tab,
    correction) or SOURCE,TARGET (parallel files).
    """
    from gec_cli.confusion.sets import read_set
    from gec_cli.training.confusion.native import corpus_files

    if not corpora and not native:
        raise click.UsageError("name a CORPUS, or --native text, or both")
    sets = [read_set(name) for name in set_names]
    with needing_extra("train", "training"):
        from gec_cli.training.confusion.job import Data, train_classifiers

    data = Data(corpora, corpus_files(native), lines_per_file, dev, awc, tagger)
    train_classifiers(sets, data, Settings(tuple(features.replace(",", " ").split()), **settings), output)

"""`gec synthesize`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gec_cli.errors import needing_extra
from gec_cli.frontends.commands.filtering import Filtering, filtering_options

if TYPE_CHECKING:
    from gec_cli.training.synthesis.generate import Generator

_PATH = click.Path(path_type=Path)
_TEMPERATURE = 1.0


@click.command()
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...", type=_PATH)
@click.option(
    "--generator",
    "kind",
    type=click.Choice(["mined", "rules", "back-translation"]),
    default="mined",
    show_default=True,
)
@click.option("--learners", multiple=True, metavar="CORPUS", help="Corrected sentences to mine errors from.")
@click.option("--misspellings", multiple=True, type=_PATH, help="Misspelling, tab, word, to mine as well.")
@click.option("--back-translator", type=_PATH, help="A folder from gec train-back-translator.")
@click.option(
    "--temperature",
    type=click.FloatRange(0.01, 10),
    help=f"Higher makes the back-translator err more.  [default: {_TEMPERATURE}]",
)
@click.option(
    "--versions",
    type=click.IntRange(0),
    default=1,
    show_default=True,
    help="Tries at a wrong version of each sentence; 0 writes correct sentences alone.",
)
@click.option("--lines-per-file", type=click.IntRange(1), help="Sample about this many lines of each file.")
@click.option("--seed", default=1, show_default=True)
@filtering_options
def synthesize(
    corpora: tuple[Path, ...],
    kind: str,
    learners: tuple[str, ...],
    misspellings: tuple[Path, ...],
    back_translator: Path | None,
    temperature: float | None,
    versions: int,
    lines_per_file: int | None,
    seed: int,
    **options: Any,
) -> None:
    """Put errors into correct text, and write clusters to train on.

    A CORPUS has a correct sentence a line; - is standard input. Of FILE.m2, FILE.tsv and SOURCE,TARGET,
    the corrected side is read.
    """
    from gec_cli.training.synthesis.generate import LONGEST, SHORTEST, Synthesis
    from gec_cli.training.synthesis.rules import rule_generator
    from gec_cli.training.synthesis.sources import correct_sentences

    filtering = Filtering(**options)
    if (learners or misspellings) and kind != "mined":
        raise click.UsageError("--learners and --misspellings need --generator mined")
    if (kind == "back-translation") != bool(back_translator):
        raise click.UsageError("--generator back-translation and --back-translator need each other")
    if temperature and not back_translator:
        raise click.UsageError("--temperature needs --generator back-translation")

    if back_translator:
        generator = _back_translation(back_translator, temperature or _TEMPERATURE, filtering.device)
    else:
        generator = rule_generator if kind == "rules" else _mined(learners, misspellings)
    filtering.run(
        Synthesis(generator, seed, versions),
        correct_sentences(corpora, lines_per_file, seed),
        if_empty=f"no sentence of {SHORTEST} to {LONGEST} words was given an error",
    )


def _mined(learners: tuple[str, ...], misspellings: tuple[Path, ...]) -> "Generator":
    from gec_cli.corpora.pairs import read_pairs
    from gec_cli.training.synthesis.mined import mine
    from gec_cli.training.synthesis.mined_generator import MinedGenerator

    pairs = (pair for corpus in learners for pair in read_pairs(corpus))
    spellings = ((pair.source, pair.target) for path in misspellings for pair in read_pairs(str(path)))
    return MinedGenerator(mine(pairs, spellings))


def _back_translation(folder: Path, temperature: float, device: str) -> "Generator":
    with needing_extra("train", "back-translation"):
        from gec_cli.training.synthesis.back_translation import BackTranslator

    return BackTranslator(folder, temperature, device)

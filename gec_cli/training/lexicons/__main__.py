"""python -m gec_cli.training.lexicons STEP SCOWL DATA OUTPUT [MANUAL...]

Each step reads the installed lexicons that the steps before it wrote, so each is a process of its own.
"""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from gec_cli.english.words import word_counts
from gec_cli.training.lexicons import word_lists
from gec_cli.training.lexicons.misspellings import misspelling_rows, published_misspellings
from gec_cli.training.lexicons.modifiers import modifier_rows
from gec_cli.training.lexicons.speller import weight_rows
from gec_cli.training.lexicons.texts import Texts
from gec_cli.training.lexicons.vocabulary import Usage, pair_rows, rare_word_rows, vocabulary_rows

Tables = dict[str, Iterable[str]]

_LINES_FOR_PAIRS = 50_000


def _vocabulary(scowl: Path, texts: Texts) -> Tables:
    usage, dictionary = Usage.of(texts.sources()), set(word_counts())
    misspellings = list(misspelling_rows(published_misspellings(texts.data), dictionary, usage.counts))
    large, largest = (word_lists.scowl_words(scowl, size=size) - dictionary for size in (80, 95))
    vocabulary = list(vocabulary_rows(usage, largest, _keys(misspellings), texts.removed))
    return {
        "misspellings.tsv": misspellings,
        "vocabulary.tsv": vocabulary,
        "rare-words.tsv": rare_word_rows(large - _keys(vocabulary), texts.removed),
    }


def _keys(rows: list[str]) -> set[str]:
    return {row.partition("\t")[0] for row in rows}


_STEPS: dict[str, Callable[[Path, Texts], Tables]] = {
    "words": lambda scowl, texts: word_lists.tables(scowl, texts.data / "native"),
    "vocabulary": _vocabulary,
    "pairs": lambda _, texts: {"pairs.tsv": pair_rows(texts.sources(_LINES_FOR_PAIRS))},
    "modifiers": lambda _, texts: {"modifiers.txt": modifier_rows(texts.sources())},
    "speller": lambda _, texts: {"speller.tsv": weight_rows(texts)},
}
_EXISTING = click.Path(exists=True, path_type=Path)


@click.command(help="Rebuild some of the generated lexicons. Each MANUAL has a sentence a line.")
@click.argument("step", type=click.Choice(list(_STEPS)))
@click.argument("scowl", type=_EXISTING)
@click.argument("data", type=_EXISTING)
@click.argument("output", type=_EXISTING)
@click.argument("manuals", nargs=-1, type=_EXISTING)
def main(step: str, scowl: Path, data: Path, output: Path, manuals: tuple[Path, ...]) -> None:
    for name, rows in _STEPS[step](scowl, Texts(data, sorted(manuals))).items():
        (output / name).write_bytes("".join(f"{row}\n" for row in rows).encode())


if __name__ == "__main__":
    main()

"""Published corpora as the two-column pairs that training and tuning read.

python -m gec_cli.training.preparing history train.tsv.xz > pairs.tsv
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from gec_cli.corpora.lines import read_lines
from gec_cli.errors import GecError
from gec_cli.text.benchmark_tokens import detokenize

# Whatever a commit says, a change of one of these kinds mends an error.
_PLAIN_KINDS = {"spelling", "doubled", "confusable"}
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def is_sure(kinds: set[str], marks: set[str]) -> bool:
    """Unless the commit names a fix of language, nearly half of the other edits are style or content."""
    return kinds <= _PLAIN_KINDS or ("said" in marks and "word-choice" not in kinds)


def corrected(lines: list[str], edits: Iterable[str]) -> Iterator[tuple[str, str]]:
    """A row of `edits` has a line's number, then each edit's start and end in tokens, and its new ones."""
    for row in edits:
        number, *changes = row.split("\t")
        tokens = lines[int(number) - 1].split()
        mended = tokens.copy()
        for change in reversed(changes):
            start, end, *words = change.split()
            mended[int(start) : int(end)] = words
        yield detokenize(tokens)[0], detokenize(mended)[0]


def _print(pairs: Iterable[tuple[str, str]]) -> None:
    try:
        sys.stdout.buffer.writelines(f"{wrong}\t{right}\n".encode() for wrong, right in pairs)
    except (ValueError, IndexError, GecError) as error:
        raise click.ClickException(f"cannot read the corpus: {error}") from None


@click.group(help="Print a corpus as pairs: a sentence, a tab and its correction.")
def main() -> None: ...


@main.command(help="The corrections in a file from gec mine that are surely of language.")
@click.argument("corpus", type=_FILE)
@click.option("--unsure", is_flag=True, help="The others that still stand, instead.")
def history(corpus: Path, unsure: bool) -> None:
    rows = (line.split("\t") for line in read_lines(corpus))
    _print(
        (wrong, right)
        for wrong, right, kinds, marks, *_ in rows
        if is_sure(set(kinds.split()), set(marks.split())) != unsure and (not unsure or "stands" in marks)
    )


@main.command(help="The tokenised sentences of TEXT that EDITS covers, with those edits made.")
@click.argument("text", type=_FILE)
@click.argument("edits", type=_FILE)
def edited(text: Path, edits: Path) -> None:
    _print(corrected(list(read_lines(text)), read_lines(edits)))


if __name__ == "__main__":
    main()

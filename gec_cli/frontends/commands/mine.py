"""`gec mine`."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from gec_cli.errors import GecError
from gec_cli.frontends.system.terminal import complain
from gec_cli.frontends.system.writing import write_atomically
from gec_cli.text.readers import language_for, syntax_for

_OUTPUT = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("repository", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", type=_OUTPUT, help="[default: standard output]")
@click.option("--settled", type=_OUTPUT, help="Write the sentences that were left alone to this file.")
@click.option(
    "--pairs",
    is_flag=True,
    help="Write two columns for gec train-detector: the surer corrections, then the settled sentences.",
)
@click.option("--comments", is_flag=True, help="Mine the comments and docstrings of source files too.")
def mine(repository: Path, output: Path | None, settled: Path | None, pairs: bool, comments: bool) -> None:
    """Find the corrections that people made to the prose in a git history.

    REPOSITORY is a local clone, or a folder in one. Each line of the output has, with tabs between: the
    wrong sentence, the right one, the kind of each edit, marks, the repository's name and the commit.
    """
    from gec_cli.training.mining import corrections
    from gec_cli.training.mining.repository import Repository
    from gec_cli.training.preparing import is_sure

    if output and settled and output.resolve() == settled.resolve():
        raise click.UsageError("--output and --settled name the same file")

    def syntax_of(path: str) -> str | None:
        language = language_for(path)
        return (language if comments else None) if language else syntax_for(path)

    with Repository(repository) as history:
        mined, name = corrections.mine(history, syntax_of), history.name
        advice = "; it is a shallow clone, so run git fetch --unshallow" * history.is_shallow
    for path, reason in mined.unread.items():
        complain(f"{path}: a version was passed over: {reason}")
    found = [each for each in mined.corrections if not pairs or is_sure(set(each.kinds), set(each.marks))]
    if not found:
        raise GecError(f"{repository}: no corrections were found{advice}")
    if pairs:
        _write(output, [*(each[:2] for each in found), *((each, each) for each in mined.settled)])
    else:
        rows = (
            (wrong, right, " ".join(kinds), " ".join(marks) or "-", name, commit)
            for wrong, right, kinds, marks, commit in found
        )
        _write(output, rows)
    if settled:
        _write(settled, zip(mined.settled))
    click.echo(f"corrections: {len(found):,}; settled sentences: {len(mined.settled):,}{advice}", err=True)


def _write(path: Path | None, rows: Iterable[tuple[str, ...]]) -> None:
    data = "".join("\t".join(row) + "\n" for row in rows).encode(errors="replace")
    if path:
        write_atomically(path, data)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()

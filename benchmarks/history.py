"""Scores gec, Harper and codespell on people's own corrections to documentation, and counts their harm.

Fixes with no verdict yet go to the file --unjudged, as in harm.py.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click
import harm
import peers
from rapidfuzz.distance import Postfix, Prefix

from gec_cli import Checker, Finding
from gec_cli.corpora.lines import read_lines
from gec_cli.text.finding import Splice, splice
from gec_cli.text.readers import read

ERRORS = {
    "typing errors": "spelling".split(),
    "grammar errors": "form article preposition grammar-word confusable real-word doubled".split(),
}
JUDGED = 150
"""Of each checker's fixes, drawn from the corrected and the settled sentences together."""


def gec(model: str, texts: list[str]) -> list[list[Finding]]:
    return Checker(model).check_documents([read(text, "markdown") for text in texts])


CHECKERS: dict[str, Callable[[list[str]], list[list[Finding]]]] = {
    "default": partial(gec, "default"),
    "fast": partial(gec, "fast"),
    "Harper": partial(peers.harper, suffix=".md"),
    "codespell": peers.codespell,
}


def outcome(wrong: str, right: str, findings: list[Finding]) -> tuple[bool, bool, bool]:
    """Whether the error is flagged, its fix offered, and its fix applied."""
    start = Prefix.similarity(wrong, right)
    end = len(wrong) - Postfix.similarity(wrong[start:], right[start:])
    # Whole words, and at a gap the words on both sides.
    start, end = wrong.rfind(" ", 0, max(start - 1, 0)) + 1, f"{wrong} ".index(" ", end)
    near = [finding for finding in findings if finding.start <= end and start <= finding.end]

    def mends(some: list[Finding]) -> bool:
        fixes = [Splice(one.start, one.end, one.replacement) for one in some if one.replacement is not None]
        results = (splice(wrong, chosen) for chosen in (fixes, *([fix] for fix in fixes)))
        return right.replace("’", "'") in (result.replace("’", "'") for result in results)

    return bool(near), mends(near), mends([finding for finding in near if finding.safe])


def figures(rows: list[list[str]], settled: list[str], found: dict[str, list[Finding]]) -> Iterator[str]:
    for name, kinds in ERRORS.items():
        outcomes = [outcome(wrong, right, found[wrong]) for wrong, right, kind in rows if kind in kinds]
        yield f"{len(outcomes)} {name}: flagged, fix offered, fixed: {_per_cent(outcomes)}"
    alarms = [(bool(found[text]), any(finding.safe for finding in found[text])) for text in settled]
    yield f"{len(settled)} settled sentences: flagged, changed: {_per_cent(alarms)}"


def _per_cent(rows: list) -> str:
    return ", ".join(f"{100 * sum(column) / len(rows):.1f}" for column in zip(*rows, strict=True))


def _as_markdown(path: Path) -> list[str]:
    """The corpus has a placeholder where code stood."""
    return [line.replace("\ufffc", "`x`") for line in read_lines(path)]


@click.command(help=__doc__)
@click.argument("part", type=click.Choice(["dev", "test"]))
@click.option("--checker", "names", type=click.Choice(list(CHECKERS)), multiple=True, default=list(CHECKERS))
@click.option("--unjudged", type=click.File("w", "utf-8"), default="-")
@click.option(
    "--data", envvar="GEC_DATA", default="../shared/data", type=click.Path(exists=True, path_type=Path)
)
def main(part: str, names: tuple[str, ...], unjudged: click.utils.LazyFile, data: Path) -> None:
    rows = [line.split("\t")[:3] for line in _as_markdown(data / f"history/{part}.tsv")]
    settled = _as_markdown(data / f"history/{part}.settled.txt")
    texts, verdicts = [row[0] for row in rows] + settled, harm.read_verdicts()
    for name in names:
        found = dict(zip(texts, CHECKERS[name](texts), strict=True))
        for line in figures(rows, settled, found):
            click.echo(f"{name}, {line}")
        fixes = sorted({item for row in found.items() for item in harm.items("applied", *row)})
        click.echo(f"{name}, {len(fixes)} fixes: {harm.tally('applied', fixes[:JUDGED], verdicts)}")
        unjudged.writelines(harm.unjudged_lines("applied", fixes[:JUDGED], verdicts))


if __name__ == "__main__":
    main()

"""How often findings on real text are right, by the verdicts in data/verdicts.tsv.

Findings with no verdict yet go to the file --unjudged, without their confidence. To judge one, add its
checksum, a tab and the verdict to data/verdicts.tsv.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click
import real_text

from gec_cli import Checker, Finding
from gec_cli.corpora.lines import read_lines
from gec_cli.text.readers import read

VERDICTS = Path(__file__).parent / "data" / "verdicts.tsv"
_CONTEXT = 220


class Question(NamedTuple):
    verdicts: tuple[str, ...]
    is_about: Callable[[Finding], bool]
    sample: int
    """How many findings of each genre are judged."""


QUESTIONS = {
    "applied": Question(("right", "harmless", "harmful"), lambda finding: finding.safe, 250),
    "offered": Question(("real", "false"), lambda finding: not finding.safe, 70),
    "message": Question(("reason", "no-reason", "wrong"), lambda finding: True, 100),
}


class Item(NamedTuple):
    checksum: str
    shown: str
    confidence: float


def items(name: str, text: str, findings: list[Finding]) -> Iterator[Item]:
    for finding in filter(QUESTIONS[name].is_about, findings):
        message = finding.message if name == "message" else ""
        key = repr((name, text, finding.start, finding.end, finding.replacement, message))
        shown = f"{_marked(text, finding, findings)}\t{finding.message if name != 'applied' else ''}"
        yield Item(hashlib.sha256(key.encode()).hexdigest()[:12], shown, finding.confidence)


def _marked(text: str, asked: Finding, findings: list[Finding]) -> str:
    """The other applied fixes show too, as one fix can be right only with another."""
    start, end = max(asked.start - _CONTEXT, 0), asked.end + _CONTEXT
    parts = []
    for finding in (one for one in findings if start <= one.start < end and (one is asked or one.safe)):
        change = f"{finding.original}→{'?' if finding.replacement is None else finding.replacement}"
        parts += [text[start : finding.start], f"⟦{change}⟧" if finding is asked else f"[{change}]"]
        start = finding.end
    return "".join([*parts, text[start:end]]).replace("\n", " ")


def read_verdicts() -> dict[str, str]:
    return dict(line.split("\t") for line in read_lines(VERDICTS))


def unjudged_lines(name: str, sample: list[Item], verdicts: dict[str, str]) -> Iterator[str]:
    return (f"{item.checksum}\t{name}\t{item.shown}\n" for item in sample if item.checksum not in verdicts)


def tally(name: str, sample: list[Item], verdicts: dict[str, str]) -> str:
    counts = Counter(verdicts.get(item.checksum) for item in sample)
    judged = len(sample) - counts[None]
    shares = (
        f"{verdict} {counts[verdict]} ({counts[verdict] / max(judged, 1):.1%})"
        for verdict in QUESTIONS[name].verdicts
    )
    return f"{', '.join(shares)}; {counts[None]} not judged"


def editors_edits(checker: Checker, data: Path) -> str:
    passages = list(real_text.passages(data))
    found = checker.check_documents([read(passage.text, "text") for passage in passages])
    flagged = [
        any(finding.start <= end and start <= finding.end for finding in findings)
        for passage, findings in zip(passages, found, strict=True)
        for start, end in passage.edits
    ]
    return f"editors' edits to the papers' language that are flagged: {sum(flagged)} of {len(flagged)}"


@click.command(help=__doc__)
@click.argument("part", type=click.Choice(["dev", "test"]))
@click.option("--model", default="default")
@click.option(
    "--question", "names", type=click.Choice(list(QUESTIONS)), multiple=True, default=list(QUESTIONS)
)
@click.option("--threshold", type=float, help="Apply from this confidence, and give the harm in each band.")
@click.option("--unjudged", type=click.File("w", "utf-8"), default="-")
@click.option(
    "--data", envvar="GEC_DATA", default="../shared/data", type=click.Path(exists=True, path_type=Path)
)
def main(
    part: str,
    model: str,
    names: tuple[str, ...],
    threshold: float | None,
    unjudged: click.utils.LazyFile,
    data: Path,
) -> None:
    checker = Checker(model, threshold=threshold)
    verdicts = read_verdicts()
    for genre, texts in real_text.texts(data, part).items():
        found = checker.check_documents([read(text, "text") for text in texts])
        words = sum(len(text.split()) for text in texts)
        for name in names:
            every = {item for row in zip(texts, found, strict=True) for item in items(name, *row)}
            # By checksum, so that a new model is asked about the same findings as far as it makes them.
            sample = sorted(every)[: QUESTIONS[name].sample]
            click.echo(
                f"{part}, {genre}, {name}, {len(every)} in {words} words: {tally(name, sample, verdicts)}"
            )
            unjudged.writelines(unjudged_lines(name, sample, verdicts))
            bands = defaultdict(list)
            for item in sample:
                bands[min(int(20 * item.confidence), 19) / 20].append(item)
            for least in sorted(bands) if threshold is not None else ():
                click.echo(f"  from {least:.2f}: {tally(name, bands[least], verdicts)}")
    if part == "dev":
        click.echo(editors_edits(checker, data))


if __name__ == "__main__":
    main()

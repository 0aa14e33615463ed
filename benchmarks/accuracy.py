"""Prints the figures of docs/accuracy.md. The test sets are only for reporting a finished model."""

import json
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

import click
import numpy as np

from gec_cli import Checker, Finding
from gec_cli.confusion.sets import read_set
from gec_cli.corpora.lines import read_lines
from gec_cli.corpora.m2 import M2Sentence, read_m2
from gec_cli.corpora.pairs import read_pairs
from gec_cli.evaluation.confusion_set import confusion_set_counts
from gec_cli.evaluation.detection import detection_counts, read_labels
from gec_cli.evaluation.gleu import gleu_counts, gleu_score
from gec_cli.evaluation.maxmatch import maxmatch_counts
from gec_cli.evaluation.scores import f_score
from gec_cli.options import ENGINES
from gec_cli.text.finding import Splice, all_applied, apply, splice
from gec_cli.text.marking import covered_tokens
from gec_cli.text.projection import project
from gec_cli.text.readers import read
from gec_cli.training.judging import half, leads_to

OWN_DATA = Path(__file__).parent / "data"
LEARNER_DEV = ("wi/dev.m2", "fce/dev.m2", "conll/test2013.m2")
WEB_DEV = ("cweb/dev.G.m2", "cweb/dev.S.m2")
# Written apart from the safety rules, so that it can catch them out.
NEGATION = r"\b(?:not|no|never|none|nobody|nothing|nowhere|neither|nor|without|cannot)\b"
NEGATION += r"|n't\b|\b(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|should|would)'?nt\b"
NUMBER = r"\d+|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
NUMBER += r"|\w+teen|twenty|thirty|fou?rty|fifty|hundreds?|thousands?|millions?)\b"


class Bench:
    def __init__(self, checker: Checker, data: Path) -> None:
        self.checker, self.data = checker, data
        self.found: dict[tuple[str, str], list[Finding]] = {}
        self.gold = cache(lambda name: list(read_m2(data / name)))

    def findings(self, lines: list[str], syntax: str = "tokenized") -> list[list[Finding]]:
        new = [line for line in dict.fromkeys(lines) if (line, syntax) not in self.found]
        results = self.checker.check_documents([read(line, syntax) for line in new])
        self.found |= {(line, syntax): found for line, found in zip(new, results, strict=True)}
        return [self.found[line, syntax] for line in lines]

    def corrected(self, lines: list[str], syntax: str = "tokenized", unsafe: bool = False) -> list[str]:
        found = self.findings(lines, syntax)
        return list(map(apply, lines, map(all_applied, found) if unsafe else found))

    def m2(self, gold: list[M2Sentence]) -> str:
        outputs = (self.corrected(lines_of(gold), unsafe=unsafe) for unsafe in (True, False))
        return both(*(shown(maxmatch_counts(gold, [line.split() for line in lines])) for lines in outputs))

    def detection(self, lines: list[str], wrong: list) -> str:
        rows = [[token.span() for token in re.finditer(r"\S+", line)] for line in lines]
        return shown(detection_counts(wrong, list(map(covered_tokens, rows, self.findings(lines)))))

    def held_out(self, names: tuple[str, ...]) -> list[M2Sentence]:
        """The halves that `gec tune --hold-out` does not see."""
        return [s for name in names for s in half([s for s in self.gold(name) if s.tokens], held_out=True)]

    def within_sets(self, label: str, gold: list[M2Sentence]) -> Iterator[tuple[str, str]]:
        output = [line.split() for line in self.corrected(lines_of(gold), unsafe=True)]
        for name in ("articles", "prepositions"):
            yield f"{label}, {name} only", shown(confusion_set_counts(gold, output, read_set(name).words))

    def test(self) -> Iterator[tuple[str, str]]:
        conll = self.gold("conll/test2014.m2")
        yield "CoNLL-2014, M2", self.m2(conll)
        yield from self.within_sets("CoNLL-2014", conll)
        fce = list(read_labels(self.data / "fce/test.labels.tsv"))
        yield "FCE test, detection", self.detection([" ".join(s.tokens) for s in fce], [s.wrong for s in fce])
        for n in (0, 1):
            wrong = [sentence.wrong_tokens(n) for sentence in conll]
            yield f"CoNLL-2014 annotator {n + 1}, detection", self.detection(lines_of(conll), wrong)
        yield "JFLEG test, GLEU", self.gleu("test")
        yield from self.everyday(first=1)

    def everyday(self, first: int) -> Iterator[tuple[str, str]]:
        """The first line and every second one after it are dev; the rest are test."""
        errors = [line.split("\t") for line in read_lines(OWN_DATA / "plain-errors.tsv")][first::2]
        yield (
            "plain errors fixed exactly",
            self.exactly([row[1] for row in errors], [row[2] for row in errors]),
        )
        tricky = list(read_lines(OWN_DATA / "tricky-correct.txt"))[first::2]
        yield (
            "tricky correct sentences changed",
            share(list(map(str.__ne__, tricky, self.corrected(tricky, "text")))),
        )

    def harder_everyday(self) -> Iterator[tuple[str, str]]:
        pairs = read_pairs(str(OWN_DATA.parents[1] / "data" / "everyday-dev.tsv"))
        for label, is_wrong in (
            ("harder everyday errors fixed exactly", True),
            ("their correct ones kept", False),
        ):
            some = [pair for pair in pairs if pair.is_wrong == is_wrong]
            yield label, self.exactly([pair.source for pair in some], [pair.target for pair in some])

    def exactly(self, sources: list[str], targets: list[str]) -> str:
        outputs = (self.corrected(sources, "text", unsafe) for unsafe in (True, False))
        return both(*(share(list(map(str.__eq__, output, targets))) for output in outputs))

    def gleu(self, part: str) -> str:
        source, *references = (
            list(read_lines(self.data / f"jfleg/{part}.{name}"))
            for name in ("src", "ref0", "ref1", "ref2", "ref3")
        )
        outputs = (self.corrected(source, unsafe=unsafe) for unsafe in (True, False))
        words, *sides = ([line.split() for line in side] for side in (source, *outputs, *references))
        return both(
            *(f"{100 * gleu_score(gleu_counts(words, sides[2:], side)).gleu:.1f}" for side in sides[:2])
        )

    def dev(self) -> Iterator[tuple[str, str]]:
        for name in LEARNER_DEV:
            gold = self.held_out((name,))
            yield f"{name}, M2", self.m2(gold)
            yield f"{name}, detection", self.detection(lines_of(gold), [s.wrong_tokens() for s in gold])
        yield from self.within_sets("the three together", self.held_out(LEARNER_DEV))
        web = self.held_out(WEB_DEV)
        yield "CWEB dev, M2", self.m2(web)
        clean = self.findings(
            lines_of([sentence for sentence in web if not any(sentence.annotators.values())])
        )
        yield (
            "clean CWEB sentences changed",
            share([any(finding.safe for finding in found) for found in clean]),
        )
        yield "clean CWEB sentences flagged", share(list(map(bool, clean)))
        yield "JFLEG dev, GLEU", self.gleu("dev")
        yield from self.everyday(first=0)
        yield from self.harder_everyday()
        yield from self.calibration(self.held_out(LEARNER_DEV + WEB_DEV))

    def calibration(self, gold: list[M2Sentence]) -> Iterator[tuple[str, str]]:
        """Of all fixes. One is right if it is a step towards any annotator's text."""
        bands, lines = defaultdict(list), lines_of(gold)
        for sentence, line, findings in zip(gold, lines, self.findings(lines), strict=True):
            targets = [list(sentence.corrected(annotator)) for annotator in sentence.annotators or [0]]
            for finding in (finding for finding in all_applied(findings) if finding.safe):
                old, new = line.split(), apply(line, [finding]).split()
                right = any(leads_to(old, new, target, not finding.replacement) for target in targets)
                bands[min(int(10 * finding.confidence), 9)].append((finding.confidence, right))
        for _, band in sorted(bands.items()):
            confidences, right = zip(*band, strict=True)
            yield f"right, of the fixes with confidence near {np.mean(confidences):.2f}", share(list(right))

    def technical(self, path: Path) -> str:
        lines = list(read_lines(path))
        words = sum(len(line.split()) for line in lines)
        edits = sum(finding.safe for found in self.findings(lines, "lines") for finding in found)
        return f"{1000 * edits / words:.2f} ({edits} in {words} words)"

    def caution(self) -> Iterator[tuple[str, str]]:
        yield "all of wi/dev.m2, M2", self.m2(self.gold("wi/dev.m2"))
        yield (
            "wi/dev essays as typed, M2",
            shown(maxmatch_counts(self.gold("wi/dev.m2"), list(self.typed_essays()))),
        )
        lines = [line for name in LEARNER_DEV + WEB_DEV for line in lines_of(self.gold(name))]
        lines += read_lines(self.data / "jfleg/dev.src")
        once = self.corrected(lines)
        yield "dev sentences that change again", share(list(map(str.__ne__, once, self.corrected(once))))
        harmed = [(old, new) for old, new in zip(lines, once, strict=True) if changes_a_fact(old, new)]
        yield "dev sentences with a negation, number or name changed", f"{len(harmed)} of {len(lines)}"
        for old, new in harmed:
            yield "", f"{set(old.split()) - set(new.split())} -> {set(new.split()) - set(old.split())}"
        sample = Random(0).sample(lines, 500)
        alone = [self.checker.check(line, "tokenized") for line in sample]
        shuffled = self.checker.check_documents([read(line, "tokenized") for line in sample])
        rows = zip(alone, shuffled, self.findings(sample), strict=True)
        yield (
            "answered differently alone, shuffled and in order",
            share([not a == b == c for a, b, c in rows]),
        )

    def typed_essays(self) -> Iterator[list[str]]:
        """The fixes to the essays as typed, carried over to the tokenised sentences by counting letters."""
        essays = [json.loads(line)["text"] for line in read_lines(self.data / "wi/dev.essays.jsonl")]
        sentences = iter(lines_of(self.gold("wi/dev.m2")))
        for essay, findings in zip(essays, self.findings(essays, "text"), strict=True):
            typed, done = visible(essay), 0
            while done < len(typed):
                document = read(next(sentences), "tokenized")
                (block,) = document.blocks
                # Two apostrophes that stand for a quotation mark are read as one character.
                there = [
                    offset
                    for piece, start in zip(block.pieces, block.offsets, strict=False)
                    if piece.text != " "
                    for offset in (start + n * piece.verbatim for n in range(piece.end - piece.start))
                ]
                here = typed[done : done + len(there)]
                done += len(there)
                splices = []
                for change in (
                    c for finding in all_applied(findings) if finding.safe for c in finding.splices
                ):
                    if here[0] <= change.start <= here[-1] + 1:
                        start, end = (carried(at, here, there) for at in change[:2])
                        splices += (
                            project(document, block, Splice(start, end, change.text.replace("’", "'"))) or []
                        )
                yield splice(document.text, splices).split()


def lines_of(sentences: list[M2Sentence]) -> list[str]:
    return [" ".join(sentence.tokens) for sentence in sentences]


def visible(text: str) -> list[int]:
    return [match.start() for match in re.finditer(r"\S", text)]


def carried(offset: int, here: list[int], there: list[int]) -> int:
    """An offset among one text's visible characters, as the same place among another's."""
    count = bisect_left(here, offset)
    return there[count] if count < len(here) and here[count] == offset else there[count - 1] + 1


def changes_a_fact(old: str, new: str) -> bool:
    def counted(pattern: str, text: str) -> int:
        return len(re.findall(pattern, text.lower()))

    names = Counter(word.lower() for word in re.findall(r"(?<=[a-z,] )[A-Z]\w+", old))
    lost = names - Counter(re.findall(r"\w+", new.lower()))
    return bool(lost) or any(counted(pattern, old) != counted(pattern, new) for pattern in (NEGATION, NUMBER))


def shown(counts: np.ndarray) -> str:
    score = f_score(counts)
    low, high = score.interval or (0, 0)
    figures = [100 * figure for figure in (score.f05, low, high, score.precision, score.recall)]
    return "F0.5 {:.1f} ({:.1f} to {:.1f}), P {:.1f}, R {:.1f}".format(*figures)


def both(unsafe: str, applied: str) -> str:
    return f"{unsafe} with --unsafe-fixes; {applied} without"


def share(flags: list[bool]) -> str:
    return f"{100 * np.mean(flags):.2f}% ({sum(flags)} of {len(flags)})"


@click.command(help=__doc__)
@click.option("--model", default="default")
@click.option(
    "--data", envvar="GEC_DATA", default="../shared/data", type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--sets", type=click.Choice(["dev", "caution", "test"]), multiple=True, default=["dev", "caution", "test"]
)
@click.option("--engine", type=click.Choice(ENGINES), default="hybrid")
@click.option(
    "--technical", type=click.Path(exists=True, path_type=Path), help="Edited sentences, one a line."
)
@click.option("--no-screen", is_flag=True, help="Let the model read every sentence itself.")
def main(
    model: str, engine: str, data: Path, sets: tuple[str, ...], technical: Path | None, no_screen: bool
) -> None:
    bench = Bench(Checker(model, engine=engine), data)
    if no_screen and bench.checker.engine.screen:
        # The chooser still has its opinion.
        bench.checker.engine.screen.threshold = 0
    for name in sets:
        for label, figure in getattr(bench, name)():
            click.echo(f"{label:55} {figure}")
    if technical:
        click.echo(f"{'technical prose, edits per 1,000 words':55} {bench.technical(technical)}")


if __name__ == "__main__":
    main()

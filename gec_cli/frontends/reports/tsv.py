"""Token, `c` or `i`, and the detector's probability: the format of the detection benchmarks."""

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING

from gec_cli.frontends.inputs import Part
from gec_cli.frontends.reports.report import Report
from gec_cli.frontends.reports.token_rows import Span, token_rows, token_text
from gec_cli.text.finding import Finding

if TYPE_CHECKING:
    from gec_cli.checker import Checker


class TsvReport(Report):
    def __init__(self, checker: "Checker") -> None:
        super().__init__()
        self.checker = checker

    def add(self, part: Part, findings: list[Finding]) -> None:
        text = part.document.text
        chances = self.checker.error_probabilities(part.document)
        starts, ends = [start for start, _, _ in chances], [end for _, end, _ in chances]
        finding_starts = [finding.start for finding in findings]
        for row in token_rows(part):
            within = (
                slice(bisect_left(finding_starts, row[0][0]), bisect_right(finding_starts, row[-1][1]))
                if row
                else slice(0)
            )
            wrong = covered_tokens(row, findings[within])
            for index, (start, end) in enumerate(row):
                chance = max(
                    (p for _, _, p in chances[bisect_right(ends, start) : bisect_left(starts, end)]),
                    default=0,
                )
                self.write(
                    f"{token_text(text, (start, end))}\t{'i' if index in wrong else 'c'}\t{chance:.3f}\n"
                )
            self.write("\n")


def covered_tokens(row: list[Span], findings: list[Finding]) -> set[int]:
    """A missing word covers the token after the gap, or else the last one."""
    starts, ends = [start for start, _ in row], [end for _, end in row]
    covered: set[int] = set()
    for finding in findings:
        first = min(bisect_right(ends, finding.start), len(row) - 1)
        covered.update(range(first, max(bisect_left(starts, finding.end), first + 1)))
    return covered

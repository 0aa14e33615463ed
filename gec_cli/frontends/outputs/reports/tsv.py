"""Token, `c` or `i`, and the detector's probability: the format of the detection benchmarks."""

from bisect import bisect_left, bisect_right

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.outputs.reports.token_rows import token_rows, token_text
from gec_cli.text.finding import Finding
from gec_cli.text.marking import covered_tokens


class TsvReport(Report):
    shows_probabilities = True

    def add(self, part: Part, findings: list[Finding]) -> None:
        # Sorted, as a footnote's block follows the one that it lies in.
        chances = sorted(part.probabilities)
        starts, ends = [start for start, _, _ in chances], [end for _, end, _ in chances]
        for row, within in token_rows(part, findings):
            wrong, lines = covered_tokens(row, within), []
            for index, (start, end) in enumerate(row):
                overlapping = chances[bisect_right(ends, start) : bisect_left(starts, end)]
                chance = max((p for _, _, p in overlapping), default=0)
                token = token_text(part.document.text, (start, end))
                lines.append(f"{token}\t{'i' if index in wrong else 'c'}\t{chance:.3f}\n")
            self.write("".join(lines) + "\n")

"""The applied fixes as M2 annotations."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from gec_cli.corpora.m2 import M2Edit, format_m2
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.outputs.reports.token_rows import token_rows, token_spans, token_text
from gec_cli.text.document import Document
from gec_cli.text.finding import Finding, splice
from gec_cli.text.marking import Span


class M2Report(Report):
    def add(self, part: Part, findings: list[Finding]) -> None:
        fixes = [finding for finding in findings if finding.safe]
        for row, within in token_rows(part, fixes):
            tokens = [token_text(part.document.text, span) for span in row]
            self.write(format_m2(tokens, _edits(part.document, row, tokens, within)))


def _edits(document: Document, row: list[Span], tokens: list[str], fixes: list[Finding]) -> Iterator[M2Edit]:
    starts, ends = [start for start, _ in row], [end for _, end in row]
    for fix in fixes:
        # The tokens that the fix touches, less those at either end that come out the same.
        first, last = bisect_left(ends, fix.start), bisect_right(starts, fix.end)
        text = splice(document.text, fix.splices, min(starts[first], fix.start), max(ends[last - 1], fix.end))
        new = [token_text(text, span) for span in token_spans(document, text)]
        while new and first < last and new[0] == tokens[first]:
            first, new = first + 1, new[1:]
        while new and first < last and new[-1] == tokens[last - 1]:
            last, new = last - 1, new[:-1]
        yield M2Edit(first, last, fix.rule, (" ".join(new),))

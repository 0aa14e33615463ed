"""The corrected text, in the encoding that it came in."""

from gec_cli.frontends.inputs import Part
from gec_cli.frontends.reports.report import Report
from gec_cli.text.finding import Finding, apply


class TextReport(Report):
    def __init__(self, unsafe_fixes: bool) -> None:
        super().__init__()
        self.unsafe_fixes = unsafe_fixes

    def add(self, part: Part, findings: list[Finding]) -> None:
        bom = "\ufeff" if part.encoding.bom and not part.offset and not self.on_terminal else ""
        self.write(bom + apply(part.document.text, findings, self.unsafe_fixes), part.encoding.codec)

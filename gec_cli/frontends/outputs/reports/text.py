"""The corrected text, in the encoding that it came in."""

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.text.finding import Finding


class TextReport(Report):
    def add(self, part: Part, findings: list[Finding]) -> None:
        bom = "\ufeff" if part.encoding.bom and part.is_first and not self.on_terminal else ""
        self.write(bom + part.corrected(findings), part.encoding.codec)

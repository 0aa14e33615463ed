"""`path:line:column: rule message`, as compilers write it."""

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.reports.report import Report, in_cell, place
from gec_cli.frontends.system.terminal import printable
from gec_cli.text.finding import Finding


class LineReport(Report):
    def add(self, part: Part, findings: list[Finding]) -> None:
        for finding in findings:
            message = printable(finding.message) + in_cell(part, finding)
            self.write(f"{place(part, finding)}: {finding.rule} {message}\n")

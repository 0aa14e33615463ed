"""Annotations for GitHub Actions."""

from pathlib import PurePath

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.reports.report import Report, in_cell
from gec_cli.frontends.system.terminal import printable
from gec_cli.text.finding import Finding

_IN_MESSAGE = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n"}
_IN_PROPERTY = _IN_MESSAGE | {ord(mark): f"%{ord(mark):02X}" for mark in ":,"}


class GithubReport(Report):
    def add(self, part: Part, findings: list[Finding]) -> None:
        file = printable(PurePath(part.source.name).as_posix().translate(_IN_PROPERTY))
        for finding in findings:
            line, column = part.position(finding.start)
            # GitHub counts the last character in, and takes columns only within one line.
            end_line, end_column = part.position(max(finding.end - 1, finding.start))
            extent = f"col={column},endColumn={end_column}" if end_line == line else f"endLine={end_line}"
            message = printable(finding.message.translate(_IN_MESSAGE)) + in_cell(part, finding)
            self.write(f"::warning file={file},line={line},{extent},title=gec ({finding.rule})::{message}\n")

"""Whether anything was found, for the exit status."""

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.inputs.sources import Source
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.system.terminal import complain
from gec_cli.text.finding import Finding


class Tally(Report):
    found = False

    def add(self, part: Part, findings: list[Finding]) -> None:
        self.found |= bool(findings)


class CheckTally(Tally):
    """Counts only what would be corrected, and names each such input once."""

    named: Source | None = None

    def add(self, part: Part, findings: list[Finding]) -> None:
        if part.source is not self.named and any(finding.safe for finding in findings):
            complain(f"would correct {part.source.name}")
            self.found, self.named = True, part.source

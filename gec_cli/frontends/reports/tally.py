"""Counts findings, for the exit status."""

from collections.abc import Callable

from gec_cli.frontends.inputs import Part
from gec_cli.frontends.reports.report import Report
from gec_cli.frontends.terminal import complain
from gec_cli.text.finding import Finding


class Tally(Report):
    def __init__(self, counts: Callable[[Finding], bool] = bool, announce: str = "") -> None:
        """`announce` is said once of each input that has a finding that counts."""
        super().__init__()
        self.counts = counts
        self.announce = announce
        self.found = False
        self.announced: str | None = None

    def add(self, part: Part, findings: list[Finding]) -> None:
        if any(map(self.counts, findings)):
            self.found = True
            if self.announce and self.announced != part.path:
                complain(f"{self.announce} {part.path}")
                self.announced = part.path

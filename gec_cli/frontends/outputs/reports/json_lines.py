"""One JSON object for each finding."""

import json

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.text.finding import Finding


class JsonReport(Report):
    def add(self, part: Part, findings: list[Finding]) -> None:
        for finding in findings:
            line, column = part.position(finding.start)
            record = {
                "path": part.source.name,
                "line": line,
                "column": column,
                "start": part.offset + finding.start,
                "end": part.offset + finding.end,
                "original": finding.original,
                "replacement": finding.replacement,
                "safe": finding.safe,
                "rule": finding.rule,
                "message": finding.message,
                "confidence": finding.confidence,
                "scores": finding.scores,
                "kind": finding.kind,
                "alternatives": [alternative.replacement for alternative in finding.alternatives],
                "held_back": finding.held_back,
            }
            if cell := part.document.cell_at(finding.start):
                record["cell"], record["cell_line"] = cell
            self.write(json.dumps(record) + "\n")

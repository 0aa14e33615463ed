"""SARIF 2.1.0, for code scanning. Results are written as they come."""

import json
import os
import re
from collections import Counter
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.fingerprints import fingerprints
from gec_cli.frontends.outputs.reports.report import Report, in_cell
from gec_cli.frontends.outputs.reports.rule_summaries import SUMMARIES
from gec_cli.frontends.outputs.rulebook import kinds_of, rule_as_markdown, rule_as_text
from gec_cli.frontends.system.terminal import printable
from gec_cli.text.finding import RULES, Finding

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_OPENING = f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{"results": ['


class SarifReport(Report):
    is_open = False

    def __init__(self) -> None:
        super().__init__()
        self._copies: Counter[str] = Counter()

    def add(self, part: Part, findings: list[Finding]) -> None:
        if part.is_first:
            self._copies.clear()
        for finding, fingerprint in zip(findings, fingerprints(part, findings), strict=True):
            digest = sha256(fingerprint.encode(errors="replace")).hexdigest()[:16]
            self._copies[digest] += 1
            result = _result(part, finding)
            # The only one that GitHub reads.
            result["partialFingerprints"] = {"primaryLocationLineHash": f"{digest}:{self._copies[digest]}"}
            self.write(f"{',' if self.is_open else _OPENING}\n{json.dumps(result)}")
            self.is_open = True

    def finish(self) -> None:
        rules = list(map(_rule, RULES))
        notifications = [{"level": "error", "message": _message(failure)} for failure in self.failures]
        rest_of_run = {
            "tool": {"driver": {"name": "gec", "version": version("gec-cli"), "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "invocations": [
                {"executionSuccessful": not self.failures, "toolExecutionNotifications": notifications}
            ],
        }
        self.write(f"{'' if self.is_open else _OPENING}\n], {json.dumps(rest_of_run).removeprefix('{')}]}}\n")


def _rule(rule: str) -> dict[str, Any]:
    kinds = ", ".join(kind.name for kind in kinds_of(rule))
    return {
        "id": rule,
        "shortDescription": {"text": SUMMARIES[rule]},
        "fullDescription": {"text": f"{SUMMARIES[rule]}. Its kinds: {kinds}."},
        "help": {"text": rule_as_text(rule), "markdown": rule_as_markdown(rule)},
    }


def _result(part: Part, finding: Finding) -> dict[str, Any]:
    artifact = {"uri": _uri(part.source.name)}
    location = {"artifactLocation": artifact, "region": _region(part, finding.start, finding.end)}
    result = {
        "ruleId": finding.rule,
        "ruleIndex": RULES.index(finding.rule),
        "level": "warning" if finding.safe else "note",
        "message": _message(finding.message + in_cell(part, finding)),
        "locations": [{"physicalLocation": location}],
        "properties": {"safe": finding.safe, "confidence": finding.confidence, "kind": finding.kind},
    }
    # The lines of a Word file or an archive are not those of the file on disk.
    if finding.splices and not part.word_file and not part.source.is_compressed:
        replacements = [
            {"deletedRegion": _region(part, start, end), "insertedContent": {"text": text}}
            for start, end, text in part.splices([finding])
        ]
        result["fixes"] = [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": replacements}]}
        ]
    return result


def _region(part: Part, start: int, end: int) -> dict[str, int]:
    names = ("startLine", "startColumn", "endLine", "endColumn")
    return dict(zip(names, (*part.position(start), *part.position(end)), strict=True))


def _uri(name: str) -> str:
    path = Path(name)
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))


def _message(text: str) -> dict[str, str]:
    """In SARIF, square brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\[\]]", r"\\\g<0>", printable(text)))}

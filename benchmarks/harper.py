"""Harper, the peer that the speed is measured against."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from gec_cli.text.finding import Splice, splice
from gec_cli.text.projection import project
from gec_cli.text.readers import read

COMMAND = [str(Path(sys.executable).with_name("harper")), "lint", "--format", "json"]


def corrected(lines: list[str]) -> list[str]:
    """Tokenised lines after each lint's first suggestion. Harper reads them as typed, as `gec` does."""
    documents = [read(line, "tokenized") for line in lines]
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{number}.txt" for number in range(len(lines))]
        for name, document in zip(names, documents, strict=True):
            Path(folder, name).write_text(document.blocks[0].text, "utf-8")
        output = subprocess.run([*COMMAND, *names], cwd=folder, capture_output=True, check=False).stdout
    lints = {Path(report["file"]).name: report["lints"] for report in json.loads(output)}
    results = []
    for name, document in zip(names, documents, strict=True):
        splices: list[Splice] = []
        for change in sorted(_change(lint) for lint in lints.get(name, []) if lint["suggestions"]):
            made = project(document, document.blocks[0], change)
            if made and (not splices or made[0].start > splices[-1].end):
                splices += made
        results.append(splice(document.text, splices))
    return results


def _change(lint: dict) -> Splice:
    start, end, suggestion = lint["span"]["char_start"], lint["span"]["char_end"], lint["suggestions"][0]
    quoted = re.search("“(.*)”", suggestion, re.S)
    return Splice(end if suggestion.startswith("Insert") else start, end, quoted[1] if quoted else "")

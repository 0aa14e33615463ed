"""The checkers that gec is measured against, with their default settings."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from gec_cli import Finding
from gec_cli.text.finding import Splice, splice
from gec_cli.text.projection import project
from gec_cli.text.readers import read

HARPER = [str(Path(sys.executable).with_name("harper")), "lint", "--format", "json"]
CODESPELL = [str(Path(sys.executable).with_name("codespell"))]


def harper(texts: list[str], suffix: str = ".txt") -> list[list[Finding]]:
    """It applies nothing by itself, so each lint's first suggestion counts as applied."""
    found: list[list[Finding]] = [[] for _ in texts]
    for report in json.loads(_run(HARPER, texts, suffix)):
        number = int(Path(report["file"]).stem)
        lints = sorted(map(_first_suggestion, report["lints"]), key=lambda lint: lint[:2])
        for start, end, new in lints:
            if not found[number] or start > found[number][-1].end:
                found[number].append(_finding(texts[number], start, end, new, new is not None))
    return found


def _first_suggestion(lint: dict) -> tuple[int, int, str | None]:
    start, end = lint["span"]["char_start"], lint["span"]["char_end"]
    if not lint["suggestions"]:
        return start, end, None
    quoted = re.search("“(.*)”", suggestion := lint["suggestions"][0], re.S)
    return end if suggestion.startswith("Insert") else start, end, quoted[1] if quoted else ""


def codespell(texts: list[str]) -> list[list[Finding]]:
    """As with --write-changes, a fix is applied if it is the only one and comes with no caveat."""
    found: list[list[Finding]] = [[] for _ in texts]
    for name, old, new, more in re.findall(
        r"(\d+)\.txt:1: (\S+) ==> ([^,|\n]+)(.*)", _run(CODESPELL, texts, ".txt")
    ):
        text, findings = texts[int(name)], found[int(name)]
        word = re.compile(rf"(?<![\w-]){re.escape(old)}(?![\w-])")
        if match := word.search(text, findings[-1].end if findings else 0):
            findings.append(_finding(text, *match.span(), new.strip(), not more))
    return found


def _run(command: list[str], texts: list[str], suffix: str) -> str:
    """Each text is a file, named by its number."""
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{number}{suffix}" for number in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            Path(folder, name).write_text(text, "utf-8")
        return subprocess.run(
            [*command, *names], cwd=folder, capture_output=True, check=False
        ).stdout.decode()


def _finding(text: str, start: int, end: int, new: str | None, is_applied: bool) -> Finding:
    return Finding(start, end, 1, start + 1, text[start:end], new, is_applied, "", "", 1.0)


def corrected_by_harper(lines: list[str]) -> list[str]:
    """Tokenised lines. Harper reads them as typed, as `gec` does."""
    documents = [read(line, "tokenized") for line in lines]
    results = []
    for document, findings in zip(documents, harper([one.blocks[0].text for one in documents]), strict=True):
        splices: list[Splice] = []
        for fix in (
            Splice(one.start, one.end, one.replacement) for one in findings if one.replacement is not None
        ):
            made = project(document, document.blocks[0], fix)
            if made and (not splices or made[0].start > splices[-1].end):
                splices += made
        results.append(splice(document.text, splices))
    return results

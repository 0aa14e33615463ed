"""Findings that a project already knows of, remembered by their words and not by their line."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.inputs.patterns import absolute
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.system.terminal import complain, counted
from gec_cli.frontends.system.writing import write_atomically
from gec_cli.text.finding import Finding
from gec_cli.text.prose_index import ProseIndex
from gec_cli.text.tokens import PLACEHOLDER

FORMAT = 1
_CONTEXT_WORDS = 2
_CONTEXT_CHARACTERS = 200
_SENTENCE_END = re.compile(r"[.!?]\W*\s")


class Baseline:
    def __init__(self, file: Path, may_be_missing: bool = False) -> None:
        self.file = file
        self.folder = absolute(file).parent
        self.known = {} if may_be_missing and not file.exists() else _read(file)

    def key_of(self, part: Part) -> str:
        """The path from the baseline's own folder, so that it holds wherever gec is run."""
        return Path(os.path.relpath(part.source.name, self.folder)).as_posix()

    def new_findings(self, part: Part, findings: list[Finding]) -> list[Finding]:
        """Each entry hides one finding, so that a copy of an old error is new."""
        known = self.known.get(self.key_of(part), Counter())
        new = []
        for finding, entry in zip(findings, _entries(part, findings), strict=True):
            known[entry] -= 1
            if known[entry] < 0:
                new.append(finding)
        return new


class BaselineUpdate(Report):
    """Records what is found. Files that were not checked keep their entries, as long as they exist."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self.baseline = Baseline(file, may_be_missing=True)
        self.found: dict[str, Counter[str]] = {}

    def add(self, part: Part, findings: list[Finding]) -> None:
        self.found.setdefault(self.baseline.key_of(part), Counter()).update(_entries(part, findings))

    def finish(self) -> None:
        baseline = self.baseline
        kept = {key: known for key, known in baseline.known.items() if (baseline.folder / key).exists()}
        files = {key: sorted(found.elements()) for key, found in sorted((kept | self.found).items()) if found}
        text = json.dumps({"format": FORMAT, "files": files}, indent=2, ensure_ascii=False) + "\n"
        write_atomically(baseline.file, text.encode(errors="backslashreplace"))
        complain(f"{baseline.file} now holds {counted(sum(map(len, files.values())), 'finding')}")


def _entries(part: Part, findings: list[Finding]) -> Iterator[str]:
    """The rule and the nearest words of the same sentence, without markup or line breaks."""
    if not findings:
        return
    index = ProseIndex(part.document)
    for finding in findings:
        block, start, end = index.locate(finding)
        before = _SENTENCE_END.split(block.text[max(start - _CONTEXT_CHARACTERS, 0) : start])[-1]
        after = _SENTENCE_END.split(block.text[end : end + _CONTEXT_CHARACTERS])[0].rstrip(".!? ")
        wrong = " ".join(block.text[start:end].split())
        words = [*before.split()[-_CONTEXT_WORDS:], f"[{wrong}]", *after.split()[:_CONTEXT_WORDS]]
        yield f"{finding.rule}: {' '.join(words)}".replace(PLACEHOLDER, "…")


def _read(file: Path) -> dict[str, Counter[str]]:
    try:
        stored = json.loads(file.read_bytes())
        if stored["format"] == FORMAT and all(isinstance(known, list) for known in stored["files"].values()):
            return {key: Counter(known) for key, known in stored["files"].items()}
    except FileNotFoundError:
        raise GecError(f"{file}: no such baseline; gec detect writes it with --update-baseline") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise GecError(f"{file}: not a baseline that this gec can read")

"""Findings that a project already knows of, remembered by their words and not by their line."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.inputs.patterns import absolute
from gec_cli.frontends.inputs.settings import is_strings, settings_for
from gec_cli.frontends.inputs.sources import Source
from gec_cli.frontends.outputs.fingerprints import fingerprints
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.system.terminal import complain, counted
from gec_cli.frontends.system.writing import write_atomically
from gec_cli.text.finding import Finding

FORMAT = 1


class Baseline:
    def __init__(self, file: Path, may_be_missing: bool = False) -> None:
        self.file = file
        self.folder = absolute(file).parent
        self.known = {} if may_be_missing and not file.exists() else _read(file)
        self._unmatched = {key: Counter(map(_words, known.elements())) for key, known in self.known.items()}

    def key_of(self, part: Part) -> str:
        """The path from the baseline's own folder, so that it holds wherever gec is run."""
        return Path(os.path.relpath(part.source.name, self.folder)).as_posix()

    def new_findings(self, part: Part, findings: list[Finding]) -> list[Finding]:
        """Each entry hides one finding, so that a copy of an old error is new."""
        known = self._unmatched.get(self.key_of(part), Counter())
        new = []
        for finding, entry in zip(findings, fingerprints(part, findings), strict=True):
            known[_words(entry)] -= 1
            if known[_words(entry)] < 0:
                new.append(finding)
        return new


class Baselines:
    """The one that is named, or else for each input the one in its settings."""

    def __init__(self, named: Path | None, may_be_missing: bool = False) -> None:
        self._named = named
        self._read = cache(lambda file: Baseline(file, may_be_missing))
        self._file_in = cache(lambda folder: settings_for(folder).baseline_file)

    def of(self, source: Source) -> Baseline | None:
        file = self._named or self._file_in(absolute(source.name).parent)
        return self._read(file) if file else None

    def all_of(self, sources: Iterable[Source | GecError]) -> set[Baseline]:
        """Reads them, so that a faulty one is named before any work is done."""
        each = (self.of(source) for source in sources if isinstance(source, Source))
        return {self._read(self._named)} if self._named else set(filter(None, each))

    def new_findings(self, part: Part, findings: list[Finding]) -> list[Finding]:
        baseline = self.of(part.source)
        return baseline.new_findings(part, findings) if baseline else findings


class BaselineUpdate(Report):
    """Records what is found. Files that were not checked keep their entries, as long as they exist."""

    def __init__(self, baseline: Baseline, baselines: Baselines) -> None:
        super().__init__()
        self.baseline = baseline
        self.baselines = baselines
        self.found: dict[str, Counter[str]] = {}

    def add(self, part: Part, findings: list[Finding]) -> None:
        if self.baselines.of(part.source) is self.baseline:
            self.found.setdefault(self.baseline.key_of(part), Counter()).update(fingerprints(part, findings))

    def finish(self) -> None:
        baseline = self.baseline
        kept = {key: known for key, known in baseline.known.items() if (baseline.folder / key).exists()}
        files = {key: sorted(found.elements()) for key, found in sorted((kept | self.found).items()) if found}
        text = json.dumps({"format": FORMAT, "files": files}, indent=2, ensure_ascii=False) + "\n"
        write_atomically(baseline.file, text.encode(errors="backslashreplace"))
        complain(f"{baseline.file} now holds {counted(sum(map(len, files.values())), 'finding')}")


def _words(entry: str) -> str:
    """Without the rule: another model may file the same error under another."""
    return entry.partition(": ")[2]


def _read(file: Path) -> dict[str, Counter[str]]:
    try:
        stored = json.loads(file.read_bytes())
        if stored["format"] == FORMAT and all(map(is_strings, stored["files"].values())):
            return {key: Counter(known) for key, known in stored["files"].items()}
    except FileNotFoundError:
        raise GecError(f"{file}: no such baseline; gec detect writes it with --update-baseline") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise GecError(f"{file}: not a baseline that this gec can read")

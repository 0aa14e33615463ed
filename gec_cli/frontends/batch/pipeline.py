"""Checks inputs in order, in shared batches, and hands the findings to the reports."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from gec_cli.errors import GecError
from gec_cli.frontends.batch.batches import batches
from gec_cli.frontends.batch.progress import Progress
from gec_cli.frontends.batch.sections import Section
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.inputs.sources import Source
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.system.terminal import complain
from gec_cli.options import Options
from gec_cli.text.finding import Finding
from gec_cli.text.sentences import Sentence

if TYPE_CHECKING:
    from gec_cli.checker import Checker
    from gec_cli.correction.edits import Edit
    from gec_cli.frontends.batch.cache import Cache
    from gec_cli.frontends.batch.window import Window
    from gec_cli.frontends.batch.workers.workers import Workers

Sieve = Callable[[Part, list[Finding]], list[Finding]]
"""Changes a part's findings on their way to the reports."""


@dataclass
class Pipeline:
    own_checker: Callable[[], "Checker"]
    """That of this process. It loads at the first call, so that a refusal does not wait for the model."""
    start_workers: Callable[[], "Workers"]
    open_cache: Callable[[], "Cache"] | None = None
    show_progress: bool = True
    sieves: list[Sieve] = field(default_factory=list)
    is_interactive: bool = False
    """If so, each input comes as one part, and is checked only once the user gets to it."""
    is_over: Callable[[], bool] = lambda: False
    _given_up: Source | None = field(default=None, init=False)
    """The last input whose result could not be written. The rest of it might take hours."""

    def run(self, sources: Sequence[Source | GecError], reports: Sequence[Report]) -> bool:
        """Whether all went well. An input that fails is named, and the rest are still checked."""
        from gec_cli.frontends.batch.window import Window

        all_well = True
        progress = Progress(_total_size(sources), self.show_progress)
        with self.start_workers() as workers, ExitStack() as stack:
            for report in reports:
                stack.enter_context(closing(report))
            work = batches(sources, self.is_interactive, lambda source: source is self._given_up)
            open_cache = self.open_cache
            opened = cache(lambda: stack.enter_context(closing(open_cache()))) if open_cache else None
            window = Window(work, workers, opened, not self.is_interactive)
            for failure in self._failures(window, progress, reports):
                all_well = False
                complain(str(failure))
                for report in reports:
                    report.note_failure(str(failure))
            for report in reports:
                report.finish()
                report.flush()
        return all_well

    def _failures(
        self, window: "Window", progress: Progress, reports: Sequence[Report]
    ) -> Iterator[GecError]:
        """Does the work, and gives what goes wrong on the way."""
        found: list[tuple[Section, Finding]] = []
        while batch := window.oldest():
            with progress.working_on(batch.size):
                edits = window.take_edits()
            for entry in batch.entries:
                if isinstance(entry, Section):
                    found += [(entry, finding) for finding in _findings_in(entry, edits, batch.options)]
                elif isinstance(entry, Part):
                    yield from self._report(entry, _in_order(entry, found), reports)
                    found = []
                else:
                    yield entry
                if self.is_over():
                    return
            for report in reports:
                report.flush()

    def _report(self, part: Part, findings: list[Finding], reports: Sequence[Report]) -> Iterator[GecError]:
        for start, cause in part.faults:
            yield GecError(f"{part.source.name}:{part.position(start)[0]}: not checked: {cause}")
        try:
            for sieve in self.sieves:
                findings = sieve(part, findings)
            part = part.ready_for(findings)
            for report in reports:
                report.add(part, findings)
        except GecError as error:
            self._given_up = part.source
            yield error


def _total_size(sources: Sequence[Source | GecError]) -> int | None:
    total = 0
    for source in sources:
        if isinstance(source, Source):
            if (size := source.size) is None or source.is_compressed:
                return None
            total += size
    return total


def _findings_in(section: Section, edits: Mapping[Sentence, list["Edit"]], options: Options) -> list[Finding]:
    from gec_cli.checker import findings_in

    return findings_in(section.prose, edits, options)


def _in_order(part: Part, found: list[tuple[Section, Finding]]) -> list[Finding]:
    findings = (
        section.field.in_source(finding, part.document) if section.field else finding
        for section, finding in found
    )
    return sorted(findings, key=lambda finding: finding.start)

"""Checks inputs in order, in shared batches, and hands the findings to the reports."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

from gec_cli.errors import GecError
from gec_cli.frontends.batch.batches import batches
from gec_cli.frontends.batch.progress import Progress
from gec_cli.frontends.batch.scopes import Scopes
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.inputs.sources import Source
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.system.terminal import complain
from gec_cli.text.finding import Finding
from gec_cli.text.sentences import Sentence, sentences_of

if TYPE_CHECKING:
    from gec_cli.frontends.batch.cache import Cache
    from gec_cli.frontends.batch.window import Window
    from gec_cli.frontends.batch.workers.workers import Checked, Workers

Sieve = Callable[[Part, list[Finding]], list[Finding]]
"""Changes a part's findings on their way to the reports."""


@dataclass
class Pipeline:
    start_workers: Callable[[], "Workers"]
    open_cache: Callable[[], "Cache"] | None = None
    show_progress: bool = True
    sieves: list[Sieve] = field(default_factory=list)
    is_interactive: bool = False
    """If so, each input comes as one part, and is checked only once the user gets to it."""
    is_over: Callable[[], bool] = lambda: False
    _with_probabilities: bool = field(default=False, init=False)
    _given_up: Source | None = field(default=None, init=False)
    """The last input whose result could not be written. The rest of it might take hours."""

    def run(self, sources: Sequence[Source | GecError], reports: Sequence[Report]) -> bool:
        """Whether all went well. An input that fails is named, and the rest are still checked."""
        from gec_cli.frontends.batch.window import Window

        all_well = True
        self._with_probabilities = any(report.shows_probabilities for report in reports)
        progress = Progress(_total_size(sources), self.show_progress)
        with self.start_workers() as workers, ExitStack() as stack:
            for report in reports:
                stack.enter_context(closing(report))
            work = batches(sources, self.is_interactive, lambda source: source is self._given_up)
            open_cache = self.open_cache
            opened = cache(lambda: stack.enter_context(closing(open_cache()))) if open_cache else None
            window = Window(work, workers, opened, not self.is_interactive, self._with_probabilities)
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
        scopes = Scopes()
        held: dict[Sentence, Checked] = {}
        while batch := window.oldest():
            with progress.working_on(batch.size):
                answers = window.take_answers()
            held |= answers
            edits = {sentence: checked.edits for sentence, checked in held.items()} if batch.entries else {}
            for entry in batch.entries:
                if isinstance(entry, Part):
                    part = _with_probabilities(entry, held) if self._with_probabilities else entry
                    yield from self._report(part, scopes.findings(part, edits), reports)
                else:
                    yield entry
                if self.is_over():
                    return
            if batch.entries:
                # Only the part that this batch leaves unfinished is still to come.
                held = answers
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


def _with_probabilities(part: Part, answers: Mapping[Sentence, "Checked"]) -> Part:
    from gec_cli.correction.locating import locate_probabilities

    own = {sentence: answers[sentence].probabilities for sentence in sentences_of(part.document)}
    return replace(part, probabilities=locate_probabilities(part.document, own))

"""Checks inputs in order, in shared batches, and hands the findings to the reports."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from gec_cli.errors import GecError
from gec_cli.frontends.inputs import Part, Source, read_parts
from gec_cli.frontends.progress import Progress
from gec_cli.frontends.reports.report import Report
from gec_cli.frontends.sections import SECTION_CHARACTERS, Sectioner, in_steps, prose_length
from gec_cli.frontends.terminal import complain
from gec_cli.text.finding import Finding

if TYPE_CHECKING:
    from gec_cli.checker import Checker

Sieve = Callable[[Part, list[Finding]], list[Finding]]
"""Changes a part's findings on their way to the reports."""


@dataclass
class Pipeline:
    load_checker: Callable[[], "Checker"]
    """Called at the first need, so that a refusal does not wait for the model."""
    show_progress: bool = True
    sieves: list[Sieve] = field(default_factory=list)
    whole: bool = False
    """Whether each input must come as one part."""
    is_over: Callable[[], bool] = lambda: False

    @cached_property
    def checker(self) -> "Checker":
        return self.load_checker()

    def run(self, sources: Sequence[Source | GecError], reports: Sequence[Report]) -> bool:
        """Whether all went well. An input that fails is named, and the rest are still checked."""
        all_well = True
        for failure in self._failures(sources, reports):
            all_well = False
            complain(str(failure))
            for report in reports:
                report.note_failure(str(failure))
        for report in reports:
            report.finish()
            report.flush()
        return all_well

    def _failures(
        self, sources: Sequence[Source | GecError], reports: Sequence[Report]
    ) -> Iterator[GecError]:
        """Does the work, and gives what goes wrong on the way."""
        sizes = [source.size for source in sources if isinstance(source, Source)]
        progress = Progress(None if None in sizes else sum(filter(None, sizes)), self.show_progress)
        sectioner = Sectioner()
        for batch in _batches(sources, self.whole):
            if isinstance(batch, GecError):
                yield batch
                continue
            for part, findings in zip(batch, self._check(batch, sectioner, progress), strict=True):
                try:
                    for sieve in self.sieves:
                        findings = sieve(part, findings)
                    for report in reports:
                        report.add(part, findings)
                except GecError as error:
                    yield error
                if self.is_over():
                    return
            for report in reports:
                report.flush()

    def _check(self, batch: list[Part], sectioner: Sectioner, progress: Progress) -> list[list[Finding]]:
        checker = self.checker
        found: list[list[Finding]] = [[] for _ in batch]
        work = [(index, section) for index, part in enumerate(batch) for section in sectioner.sections(part)]
        bytes_per_character = sum(map(_size, batch)) / max(sum(prose_length(s) for _, s in work), 1)
        for step in in_steps(work, lambda entry: prose_length(entry[1])):
            indexes, sections = zip(*step, strict=True)
            with progress.working_on(sum(map(prose_length, sections)) * bytes_per_character):
                results = checker.check_documents(sections, batch[0].source.options)
            for index, findings in zip(indexes, results, strict=True):
                found[index] += findings
        return [sorted(findings, key=lambda finding: finding.start) for findings in found]


def _batches(sources: Sequence[Source | GecError], whole: bool) -> Iterator[list[Part] | GecError]:
    """Parts with the same options, gathered until there is enough to do or more may be slow to come."""
    batch: list[Part] = []
    size = 0
    for source in sources:
        if isinstance(source, GecError):
            yield source
            continue
        may_wait = source.size is None
        # Even an empty batch is due before a wait, which is the time to load the model.
        if may_wait or (batch and batch[0].source.options != source.options):
            yield batch
            batch, size = [], 0
        try:
            for part in read_parts(source, whole):
                batch.append(part)
                size += _size(part) + 100
                if may_wait or size >= SECTION_CHARACTERS:
                    yield batch
                    batch, size = [], 0
        except GecError as error:
            yield error
    if batch:
        yield batch


def _size(part: Part) -> int:
    return len(part.document.text if part.data is None else part.data)

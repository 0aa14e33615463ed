"""Checks inputs in order, in shared batches, and hands the findings to a report."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from gec_cli.errors import GecError
from gec_cli.frontends.inputs import Part, read_parts
from gec_cli.frontends.reports.report import Report
from gec_cli.frontends.terminal import complain

if TYPE_CHECKING:
    from gec_cli.checker import Checker

_BATCH_CHARACTERS = 200_000


def run(checker: "Checker", paths: Iterable[str], syntax: str, reports: list[Report]) -> bool:
    """Whether every input could be read. One that cannot is named, and the rest are still checked."""
    all_read = True
    for batch in _batches(paths, syntax):
        if isinstance(batch, GecError):
            complain(str(batch))
            all_read = False
            continue
        for part, findings in zip(
            batch, checker.check_documents([part.document for part in batch]), strict=True
        ):
            for report in reports:
                report.add(part, findings)
        for report in reports:
            report.flush()
    for report in reports:
        report.finish()
        report.flush()
    return all_read


def _batches(paths: Iterable[str], syntax: str) -> Iterator[list[Part] | GecError]:
    batch: list[Part] = []
    size = 0
    for path in paths:
        try:
            for part in read_parts(path, syntax):
                batch.append(part)
                size += len(part.document.text) + 100
                if part.may_wait or size >= _BATCH_CHARACTERS:
                    yield batch
                    batch, size = [], 0
        except GecError as error:
            yield error
    yield batch

"""Which tokens a finding marks, as the detection benchmarks count them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter

from gec_cli.text.finding import Finding

Span = tuple[int, int]


def marked(row: Sequence[Span], start: int, end: int) -> range:
    """A missing word marks the token after the gap, or else the last one."""
    first = min(bisect_right(row, start, key=itemgetter(1)), len(row) - 1)
    return range(first, max(bisect_left(row, end, key=itemgetter(0)), first + 1))


def covered_tokens(row: Sequence[Span], findings: Iterable[Finding]) -> set[int]:
    return {index for finding in findings for index in marked(row, finding.start, finding.end)}

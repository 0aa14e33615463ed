"""The aligner: which words of one sentence became which words of another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, LCSseq


class Link(NamedTuple):
    """Source words `start:end` became target words `target_start:target_end`."""

    start: int
    end: int
    target_start: int
    target_end: int


_NEVER = 9.0
_SHAPES = ((1, 1), (1, 0), (0, 1), (2, 1), (1, 2))


def align(source: Sequence[str], target: Sequence[str]) -> list[Link]:
    """Links that cover both sides in order: one to one, dropped, added, merged or split."""
    links: list[Link] = []
    done = target_done = 0
    for start, target_start, size in LCSseq.opcodes(source, target).as_matching_blocks():
        at_edge = start == target_start == 0 or (start + size, target_start + size) == (
            len(source),
            len(target),
        )
        # One equal word may be a coincidence, so only longer runs are trusted as anchors.
        if size < 2 and not at_edge:
            continue
        links += _cheapest(source, target, Link(done, start, target_done, target_start))
        links += [Link(start + n, start + n + 1, target_start + n, target_start + n + 1) for n in range(size)]
        done, target_done = start + size, target_start + size
    return links


def changes(source: Sequence[str], target: Sequence[str]) -> Iterator[Link]:
    for link in align(source, target):
        if source[link.start : link.end] != target[link.target_start : link.target_end]:
            yield link


def _cheapest(source: Sequence[str], target: Sequence[str], region: Link) -> list[Link]:
    origin = (region.start, region.target_start)
    best = {origin: (0.0, origin)}
    for i in range(region.start, region.end + 1):
        for j in range(region.target_start, region.target_end + 1):
            if (i, j) != origin:
                best[i, j] = min(
                    (best[cell][0] + _cost(source[cell[0] : i], target[cell[1] : j]), cell)
                    for taken, given in _SHAPES
                    if (cell := (i - taken, j - given)) in best
                )
    links = []
    cell = (region.end, region.target_end)
    while cell != origin:
        previous = best[cell][1]
        links.append(Link(previous[0], cell[0], previous[1], cell[1]))
        cell = previous
    return links[::-1]


def _cost(old: Sequence[str], new: Sequence[str]) -> float:
    if not old or not new:
        return 1.0
    before, after = "".join(old).lower(), "".join(new).lower()
    if len(old) != len(new):
        return 0.5 if before == after and before.isalpha() else _NEVER
    if before == after:
        return 0.0 if old[0] == new[0] else 0.2
    if before[0].isalnum() != after[0].isalnum():
        return 2.1
    return 0.9 + 0.9 * Indel.normalized_distance(before, after)

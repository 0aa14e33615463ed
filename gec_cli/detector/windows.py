"""Sentences as the windows that the encoder reads, and windows as batches."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gec_cli.detector.subwords import Encoding

WINDOW = 160
"""Subwords. Training saw few sentences longer than this."""
_OVERLAP = 24
# Small enough for a batch's activations to stay in a core's cache.
_BATCH_VALUES = 256 * 768


class Window(NamedTuple):
    sentence: int
    first_token: int
    ids: list[int]
    positions: list[int]
    """Of the tokens that this window answers for; the rest is context."""


def windows(sentence: int, encoding: Encoding) -> Iterator[Window]:
    ids, firsts = encoding
    if len(ids) <= WINDOW:
        yield Window(sentence, 0, ids, firsts)
        return
    done = 0
    while done < len(firsts):
        start = firsts[bisect_left(firsts, firsts[done] - _OVERLAP)]
        end = min(start + WINDOW - 2, firsts[-1])
        until = len(firsts) if end == firsts[-1] else bisect_right(firsts, end - _OVERLAP)
        positions = [position - start + 1 for position in firsts[done:until]]
        yield Window(sentence, done, [ids[0], *ids[start:end], ids[-1]], positions)
        done = until


def batches(all_windows: list[Window], width: int) -> Iterator[list[Window]]:
    """Longest first. Only windows of one length share a batch, as padding would change the rounding."""
    by_length = defaultdict(list)
    for window in all_windows:
        by_length[len(window.ids)].append(window)
    for length, group in sorted(by_length.items(), reverse=True):
        count = -(-len(group) * length * width // _BATCH_VALUES)
        yield from (group[offset::count] for offset in range(min(count, len(group))))


def stacked(batch: list[Window]) -> tuple[np.ndarray, np.ndarray]:
    """The ids, a row for each window, and the words' positions in the flattened rows."""
    length = len(batch[0].ids)
    positions = [n * length + position for n, window in enumerate(batch) for position in window.positions]
    return np.array([window.ids for window in batch], np.int64), np.array(positions, np.int64)

"""The edit lattice of MaxMatch: every cheapest way to turn a source into a hypothesis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

Node = tuple[int, int]
"""How many tokens of the source and of the hypothesis lie behind."""

Lattice = dict[Node, dict[Node, bool]]
"""For each node, in reading order, the nodes one step on and whether that step keeps a token unchanged."""


def build_lattice(source: Sequence[str], hypothesis: Sequence[str]) -> Lattice:
    numbers = {token: number for number, token in enumerate(hypothesis)}
    same = np.equal.outer([numbers.get(token, -1) for token in source], [numbers[t] for t in hypothesis])
    steps: Lattice = defaultdict(dict, {(len(source), len(hypothesis)): {}})
    # The second cost lets an annotator's deletion and insertion stand for one substitution.
    for substitution in (1, 2):
        for before, after, kept in _cheapest_steps(same, substitution):
            steps[before][after] = kept
    return dict(sorted(steps.items()))


def _cheapest_steps(same: np.ndarray, substitution: int) -> Iterator[tuple[Node, Node, bool]]:
    distance = _distances(same, substitution).item
    pending: list[Node] = [(same.shape[0], same.shape[1])]
    seen = set(pending)
    while pending:
        row, column = node = pending.pop()
        kept = bool(row and column and same.item(row - 1, column - 1))
        diagonal = 0 if kept else substitution
        for before, cost in ((row - 1, column - 1), diagonal), ((row - 1, column), 1), ((row, column - 1), 1):
            if min(before) >= 0 and distance(before) + cost == distance(node):
                yield before, node, cost == 0
                if before not in seen:
                    seen.add(before)
                    pending.append(before)


def _distances(same: np.ndarray, substitution: int) -> np.ndarray:
    """The Levenshtein distance between every two prefixes."""
    rows, columns = same.shape
    # Less each cell's row and column, insertions and deletions are free, so a row is a running minimum.
    table = np.zeros((rows + 1, columns + 1), dtype=int)
    diagonal = np.where(same, -2, substitution - 2)
    for row in range(rows):
        across = table[row, :-1] + diagonal[row]
        cheapest = np.minimum(table[row, 1:], across)
        table[row + 1, 1:] = np.minimum.accumulate(cheapest)
    return table + np.add.outer(np.arange(rows + 1), np.arange(columns + 1))

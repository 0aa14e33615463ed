"""M2 MaxMatch (Dahlmeier and Ng, 2012): read a hypothesis as the edits that agree most with the gold ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from gec_cli.corpora.m2 import M2Edit, M2Sentence
from gec_cli.evaluation.annotators import candidates, choose_annotators
from gec_cli.evaluation.inputs import paired
from gec_cli.evaluation.lattice import Lattice, Node, build_lattice
from gec_cli.evaluation.scores import BETA, Counts

MAX_UNCHANGED = 2
"""The most unchanged tokens that one edit may hold."""

_Tokens = tuple[str, ...]
_Edits = tuple[M2Edit, ...]

_State = tuple[int, int]
"""Unchanged tokens in the open false edit, and how many gold edits are used up at this source position."""
_CLOSED = -1

_Cost = tuple[int, int, int]
"""Compared in order: matched edits (negated), steps outside them, false edits."""


def maxmatch_counts(
    sentences: Sequence[M2Sentence], hypotheses: Sequence[Sequence[str]], annotator: int | None = None
) -> np.ndarray:
    """True positives, false positives and false negatives, one row for each tokenised hypothesis."""
    options = [
        _counts_by_annotator(tuple(sentence.tokens), tuple(hypothesis), _gold_edits(sentence, annotator))
        for sentence, hypothesis in paired(sentences, hypotheses)
    ]
    chosen = choose_annotators(options, _preference)
    return np.array([counts[index] for counts, index in zip(options, chosen, strict=True)])


def _gold_edits(sentence: M2Sentence, annotator: int | None) -> tuple[_Edits, ...]:
    return tuple(
        tuple(edit for edit in sentence.edits(candidate) if edit.has_correction)
        for candidate in candidates(sentence, annotator)
    )


def _preference(running_score: float, counts: Counts) -> tuple[float, ...]:
    return running_score, counts.true_positives, -counts.false_positives - BETA**2 * counts.false_negatives


# From one round of tuning to the next, most hypotheses stay the same.
@lru_cache(maxsize=2**16)
def _counts_by_annotator(
    source: _Tokens, hypothesis: _Tokens, golds: tuple[_Edits, ...]
) -> tuple[Counts, ...]:
    if source == hypothesis:
        return tuple(Counts(0, 0, len(gold)) for gold in golds)
    lattice = build_lattice(source, hypothesis)
    return tuple(_best_reading(lattice, source, hypothesis, gold) for gold in golds)


def _best_reading(lattice: Lattice, source: _Tokens, hypothesis: _Tokens, gold: _Edits) -> Counts:
    """Counts along the cheapest path.

    The paper adds an arc for every run of steps that could be one edit, which takes cubic time in the size
    of the lattice. Carrying the open edit as a state finds the same paths in linear time.
    """
    matches = defaultdict(list)
    for index, edit in enumerate(gold):
        for start, end in _occurrences(edit, lattice, source, hypothesis):
            matches[start].append((end, index))
    best: dict[Node, dict[_State, _Cost]] = defaultdict(dict, {(0, 0): {(_CLOSED, 0): (0, 0, 0)}})

    def offer(node: Node, state: _State, cost: _Cost) -> None:
        if state not in best[node] or cost < best[node][state]:
            best[node][state] = cost

    for node, steps in lattice.items():
        arrivals = best.pop(node)
        for (unchanged, used), (matched, length, false) in arrivals.items():
            for after, index in matches.get(node, ()):
                # Insertions stay at their position, so the same one could otherwise match twice.
                if after[0] > node[0]:
                    offer(after, (_CLOSED, 0), (matched - 1, length, false))
                elif index >= used:
                    offer(after, (_CLOSED, index + 1), (matched - 1, length, false))
            for after, kept in steps.items():
                still_used = used if after[0] == node[0] else 0
                if kept:
                    held = unchanged + 1 if 0 <= unchanged < MAX_UNCHANGED else _CLOSED
                    offer(after, (held, still_used), (matched, length + 1, false))
                elif unchanged == _CLOSED:
                    offer(after, (0, still_used), (matched, length + 1, false + 1))
                else:
                    offer(after, (unchanged, still_used), (matched, length + 1, false))
    matched, _, false = min(arrivals.values())
    return Counts(-matched, false, len(gold) + matched)


def _occurrences(
    edit: M2Edit, lattice: Lattice, source: _Tokens, hypothesis: _Tokens
) -> Iterator[tuple[Node, Node]]:
    """The stretches of the lattice that make this gold edit."""
    for correction in edit.corrections:
        tokens = tuple(correction.split())
        if tokens == source[edit.start : edit.end]:
            continue
        for column in range(len(hypothesis) - len(tokens) + 1):
            start, end = (edit.start, column), (edit.end, column + len(tokens))
            if (
                start in lattice
                and hypothesis[column : end[1]] == tokens
                and _is_one_edit(lattice, start, end)
            ):
                yield start, end


def _is_one_edit(lattice: Lattice, start: Node, end: Node) -> bool:
    pending = [(start, 0)]
    seen = set(pending)
    while pending:
        node, unchanged = pending.pop()
        if node == end:
            return True
        for after, kept in lattice[node].items():
            state = after, unchanged + kept
            if after[0] <= end[0] and after[1] <= end[1] and state[1] <= MAX_UNCHANGED and state not in seen:
                seen.add(state)
                pending.append(state)
    return False

"""Span-based correction scores by error type, with edits found and typed by ERRANT (Bryant et al., 2017)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from gec_cli.corpora.m2 import M2Edit, M2Sentence
from gec_cli.errors import GecError
from gec_cli.evaluation.annotators import candidates, choose_annotators
from gec_cli.evaluation.inputs import paired
from gec_cli.evaluation.scores import Counts

SPACY_MODEL = "en_core_web_sm"

GROUPINGS: dict[str, Callable[[str], str]] = {
    "full": lambda kind: kind,
    "category": lambda kind: kind[2:],
    "operation": lambda kind: kind[0],
}

_Outcome = tuple[list[str], list[str], list[str]]
"""The types of the true positives, of the false positives and of the false negatives."""


@dataclass(frozen=True)
class TypedCounts:
    types: list[str]
    by_type: np.ndarray
    """Shaped (sentences, types, 3)."""

    @property
    def overall(self) -> np.ndarray:
        return self.by_type.sum(axis=1)


def errant_counts(
    sentences: Sequence[M2Sentence],
    hypotheses: Sequence[Sequence[str]],
    annotator: int | None = None,
    grouping: str = "full",
) -> TypedCounts:
    pairs = paired(sentences, hypotheses)
    _load_errant()
    if not has_errant_types(sentences):
        # Spans drawn by other rules would miss ERRANT's own even where the corrections agree.
        pairs = paired([_reannotated(sentence) for sentence in sentences], hypotheses)
    options = []
    for sentence, hypothesis in pairs:
        proposed = find_edits(sentence.tokens, hypothesis)
        options.append([_compare(proposed, sentence.edits(each)) for each in candidates(sentence, annotator)])
    sizes = ([Counts(*map(len, outcome)) for outcome in outcomes] for outcomes in options)
    chosen = choose_annotators(sizes, _preference)
    return _tabulate([outcomes[index] for outcomes, index in zip(options, chosen, strict=True)], grouping)


def has_errant_types(sentences: Sequence[M2Sentence]) -> bool:
    return all(
        edit.type.startswith(("M:", "R:", "U:")) or not edit.has_correction
        for sentence in sentences
        for edits in sentence.annotators.values()
        for edit in edits
    )


def find_edits(source: Sequence[str], corrected: Sequence[str]) -> list[M2Edit]:
    if list(source) == list(corrected):
        return []
    errant = _load_errant()
    edits = errant.annotate(errant.parse(" ".join(source)), errant.parse(" ".join(corrected)))
    return [M2Edit(edit.o_start, edit.o_end, edit.type, (edit.c_str,)) for edit in edits]


@cache
def _load_errant() -> Any:
    try:
        import errant
    except ImportError:
        raise GecError("ERRANT is not installed: pip install 'gec-cli[eval]'") from None
    try:
        return errant.load("en")
    except OSError:
        raise GecError(f"ERRANT needs a spaCy model: python -m spacy download {SPACY_MODEL}") from None


def _reannotated(sentence: M2Sentence) -> M2Sentence:
    annotators = {}
    for annotator, edits in sentence.annotators.items():
        # CoNLL's "unclear meaning" has no correction, but is written like a deletion.
        clear = M2Sentence(sentence.tokens, {0: [edit for edit in edits if edit.type != "Um"]})
        annotators[annotator] = find_edits(sentence.tokens, clear.corrected())
    return M2Sentence(sentence.tokens, annotators)


def _compare(proposed: Sequence[M2Edit], gold: Sequence[M2Edit]) -> _Outcome:
    hits, false_alarms = [], []
    missed = [edit for edit in gold if edit.has_correction]
    for edit in proposed:
        match = next((wanted for wanted in missed if _agree(edit, wanted)), None)
        if match:
            missed.remove(match)
            hits.append(match.type)
        else:
            false_alarms.append(edit.type)
    return hits, false_alarms, [edit.type for edit in missed]


def _agree(edit: M2Edit, wanted: M2Edit) -> bool:
    return (edit.start, edit.end) == (wanted.start, wanted.end) and edit.corrections[0] in wanted.corrections


def _preference(running_score: float, counts: Counts) -> tuple[float, ...]:
    # ERRANT's own scorer compares rounded scores, and so has more ties than MaxMatch.
    return round(running_score, 4), counts.true_positives, -counts.false_positives, -counts.false_negatives


def _tabulate(outcomes: Sequence[_Outcome], grouping: str) -> TypedCounts:
    cells = [
        (row, GROUPINGS[grouping](kind), column)
        for row, outcome in enumerate(outcomes)
        for column, kinds in enumerate(outcome)
        for kind in kinds
    ]
    types = sorted({kind for _, kind, _ in cells})
    counts = np.zeros((len(outcomes), len(types), 3), dtype=int)
    for row, kind, column in cells:
        counts[row, types.index(kind), column] += 1
    return TypedCounts(types, counts)

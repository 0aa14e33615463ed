"""What a model proposes on a dev corpus, and which of it is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from rapidfuzz.distance import Levenshtein

from gec_cli.corpora.pairs import Pair
from gec_cli.correction.chooser import Candidate, candidates
from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.engines import Engine
from gec_cli.correction.rendering import entail
from gec_cli.correction.safety import keeps_meaning
from gec_cli.detector.detector import Detector
from gec_cli.detector.screen import doubt
from gec_cli.text.alignment import changes
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.labels import label

# Long enough to keep most of an essay on one side, and short enough for both sides to get every level.
_RUN = 50

_Item = TypeVar("_Item")


class Judged(NamedTuple):
    candidate: Candidate
    right: bool
    safe: bool
    doubt: float
    """The screen's, of the sentence; 1 if there is no screen."""


@dataclass
class DevSet:
    name: str
    judged: list[Judged]
    gold_edits: int
    errors: np.ndarray
    """The detector's probability for each token."""
    wrong: np.ndarray
    doubts: np.ndarray
    """As in `Judged`, for each token."""


def half(items: Sequence[_Item], held_out: bool) -> list[_Item]:
    """Every other run of sentences."""
    return [item for number, item in enumerate(items) if number // _RUN % 2 == held_out]


def judge(corpus: str, annotated: list[list[Pair]], engine: Engine, screen: Detector | None) -> DevSet:
    readings = engine.read([Sentence(pairs[0].source) for pairs in annotated])
    tokens = [reading.tokens for reading in readings]
    doubts = list(map(doubt, screen.predict(tokens, with_suspects=False))) if screen else [1.0] * len(tokens)
    judged, errors, wrong, gold_edits = [], [], [], 0
    for reading, pairs, doubted in zip(readings, annotated, doubts, strict=True):
        targets = [[token.text for token in tokenize(pair.target)] for pair in pairs]
        for candidate in candidates(reading):
            right = any(is_right(reading, candidate.proposal, target) for target in targets)
            judged.append(Judged(candidate, right, keeps_meaning(reading, candidate.proposal), doubted))
        gold_edits += sum(1 for _ in changes(reading.words, targets[0]))
        errors += reading.prediction.error[:-1]
        wrong += [any(entry.error for entry in row) for row in zip(*map(label, pairs), strict=True)][:-1]
    name = "/".join(Path(corpus.split(",")[0]).parts[-2:]).lstrip("/")
    by_token = np.repeat(doubts, list(map(len, tokens)))
    return DevSet(name, judged, gold_edits, np.array(errors), np.array(wrong, bool), by_token)


def is_right(reading: Reading, proposal: Proposal, target: list[str]) -> bool:
    whole, old = entail(reading, proposal), reading.words
    return leads_to(old, [*old[: whole.start], *whole.words, *old[whole.end :]], target, not proposal.words)


def leads_to(old: list[str], new: list[str], target: list[str], is_deletion: bool) -> bool:
    """Whether all of the change from `old` to `new` is on a shortest way to the target."""

    def distance(first: list[str], second: list[str]) -> int:
        # With a swap as dear as a deletion and an insertion, a wrong word is no step towards the right one.
        return Levenshtein.distance(first, second, weights=(1, 1, 2))

    gain = distance(old, target) - distance(new, target)
    if is_deletion:
        gain = min(gain, 2 * (Levenshtein.distance(old, target) - Levenshtein.distance(new, target)))
    return gain >= distance(old, new)

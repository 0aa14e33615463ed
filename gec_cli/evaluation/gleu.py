"""GLEU (Napoles et al., 2016), the metric of JFLEG: BLEU with a penalty for errors left in place."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gec_cli.errors import GecError
from gec_cli.evaluation.inputs import paired
from gec_cli.evaluation.scores import SAMPLES, bootstrap

ORDER = 4

_Text = Sequence[Sequence[str]]


@dataclass(frozen=True)
class GleuScore:
    gleu: float
    interval: tuple[float, float] | None


def gleu_counts(sources: _Text, references: Sequence[_Text], hypotheses: _Text) -> np.ndarray:
    """For each sentence: its length, the reference's, the credited n-grams by order, all n-grams by order.

    Each of `references` is a whole corrected text. JFLEG's script averages the score over random draws of
    one reference per sentence; averaging the counts gives what those draws centre on, without their noise.
    """
    if not references:
        raise GecError("GLEU needs at least one reference")
    by_reference = [
        [
            _sentence_counts(source, corrected, hypothesis)
            for (source, corrected), hypothesis in paired(list(paired(sources, reference)), hypotheses)
        ]
        for reference in references
    ]
    return np.mean(by_reference, axis=0)


def gleu(totals: np.ndarray) -> np.ndarray:
    """GLEU of summed counts, which lie along the last axis."""
    credited, possible = totals[..., 2 : 2 + ORDER], totals[..., 2 + ORDER :]
    with np.errstate(divide="ignore", invalid="ignore"):
        brevity = np.minimum(0, 1 - totals[..., 1] / totals[..., 0])
        score = np.exp(brevity + np.log(credited / possible).mean(axis=-1))
    return np.where((totals > 0).all(axis=-1), score, 0.0)


def gleu_score(counts: np.ndarray, samples: int = SAMPLES, seed: int = 0) -> GleuScore:
    interval = tuple(bootstrap(counts, gleu, samples, seed).tolist()) if samples else None
    return GleuScore(float(gleu(counts.sum(axis=0))), interval)


def _sentence_counts(source: Sequence[str], reference: Sequence[str], hypothesis: Sequence[str]) -> list[int]:
    credited, possible = [], []
    for order in range(1, ORDER + 1):
        original, wanted, written = (_ngrams(tokens, order) for tokens in (source, reference, hypothesis))
        left_in = sum(count for ngram, count in (written & original).items() if ngram not in wanted)
        credited.append(max(0, (written & wanted).total() - left_in))
        possible.append(written.total())
    return [len(hypothesis), len(reference), *credited, *possible]


def _ngrams(tokens: Sequence[str], order: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[start : start + order]) for start in range(len(tokens) - order + 1))

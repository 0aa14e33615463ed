"""Training examples, and the ways in which their error rate is changed."""

from dataclasses import dataclass, replace

import numpy as np

from gec_cli.confusion.features import Template, extract
from gec_cli.confusion.layers import Places, Text
from gec_cli.confusion.sets import ConfusionSet
from gec_cli.confusion.slots import BY_CONTEXT, Sites, Slots
from gec_cli.training.confusion.learners import Learners


@dataclass(frozen=True)
class Examples:
    """Places in a text, with the word of the set that is there and the one that should be."""

    confusion_set: ConfusionSet
    text: Text
    places: Places
    sources: np.ndarray
    targets: np.ndarray
    is_seen: np.ndarray
    """False for a missing word whose gap is no slot: it counts against recall."""

    def __len__(self) -> int:
        return len(self.sources)

    def take(self, rows: np.ndarray | slice) -> "Examples":
        columns = self.sources[rows], self.targets[rows], self.is_seen[rows]
        return Examples(self.confusion_set, self.text, self.places.take(rows), *columns)

    def features(self, templates: list[Template]) -> np.ndarray:
        return extract(templates, self.text, self.places, self.sources)

    @property
    def sentences(self) -> np.ndarray:
        return self.text.sentence_of(self.places.start)

    @property
    def is_wrong(self) -> np.ndarray:
        return self.sources != self.targets

    @property
    def has_word(self) -> np.ndarray:
        """Rightly empty gaps are left out of an error rate, which would otherwise depend on the slots."""
        return self.is_wrong | (self.places.start < self.places.end)

    @property
    def error_rate(self) -> float:
        return float(self.is_wrong.sum() / max(self.has_word.sum(), 1))


def find_examples(corpus: Learners, confusion_set: ConfusionSet, slots: Slots) -> Examples:
    sites = Sites(corpus.text, confusion_set)
    wrong, corrections = corpus.errors(confusion_set)
    seen = np.concatenate([sites.words, slots.among(sites.gaps, corpus.text, confusion_set)])
    is_seen = np.zeros_like(corpus.text.is_token)
    is_seen[seen] = True
    unseen = wrong[~is_seen[wrong]]
    indices = np.concatenate([seen, unseen])
    indices.sort()
    places, sources = sites.at(indices)
    targets = sources.copy()
    targets[np.searchsorted(indices, wrong)] = corrections
    return Examples(confusion_set, corpus.text, places, sources, targets, is_seen[indices])


def resample(examples: Examples, error_rate: float, random: np.random.Generator) -> np.ndarray:
    """A mask that drops correct sentences until the error rate is reached, or wrong ones if it is lower."""
    sentences, count = examples.sentences, len(examples.text.starts)
    errors = np.bincount(sentences, examples.is_wrong, count)
    surplus = errors - error_rate * np.bincount(sentences, examples.has_word, count)
    direction = np.sign(surplus.sum())
    droppable = random.permutation(np.flatnonzero((errors > 0) == (direction > 0)))
    left_before = direction * (surplus.sum() - np.cumsum(surplus[droppable]) + surplus[droppable])
    is_kept = np.ones(count, bool)
    is_kept[droppable[np.logical_and.accumulate(left_before > 0)]] = False
    return is_kept[sentences]


def thin_out(examples: Examples, random: np.random.Generator) -> Examples:
    """Rightly empty gaps are plentiful and teach little, so at most one is kept for every two words."""
    has_word = examples.has_word
    share = 0.5 * has_word.sum() / max((~has_word).sum(), 1)
    return examples.take(examples.is_seen & (has_word | (random.random(len(examples)) < share)))


def confusion_rates(examples: Examples) -> np.ndarray:
    """For each right word, the chance of each word that learners write for it. No confusion is ruled out."""
    size = len(examples.confusion_set.words)
    counts = np.full((size, size), 0.5) + 10 * np.eye(size)
    np.add.at(counts, (examples.targets, examples.sources), 1)
    return counts / counts.sum(axis=1, keepdims=True)


def inject_errors(
    correct: Examples, rates: np.ndarray, slots: Slots, random: np.random.Generator
) -> Examples:
    """Each example goes wrong by itself, in a context that stays correct. `rates` are scaled to the set's."""
    slips = rates * (1 - np.eye(len(rates)))
    expected = slips.sum(axis=1)[correct.targets].sum()
    wanted = correct.confusion_set.error_rate * correct.has_word.sum()
    # No word may be wrong more often than right, or the source word would speak against itself.
    slips *= np.minimum(wanted / expected, 0.5 / slips.sum(axis=1, keepdims=True))
    chances = slips + np.diag(1 - slips.sum(axis=1))
    sources = correct.targets.copy()
    for word, row in enumerate(chances):
        rows = np.flatnonzero(correct.targets == word)
        sources[rows] = random.choice(len(row), len(rows), p=row)
    is_seen = np.ones(len(correct), bool)
    dropped = np.flatnonzero((sources == correct.confusion_set.empty) & correct.has_word)
    if slots.method in BY_CONTEXT:
        is_seen[dropped] = slots.have_context(
            correct.places.take(dropped), correct.text, correct.confusion_set
        )
    elif slots.method == "none":
        is_seen[dropped] = False
    return replace(correct, sources=sources, is_seen=is_seen)

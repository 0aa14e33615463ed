"""The classifier of one confusion set."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gec_cli.confusion.features import GROUPS, extract, templates
from gec_cli.confusion.keys import word_key
from gec_cli.confusion.layers import Places, Text
from gec_cli.confusion.scorer import Scorer, best_alternatives
from gec_cli.confusion.sets import ConfusionSet
from gec_cli.confusion.slots import Sites, Slots, slot_layers

LEAST_CHANCE = 0.02


class Suggestion(NamedTuple):
    """Tokens `start:end` should be `word`, which is in lower case and may be empty."""

    start: int
    end: int
    word: str
    chance: float
    set_name: str
    accepted: bool
    """Whether it is the best alternative here and passes its set's threshold."""


@dataclass(frozen=True)
class Classifier:
    confusion_set: ConfusionSet
    features: Sequence[str]
    slots: Slots
    scorer: Scorer
    threshold: float
    odds_off_slots: float = 1.0
    """Trained on slots alone, the scorer overrates a missing word at other gaps. This scales its odds."""

    @cached_property
    def layers(self) -> set[str]:
        return layers_needed(self.features, self.slots.method)

    @cached_property
    def word_keys(self) -> set[int]:
        return set(map(word_key, self.confusion_set.words))

    def chances(self, text: Text, places: Places, sources: np.ndarray) -> np.ndarray:
        return self.scorer.chances(extract(templates(self.features), text, places, sources), sources)

    def suggest(self, text: Text, wanted: np.ndarray | None = None) -> Iterator[tuple[int, Suggestion]]:
        """Suggestions with their sentence's number. A mask of `wanted` tokens stands in for the slots."""
        sites = Sites(text, self.confusion_set)
        present, gaps = (each if wanted is None else each[wanted[each]] for each in (sites.words, sites.gaps))
        slots = self.slots.among(gaps, text, self.confusion_set)
        others = gaps[:0] if wanted is None else np.setdiff1d(gaps, slots)
        indices = np.concatenate([present, slots, others])
        places, sources = sites.at(indices)
        chances = self.chances(text, places, sources)
        self._discount(chances[len(indices) - len(others) :])
        best, _ = best_alternatives(chances, sources)
        rows, words = np.nonzero(chances >= min(LEAST_CHANCE, self.threshold))
        rows, words = rows[words != sources[rows]], words[words != sources[rows]]
        sentences = text.sentence_of(indices[rows])
        starts, ends = (edge[rows] - text.starts[sentences] for edge in places)
        accepted = (words == best[rows]) & (chances[rows, words] >= self.threshold)
        name, spellings = self.confusion_set.name, self.confusion_set.words
        columns = (
            column.tolist() for column in (sentences, starts, ends, words, chances[rows, words], accepted)
        )
        for sentence, start, end, word, chance, is_accepted in zip(*columns, strict=True):
            yield sentence, Suggestion(start, end, spellings[word], chance, name, is_accepted)

    def _discount(self, chances: np.ndarray) -> None:
        chances *= [self.odds_off_slots if word else 1.0 for word in self.confusion_set.words]
        chances /= chances.sum(axis=1, keepdims=True)


def layers_needed(features: Collection[str], slot_method: str) -> set[str]:
    return {layer for group in features for layer in GROUPS[group]} | set(slot_layers(slot_method))

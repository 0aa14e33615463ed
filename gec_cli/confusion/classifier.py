"""The classifier of one confusion set."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gec_cli.confusion.features import GROUPS, extract, templates
from gec_cli.confusion.layers import Text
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

    def suggest(self, text: Text, wanted: np.ndarray | None = None) -> Iterator[tuple[int, Suggestion]]:
        """Suggestions with their sentence's number. A mask of `wanted` tokens stands in for the slots."""
        sites = Sites(text, self.confusion_set)
        if wanted is None:
            indices = np.concatenate([sites.words, self.slots.among(sites.gaps, text, self.confusion_set)])
        else:
            indices = np.concatenate([sites.words, sites.gaps])
            indices = indices[wanted[indices]]
        places, sources = sites.at(indices)
        chances = self.scorer.chances(extract(templates(self.features), text, places, sources), sources)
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


def layers_needed(features: Collection[str], slot_method: str) -> set[str]:
    return {layer for group in features for layer in GROUPS[group]} | set(slot_layers(slot_method))

"""Where a classifier looks: at the words of its set, and at the slots, gaps where one may be missing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from gec_cli.confusion.features import Template, offsets
from gec_cli.confusion.keys import ABSENT, find, word_key
from gec_cli.confusion.layers import AWC, PHRASES, POS, TOKENS, Places, Text
from gec_cli.confusion.sets import ConfusionSet

BY_CONTEXT = (TOKENS, POS, AWC)
NEIGHBOURS = (1, 1)
"""The short context that stands in where correct text has too few of the set's own."""
STARTS_NOUN_PHRASE, FOLLOWS_VERB_OR_PREPOSITION = 1, 2
_BY_PHRASE = {"np": STARTS_NOUN_PHRASE, "np-verb-prep": STARTS_NOUN_PHRASE | FOLLOWS_VERB_OR_PREPOSITION}
METHODS = (*BY_CONTEXT, *_BY_PHRASE, "all", "none")


@dataclass(frozen=True)
class Slots:
    method: str
    contexts: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint32))
    """The sorted keys of the contexts in which correct text has a word of the set."""

    def among(self, gaps: np.ndarray, text: Text, confusion_set: ConfusionSet) -> np.ndarray:
        if self.method in BY_CONTEXT:
            return gaps[self.have_context(Places(gaps, gaps), text, confusion_set)]
        if self.method in _BY_PHRASE:
            return gaps[text.layers[PHRASES][gaps] & _BY_PHRASE[self.method] > 0]
        return gaps if self.method == "all" else gaps[:0]

    def have_context(self, places: Places, text: Text, confusion_set: ConfusionSet) -> np.ndarray:
        keys = [
            context_keys(text, places, self.method, each) for each in (confusion_set.slot_context, NEIGHBOURS)
        ]
        return (find(self.contexts, np.stack(keys)) != ABSENT).any(axis=0)


def slot_layers(method: str) -> Collection[str]:
    return [method] if method in BY_CONTEXT else [PHRASES] if method in _BY_PHRASE else []


def context_keys(text: Text, places: Places, layer: str, sizes: Sequence[int]) -> np.ndarray:
    context = tuple((layer, offset) for offset in offsets(*sizes))
    return Template(context).keys(text, places)


class Sites:
    """The words of a set in a text, and the gaps not beside one. A gap has its next token's index."""

    def __init__(self, text: Text, confusion_set: ConfusionSet) -> None:
        self._empty = confusion_set.empty
        self._members = np.full(len(text.is_token), ABSENT, np.int8)
        for index, word in enumerate(confusion_set.words):
            if word:
                self._members[text.layers[TOKENS] == word_key(word)] = index
        is_member = self._members != ABSENT
        self.words = np.flatnonzero(is_member)
        is_gap = text.is_token & ~is_member & ~np.roll(is_member, 1)
        self.gaps = np.flatnonzero(is_gap & (self._empty is not None))

    def at(self, indices: np.ndarray) -> tuple[Places, np.ndarray]:
        """The places of some words and gaps, and which word of the set each holds."""
        members = self._members[indices]
        is_word = members != ABSENT
        return Places(indices, indices + is_word), np.where(is_word, members, self._empty or 0)

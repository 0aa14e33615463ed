"""Sentences laid end to end in arrays, one layer for their tokens and one for each kind of tag."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from gec_cli.confusion.keys import word_keys
from gec_cli.confusion.sets import LONGEST_NGRAM
from gec_cli.confusion.word_classes import WordClasses

TOKENS, AWC, POS, PHRASES = "tokens", "awc", "pos", "phrases"

Sentences = Sequence[Sequence[str]]
Labeller = Callable[[Sentences], np.ndarray]
"""Gives a number for each token of the sentences."""

_SENTENCES_AT_ONCE = 20_000


class Places(NamedTuple):
    """Tokens `start:end` of a text: each is one word, or a gap where the two are equal."""

    start: np.ndarray
    end: np.ndarray

    def take(self, rows: np.ndarray | slice) -> "Places":
        return Places(self.start[rows], self.end[rows])


@dataclass(frozen=True)
class Text:
    """Zeros pad every sentence, so that no n-gram reaches into the next one."""

    layers: dict[str, np.ndarray]
    starts: np.ndarray
    """The index of each sentence's first token."""
    is_token: np.ndarray

    def beside(self, places: Places, layer: str, offset: int) -> np.ndarray:
        """The layer's value `offset` tokens after each place, or before it if negative."""
        return self.layers[layer][places.start + offset if offset < 0 else places.end + offset - 1]

    def add_layer(self, name: str, values: np.ndarray) -> None:
        """One value for each token."""
        self.layers[name] = np.zeros(len(self.is_token), np.uint32)
        self.layers[name][self.is_token] = values

    def sentence_of(self, indices: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.starts, indices, "right") - 1

    def mask(self, positions: Sequence[Collection[int]]) -> np.ndarray:
        """Marks these tokens of each sentence."""
        if len(positions) != len(self.starts):
            raise ValueError("give one collection of positions for each sentence")
        sentences = np.repeat(np.arange(len(positions)), [len(each) for each in positions])
        indices = self.starts[sentences] + np.fromiter(chain.from_iterable(positions), np.int64)
        mask = np.zeros_like(self.is_token)
        mask[indices[(self.sentence_of(indices) == sentences) & (indices < len(mask))]] = True
        return mask & self.is_token


@dataclass(frozen=True)
class Annotator:
    word_classes: WordClasses | None = None
    labellers: dict[str, Labeller] = field(default_factory=dict)

    def annotate(self, sentences: Iterable[Sequence[str]]) -> Text:
        names = [TOKENS, *self.labellers, *([AWC] if self.word_classes else [])]
        parts = {name: [np.zeros(0, np.uint32)] for name in names}
        lengths: list[int] = []
        remaining = iter(sentences)
        while some := list(islice(remaining, _SENTENCES_AT_ONCE)):
            lengths += map(len, some)
            parts[TOKENS].append(word_keys(chain.from_iterable(some)))
            if self.word_classes:
                parts[AWC].append(self.word_classes.label(parts[TOKENS][-1]))
            for name, labeller in self.labellers.items():
                parts[name].append(labeller(some))
        runs = np.full(2 * len(lengths) + 1, LONGEST_NGRAM)
        runs[1::2] = lengths
        is_token = np.repeat(np.arange(len(runs)) % 2 == 1, runs)
        text = Text({}, np.cumsum(runs)[:-1:2], is_token)
        for name in names:
            text.add_layer(name, np.concatenate(parts[name]))
        return text

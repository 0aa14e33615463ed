"""word2vec's continuous bag of words, with negative sampling (Mikolov et al. 2013), a batch at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch

from gec_cli.confusion.keys import ABSENT

_BATCH = 1024
_NEGATIVES = 5
_LEARNING_RATE = 0.05
# Articles and prepositions are the context that matters here, so few of them are skipped.
_SUBSAMPLING = 0.01
# A batch's steps for one word all start from the same vector, so more than this many would overshoot.
_MOST_STEPS = 16


class Corpus(NamedTuple):
    words: np.ndarray
    """Each token's number in the vocabulary, or ABSENT if it is too rare."""
    sentences: np.ndarray
    """The number of each token's sentence."""


class Word2Vec:
    def __init__(self, counts: np.ndarray, dimensions: int, window: int, seed: int) -> None:
        self._random, self._window = np.random.default_rng(seed), window
        start = self._random.uniform(-1, 1, (len(counts), dimensions)) / dimensions
        self.vectors = torch.tensor(start, dtype=torch.float32)
        self._outputs = torch.zeros_like(self.vectors)
        self._noise = counts**0.75 / (counts**0.75).sum()
        rarity = _SUBSAMPLING * counts.sum() / counts
        self._kept_share = np.sqrt(rarity) + rarity

    def learn(self, corpus: Corpus, progress: float) -> None:
        """One pass over a part of the corpus. The rate falls as `progress` goes from 0 to 1."""
        rate = _LEARNING_RATE * (1 - progress)
        for contexts, targets in self._batches(corpus):
            is_word = contexts != ABSENT
            rows, words = is_word.nonzero()[:, 0], contexts[is_word]
            starts = torch.searchsorted(rows, torch.arange(len(contexts)))
            hidden = torch.nn.functional.embedding_bag(words, self.vectors, starts, mode="mean")
            outputs = torch.nn.functional.embedding(targets, self._outputs)
            errors = -(outputs @ hidden[:, :, None]).sigmoid()
            errors[:, 0] += 1
            errors *= rate
            back = (errors.mT @ outputs)[:, 0].index_select(0, rows)
            self.vectors.index_add_(0, words, back.mul_(_damping(words)))
            steps = errors * _damping(targets) * hidden[:, None]
            self._outputs.index_add_(0, targets.flatten(), steps.flatten(0, 1))

    def _batches(self, corpus: Corpus) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
        """Each word's neighbours; and the word itself, followed by random ones that are to score lower."""
        random, window = self._random, self._window
        is_kept = (corpus.words != ABSENT) & (
            random.random(len(corpus.words)) < self._kept_share[corpus.words]
        )
        words, sentences = (np.pad(each[is_kept], window, constant_values=ABSENT) for each in corpus)
        offsets = np.array([*range(-window, 0), *range(1, window + 1)])
        order = window + random.permutation(is_kept.sum())
        noise = random.choice(len(self._noise), (len(order), _NEGATIVES), p=self._noise)
        for start in range(0, len(order), _BATCH):
            places = order[start : start + _BATCH, None]
            # A window of random width makes the nearest words count most.
            is_near = np.abs(offsets) <= random.integers(1, window + 1, places.shape)
            is_context = is_near & (sentences[places + offsets] == sentences[places])
            contexts = np.where(is_context, words[places + offsets], ABSENT)
            targets = np.hstack([words[places], noise[start : start + _BATCH]])
            yield torch.from_numpy(contexts), torch.from_numpy(targets)


def _damping(words: torch.Tensor) -> torch.Tensor:
    return (_MOST_STEPS / words.flatten().bincount()[words, None]).clamp(max=1)

"""Automatic word classes: word2vec vectors, clustered by k-means."""

import tempfile
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO

import numpy as np
import torch
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from gec_cli.confusion.keys import ABSENT, normal_form
from gec_cli.errors import GecError
from gec_cli.text.tokens import tokenize
from gec_cli.training.confusion.progress import report
from gec_cli.training.confusion.word2vec import Corpus, Word2Vec

_WORDS_PER_REPORT = 5_000_000
_TOKENS_AT_ONCE = 100_000
_END_OF_SENTENCE = 0


@dataclass(frozen=True)
class Settings:
    classes: int
    dimensions: int
    window: int
    epochs: int
    min_count: int
    seed: int
    jobs: int


def train_word_classes(lines: Iterable[str], settings: Settings) -> dict[str, int]:
    """Each word's class, the commonest words first."""
    # Tokenised once into a file, so that memory grows with the vocabulary and not with the corpus.
    with tempfile.TemporaryFile(prefix="gec-awc-") as file, threadpool_limits(settings.jobs):
        seen = _write_tokens(lines, file)
        counts = {word: count for word, count in seen.most_common() if count >= settings.min_count}
        if len(counts) < settings.classes:
            raise GecError(
                f"fewer words than classes: {len(counts)} words occur {settings.min_count} times or more, "
                f"for {settings.classes} classes; add text, or lower --classes or --min-count"
            )
        ranks = {word: rank for rank, word in enumerate(counts)}
        renumbering = np.array([ABSENT, *(ranks.get(word, ABSENT) for word in seen)])
        frequencies = np.array(list(counts.values()))
        vectors = _word_vectors(np.memmap(file, np.uintc, "r"), renumbering, frequencies, settings)
        return dict(zip(counts, _cluster(vectors, frequencies, settings), strict=True))


def _write_tokens(lines: Iterable[str], file: IO[bytes]) -> Counter[str]:
    """Words are numbered from 1 as they first occur, which is also the order of the counts."""
    numbers: dict[str, int] = {}
    counts: Counter[str] = Counter()
    total = 0
    for line in lines:
        if words := [normal_form(token.text) for token in tokenize(line)]:
            row = [numbers.setdefault(word, len(numbers) + 1) for word in words]
            file.write(array("I", [*row, _END_OF_SENTENCE]))
            counts.update(words)
            total += len(words)
            if total % _WORDS_PER_REPORT < len(words):
                report(f"read {total:,} tokens")
    if not total:
        raise GecError("the corpus is empty")
    file.flush()
    return counts


def _word_vectors(
    tokens: np.ndarray, renumbering: np.ndarray, counts: np.ndarray, settings: Settings
) -> np.ndarray:
    """Of length 1."""
    model = Word2Vec(counts, settings.dimensions, settings.window, settings.seed)
    random = np.random.default_rng(settings.seed)
    starts = np.arange(0, len(tokens), _TOKENS_AT_ONCE)
    for epoch in range(settings.epochs):
        report(f"word2vec epoch {epoch + 1} of {settings.epochs}")
        for done, start in enumerate(random.permutation(starts)):
            part = tokens[start : start + _TOKENS_AT_ONCE]
            corpus = Corpus(renumbering[part], np.cumsum(part == _END_OF_SENTENCE))
            model.learn(corpus, (epoch + done / len(starts)) / settings.epochs)
    return torch.nn.functional.normalize(model.vectors).numpy()


def _cluster(vectors: np.ndarray, counts: np.ndarray, settings: Settings) -> list[int]:
    report(f"clustering {len(vectors):,} words into {settings.classes} classes")
    k_means = KMeans(settings.classes, n_init=1, max_iter=40, random_state=settings.seed)
    # Unweighted, nearly all classes would go to rare names, and few to the words that make up sentences.
    return k_means.fit_predict(vectors, sample_weight=np.sqrt(counts)).tolist()

"""Automatic word classes: word2vec vectors, clustered by k-means."""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from gec_cli.confusion.keys import normal_form
from gec_cli.errors import GecError
from gec_cli.text.tokens import tokenize
from gec_cli.training.confusion.progress import report

_WORDS_PER_REPORT = 5_000_000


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
    with tempfile.TemporaryDirectory(prefix="gec-awc-") as scratch, threadpool_limits(settings.jobs):
        # Tokenised once into a file, which gensim's threads read without Python in every epoch.
        tokenized = Path(scratch) / "corpus.txt"
        _write_tokens(lines, tokenized)
        return cluster(_word_vectors(tokenized, settings), settings)


def cluster(vectors: KeyedVectors, settings: Settings) -> dict[str, int]:
    report(f"clustering {len(vectors):,} words into {settings.classes} classes")
    # Unweighted, nearly all classes would go to rare names, and few to the words that make up sentences.
    weights = np.sqrt(vectors.expandos["count"])
    k_means = KMeans(settings.classes, n_init=1, max_iter=40, random_state=settings.seed)
    labels = k_means.fit_predict(vectors.get_normed_vectors(), sample_weight=weights)
    return dict(zip(vectors.index_to_key, labels.tolist(), strict=True))


def _write_tokens(lines: Iterable[str], path: Path) -> None:
    total = 0
    with path.open("w", encoding="utf-8") as file:
        for line in lines:
            if words := [normal_form(token.text) for token in tokenize(line)]:
                file.write(" ".join(words) + "\n")
                total += len(words)
                if total % _WORDS_PER_REPORT < len(words):
                    report(f"read {total:,} tokens")
    if not total:
        raise GecError("the corpus is empty")


def _word_vectors(path: Path, settings: Settings) -> KeyedVectors:
    model = Word2Vec(
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        # Articles and prepositions are the context that matters here, so few of them are skipped.
        sample=0.01,
        seed=settings.seed,
        workers=settings.jobs,
    )
    model.build_vocab(corpus_file=str(path))
    if len(model.wv) < settings.classes:
        raise GecError(
            f"fewer words than classes: {len(model.wv)} words occur {settings.min_count} times or more, "
            f"for {settings.classes} classes; add text, or lower --classes or --min-count"
        )
    model.train(
        corpus_file=str(path),
        total_words=model.corpus_total_words,
        epochs=settings.epochs,
        callbacks=[_EpochReport()],
    )
    return model.wv


class _EpochReport(CallbackAny2Vec):
    epoch = 0

    def on_epoch_begin(self, model: Word2Vec) -> None:
        self.epoch += 1
        report(f"word2vec epoch {self.epoch} of {model.epochs}")

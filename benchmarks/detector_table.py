"""Prints the tables of docs/pairwise.md from the models that `make detector-table` trains."""

import argparse
import hashlib
import json
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from random import Random

import numpy as np
import torch
from gec_cli.frontends.writing import write_atomically

from gec_cli.corpora.m2 import read_m2
from gec_cli.corpora.pairs import Pair
from gec_cli.detector.folder import ModelFolder
from gec_cli.evaluation.detection import LabelledSentence, detection_counts, labels_from_m2, read_labels
from gec_cli.evaluation.scores import SAMPLES, bootstrap, f05, f_score
from gec_cli.text.benchmark_tokens import detokenize
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.batches import Collator
from gec_cli.training.detector.start import Model, from_folder
from gec_cli.training.synthesis.pretrained import fastest_float

ROWS = {
    "base": "base",
    "+filtering": "filtering",
    "+pairwise": "pairwise",
    "+both": "both",
    "the paper's network, +both": "paper-network",
}
STUDY = [
    ("real", None),
    *((name, "real") for name in ("real-again", "rules", "back-translation", "mined", "unfiltered")),
    *((name, "unfiltered") for name in ("distance", "fluency", "similarity", "all-filters")),
]
"""Each run, and the one that it is compared with."""

# A set is a file, and the annotator to take where it has several. Each test set has its own dev set.
Corpus = tuple[str, int | None]
DEV: dict[str, Corpus] = {
    "CoNLL-2013": ("conll/test2013.m2", 0),
    "FCE": ("fce/dev.labels.tsv", None),
    "JFLEG": ("jfleg/dev.m2", None),
    "W&I": ("wi/dev.m2", 0),
}
TEST: dict[str, tuple[Corpus, str]] = {
    "CoNLL-2014, 1": (("conll/test2014.m2", 0), "CoNLL-2013"),
    "CoNLL-2014, 2": (("conll/test2014.m2", 1), "CoNLL-2013"),
    "FCE": (("fce/test.labels.tsv", None), "FCE"),
    "JFLEG": (("jfleg/test.m2", None), "JFLEG"),
}
DEV_SENTENCES = 600
THRESHOLDS = np.arange(2, 98, 2) / 100
BATCH = 32


@cache
def read_set(data: Path, corpus: Corpus) -> list[LabelledSentence]:
    """With no annotator named, a token is wrong if any annotator changed it."""
    path, annotator = data / corpus[0], corpus[1]
    if path.suffix == ".tsv":
        sentences = read_labels(path)
    elif annotator is not None:
        sentences = labels_from_m2(path, annotator)
    else:
        sentences = [
            LabelledSentence(each.tokens, set().union(*map(each.wrong_tokens, each.annotators)))
            for each in read_m2(path)
        ]
    return (
        Random(0).sample(sentences, min(DEV_SENTENCES, len(sentences)))
        if corpus in DEV.values()
        else sentences
    )


@torch.inference_mode()
def error_chances(model: Model, sentences: list[list[str]]) -> list[list[float]]:
    """The model reads typed text; a benchmark token gets the highest chance of the words that it overlaps."""
    collate = Collator(model.subwords, model.vocabulary)
    # As in the paper, words past the network's last position count as correct.
    most_words = model.manifest.encoder["max_position_embeddings"] - 2
    typed = [(_first_words(text, most_words), spans) for text, spans in map(detokenize, sentences)]
    pairs = [Pair(text, text) for text, _ in typed]
    order = sorted(range(len(pairs)), key=lambda index: collate.length(pairs[index]))
    chances: list[list[float]] = [[] for _ in sentences]
    for first in range(0, len(order), BATCH):
        chosen = order[first : first + BATCH]
        batch = collate([(pairs[index],) for index in chosen])
        with torch.autocast("cpu", enabled=fastest_float(torch.device("cpu")) == torch.bfloat16):
            states = model.network(batch.ids, batch.positions, batch.mask)
        rows = iter(model.network.tag(states).error.sigmoid().tolist())
        for index in chosen:
            text, spans = typed[index]
            words = [(token, next(rows)) for token in tokenize(text)]
            next(rows)  # The end of the sentence has a row too.
            chances[index] = [
                max((chance for word, chance in words if word.start < end and start < word.end), default=0.0)
                for start, end in spans
            ]
    return chances


def _first_words(text: str, count: int) -> str:
    return text[: tokenize(text)[:count][-1].end]


class Run:
    """A trained model. Its probabilities are kept beside it, since they take most of the time."""

    def __init__(self, path: Path, data: Path) -> None:
        self.folder, self.data = ModelFolder(path), data

    @cached_property
    def model(self) -> Model:
        model = from_folder(self.folder)
        model.network.eval()
        return model

    def chances(self, corpus: Corpus) -> list[list[float]]:
        sentences = [sentence.tokens for sentence in read_set(self.data, corpus)]
        key = hashlib.sha256(repr((self.folder.manifest.checksums, sentences)).encode()).hexdigest()
        kept = self.folder.path.parent / "probabilities" / f"{key}.json"
        if not kept.exists():
            kept.parent.mkdir(exist_ok=True)
            write_atomically(kept, json.dumps(error_chances(self.model, sentences)).encode())
        return json.loads(kept.read_text())

    def counts(self, corpus: Corpus, dev: Corpus) -> np.ndarray:
        """At the threshold that is best on `dev`."""
        scores = [f05(counts.sum(axis=0)) for counts in self._counts(dev, THRESHOLDS)]
        return next(self._counts(corpus, THRESHOLDS[[np.argmax(scores)]]))

    def _counts(self, corpus: Corpus, thresholds: np.ndarray) -> Iterator[np.ndarray]:
        wrong, chances = [sentence.wrong for sentence in read_set(self.data, corpus)], self.chances(corpus)
        for threshold in thresholds.tolist():
            flagged = [{index for index, chance in enumerate(row) if chance >= threshold} for row in chances]
            yield detection_counts(wrong, flagged)


def score(counts: np.ndarray) -> str:
    result = f_score(counts)
    assert result.interval
    return f"{100 * result.f05:.1f} ({100 * result.interval[0]:.1f} to {100 * result.interval[1]:.1f})"


def precision_and_recall(counts: np.ndarray) -> str:
    result = f_score(counts, samples=0)
    return f"{100 * result.precision:.1f} / {100 * result.recall:.1f}"


def gain(new: np.ndarray, old: np.ndarray) -> str:
    """The change in mean F0.5 over (sentences, sets, 3) counts, with both runs resampled alike."""

    def difference(totals: np.ndarray) -> np.ndarray:
        return 100 * (f05(totals[..., 0, :, :]) - f05(totals[..., 1, :, :])).mean(axis=-1)

    both = np.stack([new, old], axis=1)
    low, high = bootstrap(both, difference, SAMPLES, 0)
    return f"{difference(both.sum(axis=0)):+.1f} ({low:+.1f} to {high:+.1f})"


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def ablation(runs: Path, data: Path) -> Iterator[str]:
    counts = {}
    for row, name in ROWS.items():
        run = Run(runs / name, data)
        counts[row] = [run.counts(corpus, DEV[dev]) for corpus, dev in TEST.values()]
    for title, show in (("F0.5", score), ("precision / recall", precision_and_recall)):
        yield table([title, *TEST], [[row, *map(show, counts[row])] for row in ROWS])
    gains = [
        [
            row,
            *(gain(new[:, None], old[:, None]) for new, old in zip(counts[row], counts["base"], strict=True)),
        ]
        for row in ("+filtering", "+pairwise", "+both")
    ]
    yield table(["gain over base", *TEST], gains)


def study(runs: Path, data: Path) -> str:
    counts, rows = {}, []
    for name, control in STUDY:
        run = Run(runs / f"study-{name}", data)
        counts[name] = np.stack([run.counts(corpus, corpus) for corpus in DEV.values()], axis=1)
        scores = 100 * f05(counts[name].sum(axis=0))
        change = [control, gain(counts[name], counts[control])] if control else ["", ""]
        rows.append([name, *(f"{value:.1f}" for value in (*scores, scores.mean())), *change])
    return table(["data", *DEV, "mean", "against", "gain in the mean"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="The folder of corpora.")
    parser.add_argument("--runs", type=Path, required=True, help="The folder of trained models.")
    arguments = parser.parse_args()
    print(*ablation(arguments.runs, arguments.data), study(arguments.runs, arguments.data), sep="\n")


if __name__ == "__main__":
    main()

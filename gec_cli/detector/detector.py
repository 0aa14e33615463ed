"""Tokens in; out, each one's chance of being wrong and what the edit heads would do about it."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from gec_cli.detector.folder import TOKENIZER, ModelFolder
from gec_cli.detector.outputs import Outputs
from gec_cli.detector.subwords import Subwords
from gec_cli.detector.windows import Window, batches, stacked, windows
from gec_cli.errors import needing_extra
from gec_cli.text.tokens import Token

Backend = Callable[[np.ndarray, np.ndarray, float], Outputs]

_NEGLIGIBLE = 1e-4


class Suspect(NamedTuple):
    """The heads' probabilities at a position where the gate is open."""

    missing: float
    operations: dict[str, float]
    replacements: dict[str, float]
    insertions: dict[str, float]


@dataclass
class Prediction:
    error: list[float]
    """For each token, then for the end of the sentence."""
    suspects: dict[int, Suspect] = field(default_factory=dict)


class Detector:
    def __init__(self, folder: ModelFolder, device: str = "cpu", jobs: int | None = None) -> None:
        self.gate = folder.manifest.thresholds["gate"]
        self.operations = folder.manifest.operations
        self.vocabulary = folder.vocabulary
        on_onnx = folder.is_exported and device == "cpu"
        # PyTorch spreads each batch over the cores by itself.
        self.pool = ThreadPoolExecutor((jobs or _cores()) if on_onnx else 1)
        tokenizer = self.pool.submit(Tokenizer.from_file, str(folder.path / TOKENIZER))
        self.backend = _onnx(folder) if on_onnx else _torch(folder, device)
        self.subwords = Subwords(tokenizer.result(), folder.manifest)

    def predict(self, sentences: list[list[Token]]) -> list[Prediction]:
        predictions = [Prediction([0.0] * (len(tokens) + 1)) for tokens in sentences]
        pieces = [w for n, tokens in enumerate(sentences) for w in windows(n, self.subwords.encode(tokens))]
        work = list(batches(pieces))
        for batch, outputs in zip(work, self.pool.map(self._run, work), strict=True):
            places = [
                (predictions[w.sentence], w.first_token + n) for w in batch for n in range(len(w.positions))
            ]
            for (prediction, index), error in zip(places, outputs.error.tolist(), strict=True):
                prediction.error[index] = error
            for rank, row in enumerate(outputs.gated.tolist()):
                prediction, index = places[row]
                prediction.suspects[index] = self._suspect(outputs, row, rank)
        return predictions

    def _run(self, batch: list[Window]) -> Outputs:
        return self.backend(*stacked(batch), self.gate)

    def _suspect(self, outputs: Outputs, row: int, rank: int) -> Suspect:
        def named(words: np.ndarray, chances: np.ndarray) -> dict[str, float]:
            pairs = zip(words[rank].tolist(), chances[rank].tolist(), strict=True)
            return {self.vocabulary[word]: chance for word, chance in pairs if chance > _NEGLIGIBLE}

        operations = zip(self.operations, outputs.operation[row].tolist(), strict=True)
        return Suspect(
            float(outputs.missing[row]),
            {name: chance for name, chance in operations if chance > _NEGLIGIBLE},
            named(outputs.replacement_words, outputs.replacement_chances),
            named(outputs.insertion_words, outputs.insertion_chances),
        )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _onnx(folder: ModelFolder) -> Backend:
    from gec_cli.detector.onnx_backend import OnnxBackend

    return OnnxBackend(folder)


def _torch(folder: ModelFolder, device: str) -> Backend:
    with needing_extra("train", "--device cuda" if folder.is_exported else "a model that is not exported"):
        from gec_cli.detector.torch_backend import TorchBackend

    return TorchBackend(folder, device)

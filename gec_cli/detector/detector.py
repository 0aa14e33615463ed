"""Tokens in; out, each one's chance of being wrong and what the edit heads would do about it."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import accumulate, islice, pairwise
from threading import Lock
from typing import NamedTuple

import numpy as np

from gec_cli.cores import available_cores
from gec_cli.detector.folder import ModelFolder
from gec_cli.detector.outputs import Outputs
from gec_cli.detector.subwords import Subwords
from gec_cli.detector.windows import Window, batches, stacked, windows
from gec_cli.errors import needing_extra
from gec_cli.text.tokens import Token

Backend = Callable[[np.ndarray, np.ndarray, float, Sequence[float]], Outputs]

_UNLIKELY = 0.005
# The speller weighs even faint replacements against each other.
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
    screened: list[float] = field(default_factory=list, compare=False)
    """The screen's `error`, if it read the sentence first."""
    tags: list[str] = field(default_factory=list, compare=False)
    """Each token's Penn tag as it is used here. Empty if neither the model nor its screen has such a head."""


class Detector:
    def __init__(self, folder: ModelFolder, device: str = "cpu", pool: Executor | None = None) -> None:
        """Two detectors that work in turn share a `pool`, so that there is still one thread a core."""
        self.gate = folder.manifest.thresholds["gate"]
        self.width = folder.manifest.encoder["hidden_size"]
        self.operations = folder.manifest.operations
        self.tags = np.array(folder.manifest.encoder.get("tags", ()), object)
        self.vocabulary = folder.vocabulary
        self.known_words = frozenset(self.vocabulary)
        # Threads that start together would each load a tokenizer of their own.
        self._loading = Lock()
        on_onnx = folder.is_exported and device == "cpu"
        # PyTorch spreads each batch over the cores by itself.
        self.pool = (pool or thread_pool()) if on_onnx else thread_pool(1)
        open_backend = _onnx() if on_onnx else partial(_torch(folder), device=device)
        self.folder, self._opening = folder, self.pool.submit(open_backend, folder)
        if not on_onnx:
            # A missing device is best reported before any text is read.
            self._opening.result()

    @cached_property
    def backend(self) -> Backend:
        """Waited for only when a sentence needs it."""
        return self._opening.result()

    @cached_property
    def _subwords(self) -> Subwords:
        return Subwords.of(self.folder)

    def predict(
        self, sentences: list[list[Token]], with_suspects: bool = True, screened: Sequence[list[float]] = ()
    ) -> list[Prediction]:
        """With the screen's `error` for each sentence, the words that are plainly right may rest."""
        if not sentences:
            return []
        gate = self.gate if with_suspects else math.inf
        predictions = [Prediction([0.0] * (len(tokens) + 1)) for tokens in sentences]
        with self._loading:
            encode = self._subwords.encode
        pieces = [window for n, tokens in enumerate(sentences) for window in windows(n, encode(tokens))]
        work = list(batches(pieces, self.width))

        def read(batch: list[Window]) -> Outputs:
            chances = [
                chance
                for n, first, _, positions in (batch if screened else ())
                for chance in screened[n][first : first + len(positions)]
            ]
            return backend(*stacked(batch), gate, chances)

        backend = self.backend
        results = self.pool.map(read, work)
        for batch, outputs in zip(work, results, strict=True):
            errors = outputs.error.tolist()
            tags = self.tags[outputs.tags].tolist() if outputs.tags is not None else []
            starts = [0, *accumulate(len(window.positions) for window in batch)]
            for window, (start, end) in zip(batch, pairwise(starts), strict=True):
                first, prediction = window.first_token, predictions[window.sentence]
                prediction.error[first : first + end - start] = errors[start:end]
                if tags:
                    # The end of the sentence has a row, but no tag.
                    count = len(prediction.error) - 1
                    prediction.tags = prediction.tags or [""] * count
                    prediction.tags[first : first + end - start] = tags[start:end][: count - first]
            for row, suspect in zip(outputs.gated.tolist(), self._suspects(outputs), strict=True):
                n = bisect_right(starts, row) - 1
                predictions[batch[n].sentence].suspects[batch[n].first_token + row - starts[n]] = suspect
        return predictions

    def _suspects(self, outputs: Outputs) -> Iterator[Suspect]:
        operations = outputs.operation[outputs.gated]
        everyone = np.broadcast_to(np.arange(operations.shape[1]), operations.shape)
        missing = outputs.missing[outputs.gated]
        insertions = outputs.insertion_chances * (missing[:, None] > _UNLIKELY)
        return map(
            Suspect,
            missing.tolist(),
            _named(self.operations, everyone, operations, _UNLIKELY),
            _named(self.vocabulary, outputs.replacement_words, outputs.replacement_chances, _NEGLIGIBLE),
            _named(self.vocabulary, outputs.insertion_words, insertions, _UNLIKELY),
        )


def _named(
    names: list[str], ids: np.ndarray, chances: np.ndarray, least: float
) -> Iterator[dict[str, float]]:
    """For each row, the chances above `least`, by name."""
    kept = chances > least
    entries = zip(map(names.__getitem__, ids[kept].tolist()), chances[kept].tolist(), strict=True)
    return (dict(islice(entries, count)) for count in kept.sum(axis=1).tolist())


def thread_pool(jobs: int | None = None) -> Executor:
    return ThreadPoolExecutor(jobs or available_cores())


def _onnx() -> Callable[..., Backend]:
    from gec_cli.detector.onnx_backend import OnnxBackend

    return OnnxBackend


def _torch(folder: ModelFolder) -> Callable[..., Backend]:
    with needing_extra("train", "--device cuda" if folder.is_exported else "a model that is not exported"):
        from gec_cli.detector.torch_backend import TorchBackend

    return TorchBackend

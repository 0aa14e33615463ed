"""Groups of sentences as tensors."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import batched, chain
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from gec_cli.cores import available_cores
from gec_cli.corpora.pairs import Pair
from gec_cli.detector.operations import OPERATION_IDS, OPERATIONS
from gec_cli.detector.subwords import Subwords
from gec_cli.text.alignment import align
from gec_cli.text.tokens import Token, tokenize
from gec_cli.training.detector.labels import label
from gec_cli.training.detector.sampling import Group

NO_WORD = NO_TAG = -1

_MOST_WORKERS = 12
_MEASURED_AT_ONCE = 5000


class Batch(NamedTuple):
    ids: Tensor
    positions: Tensor
    mask: Tensor
    teacher_ids: Tensor
    """The same three in the teacher's subwords, if there is one."""
    teacher_positions: Tensor
    teacher_mask: Tensor
    error: Tensor
    """From here on, one row for each word of each sentence."""
    operations: Tensor
    """True for every operation that is right."""
    replacement: Tensor
    insertion: Tensor
    tags: Tensor
    labelled: Tensor
    """Whether the corpus says anything of this word's errors."""
    proofread: Tensor
    taught: Tensor
    twins: Tensor
    """Rows of aligned words in two sentences of one cluster."""

    @classmethod
    def of(cls, arrays: Iterable[np.ndarray]) -> "Batch":
        return cls(*map(torch.tensor, arrays))

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in self))


def aligned_words(first: list[str], second: list[str]) -> list[tuple[int, int]]:
    """Positions of the words that answer each other one to one."""
    return [
        (link.start, link.target_start)
        for link in align(first, second)
        if link.end - link.start == link.target_end - link.target_start == 1
    ]


def ahead(work: Callable[[Any], Any], items: Sequence[Any], device: torch.device) -> Iterator[Any]:
    """Beside a GPU the cores are free, so processes do the work before it is asked for."""
    if device.type != "cuda" or not hasattr(os, "fork"):
        return map(work, items)
    dataset: Any = items
    workers = min(available_cores(), _MOST_WORKERS)
    return iter(
        DataLoader(dataset, None, collate_fn=work, num_workers=workers, multiprocessing_context="fork")
    )


class Collator:
    def __init__(
        self,
        subwords: Subwords,
        vocabulary: list[str],
        tags: Sequence[str] = (),
        teacher: Subwords | None = None,
    ) -> None:
        self.subwords, self.teacher = subwords, teacher
        self.word_ids = {word: index for index, word in enumerate(vocabulary)}
        self.tag_ids = {tag: index for index, tag in enumerate(tags)}
        self.lengths: dict[str, int] = {}

    def length(self, pair: Pair) -> int:
        return self.lengths.get(pair.source) or self._lengths([pair.source])[0]

    def measure(self, pairs: Iterable[Pair], device: torch.device) -> None:
        """Finds many lengths at once, and keeps them."""
        chunks = list(batched((pair.source for pair in pairs), _MEASURED_AT_ONCE))
        lengths = chain.from_iterable(ahead(self._lengths, chunks, device))
        self.lengths.update(zip(chain.from_iterable(chunks), lengths, strict=True))

    def _lengths(self, sentences: Iterable[str]) -> list[int]:
        return [len(self.subwords.encode(tokenize(sentence)).ids) for sentence in sentences]

    def __call__(self, groups: list[Group]) -> Batch:
        return Batch.of(self.arrays(groups))

    def arrays(self, groups: list[Group]) -> tuple[np.ndarray, ...]:
        """A batch in the form that passes between processes fastest."""
        sentences, twins, rows = [], [], 0
        for group in groups:
            members = [tokenize(pair.source) for pair in group]
            if len(group) == 2:
                first, second = ([token.text for token in tokens] for tokens in members)
                twins += [(rows + i, rows + len(first) + 1 + j) for i, j in aligned_words(first, second)]
            sentences += members
            rows += sum(len(tokens) + 1 for tokens in members)
        pairs = [pair for group in groups for pair in group]
        labels = [entry for pair in pairs for entry in label(pair)]
        operations = np.zeros((rows, len(OPERATIONS)), bool)
        right = [(row, OPERATION_IDS[name]) for row, entry in enumerate(labels) for name in entry.operations]
        operations[tuple(np.array(right).T)] = True
        flags = np.array([(not pair.tags, pair.proofread, pair.taught) for pair in pairs])
        inputs = _inputs(self.subwords, sentences)
        return (
            *inputs,
            *(_inputs(self.teacher, sentences) if self.teacher else inputs),
            np.array([entry.error for entry in labels]),
            operations,
            np.array([self._word_id(entry.replacement) for entry in labels]),
            np.array([self._word_id(entry.missing) for entry in labels]),
            np.array(list(chain.from_iterable(map(self._tags, pairs, sentences)))),
            *flags.repeat([len(tokens) + 1 for tokens in sentences], axis=0).T,
            np.array(twins, np.int64).reshape(-1, 2),
        )

    def _word_id(self, word: str | None) -> int:
        return NO_WORD if word is None else self.word_ids.get(word, 0)

    def _tags(self, pair: Pair, tokens: list[Token]) -> list[int]:
        by_start = {tag.start: self.tag_ids.get(tag.type, NO_TAG) for tag in pair.tags}
        return [*(by_start.get(token.start, NO_TAG) for token in tokens), NO_TAG]


def _inputs(subwords: Subwords, sentences: list[list[Token]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The padded ids, the words' positions in the flattened rows, and the mask."""
    encodings = [subwords.encode(tokens) for tokens in sentences]
    lengths = np.array([len(encoding.ids) for encoding in encodings])
    width, padding = int(lengths.max()), subwords.special_ids["padding"]
    return (
        np.array([ids + [padding] * (width - len(ids)) for ids, _ in encodings]),
        np.array([n * width + at for n, (_, firsts) in enumerate(encodings) for at in firsts]),
        np.arange(width) < lengths[:, None],
    )

"""Groups of sentences as tensors."""

from typing import NamedTuple

import torch
from torch import Tensor

from gec_cli.corpora.pairs import Pair
from gec_cli.detector.operations import OPERATION_IDS, OPERATIONS
from gec_cli.detector.subwords import Subwords
from gec_cli.text.alignment import align
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.labels import label
from gec_cli.training.detector.sampling import Group

NO_WORD = -1


class Batch(NamedTuple):
    ids: Tensor
    mask: Tensor
    positions: Tensor
    """From here on, one row for each word of each sentence."""
    error: Tensor
    operations: Tensor
    """True for every operation that is right."""
    replacement: Tensor
    insertion: Tensor
    twins: Tensor
    """Rows of aligned words in two sentences of one cluster."""

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))


def aligned_words(first: list[str], second: list[str]) -> list[tuple[int, int]]:
    """Positions of the words that answer each other one to one."""
    return [
        (link.start, link.target_start)
        for link in align(first, second)
        if link.end - link.start == link.target_end - link.target_start == 1
    ]


class Collator:
    def __init__(self, subwords: Subwords, vocabulary: list[str]) -> None:
        self.subwords = subwords
        self.word_ids = {word: index for index, word in enumerate(vocabulary)}

    def length(self, pair: Pair) -> int:
        return len(self.subwords.encode(tokenize(pair.source)).ids)

    def __call__(self, groups: list[Group]) -> Batch:
        encodings, twins, rows = [], [], 0
        for group in groups:
            sentences = [tokenize(pair.source) for pair in group]
            encodings += [self.subwords.encode(tokens) for tokens in sentences]
            if len(group) == 2:
                first, second = ([token.text for token in tokens] for tokens in sentences)
                twins += [(rows + i, rows + len(first) + 1 + j) for i, j in aligned_words(first, second)]
            rows += sum(len(tokens) + 1 for tokens in sentences)
        labels = [entry for group in groups for pair in group for entry in label(pair)]
        lengths = torch.tensor([len(encoding.ids) for encoding in encodings])
        width, padding = int(lengths.max()), self.subwords.special_ids["padding"]
        operations = torch.zeros(rows, len(OPERATIONS), dtype=torch.bool)
        right = [(row, OPERATION_IDS[name]) for row, entry in enumerate(labels) for name in entry.operations]
        operations[tuple(torch.tensor(right).T)] = True
        return Batch(
            ids=torch.tensor([ids + [padding] * (width - len(ids)) for ids, _ in encodings]),
            mask=torch.arange(width) < lengths[:, None],
            positions=torch.tensor(
                [n * width + at for n, (_, firsts) in enumerate(encodings) for at in firsts]
            ),
            error=torch.tensor([entry.error for entry in labels]),
            operations=operations,
            replacement=torch.tensor([self._word_id(entry.replacement) for entry in labels]),
            insertion=torch.tensor([self._word_id(entry.missing) for entry in labels]),
            twins=torch.tensor(twins, dtype=torch.long).reshape(-1, 2),
        )

    def _word_id(self, word: str | None) -> int:
        return NO_WORD if word is None else self.word_ids.get(word, 0)

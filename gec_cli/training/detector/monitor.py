"""Quick dev scores during training, from one pass of the heads and nothing after them."""

import torch
from torch import Tensor

from gec_cli.detector.network import Network
from gec_cli.detector.operations import OPERATION_IDS
from gec_cli.training.detector.batches import NO_WORD, Batch


@torch.no_grad()
def dev_scores(network: Network, batches: list[Batch]) -> str:
    detections, edits, errors, gold_edits = [], [], 0, 0
    for batch in batches:
        states = network(batch.ids, batch.positions, batch.mask)
        tags = network.tag(states)
        detections.append((tags.error.sigmoid(), batch.error))
        chance, operation = tags.operation.softmax(dim=1)[:, 1:].max(dim=1)
        right = batch.operations.gather(1, operation[:, None] + 1)[:, 0]
        word_chance, word = network.replacement(states).float().softmax(dim=1).max(dim=1)
        needs_word = operation + 1 == OPERATION_IDS["replace"]
        right &= ~needs_word | ((word == batch.replacement) & (word > 0))
        edits.append((torch.where(needs_word, chance * word_chance, chance), right))
        word_chance, word = network.insertion(states).float().softmax(dim=1).max(dim=1)
        edits.append((tags.missing.sigmoid() * word_chance, (word == batch.insertion) & (word > 0)))
        errors += int(batch.error.sum())
        gold_edits += int(batch.operations[:, 1:].any(dim=1).sum() + (batch.insertion != NO_WORD).sum())
    detection, correction = _best_score(detections, errors), _best_score(edits, gold_edits)
    return f"detection F0.5 {detection:.1f}, edit F0.5 {correction:.1f}"


def _best_score(guesses: list[tuple[Tensor, Tensor]], gold: int) -> float:
    """F0.5 at the best threshold."""
    chances, right = (torch.cat(column).cpu() for column in zip(*guesses, strict=True))
    hits = right[chances.argsort(descending=True)].cumsum(0)
    return float((125 * hits / (torch.arange(1, len(hits) + 1) + 0.25 * gold)).max())

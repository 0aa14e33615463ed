"""The training objective: Wang and Tan's two detection losses, and those of the edits and the tags."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from gec_cli.detector.network import Network, Tags
from gec_cli.training.detector.batches import NO_TAG, NO_WORD, Batch

_SURELY_WRONG = 0.93
# Every word has a tag and few have an error, so at full weight the tags would crowd the errors out.
_TAG_WEIGHT = 0.5


def pair_weight(progress: float) -> float:
    """Weight of the pair loss: 0.8 for the first third of the run, 0.2 for the last."""
    return float(np.interp(progress, [1 / 3, 2 / 3], [0.8, 0.2]))


def total_loss(network: Network, states: Tensor, batch: Batch, pair_share: float) -> Tensor:
    """Summed over words, so that a short last batch weighs less than a full one."""
    tags = network.tag(states)
    is_overlooked = ~batch.proofread & ~batch.error & (tags.error.sigmoid() > _SURELY_WRONG)
    counted = batch.labelled & ~is_overlooked
    binary = binary_cross_entropy_with_logits(
        tags.error, batch.error.float(), counted.float(), reduction="sum"
    )
    detection = (1 - pair_share) * binary + pair_share * _pair_loss(network, states, batch, counted)
    loss = detection + _edit_loss(network, states, tags, batch, counted)
    if network.part_of_speech:
        logits = network.part_of_speech(states).float()
        loss += _TAG_WEIGHT * cross_entropy(logits, batch.tags, ignore_index=NO_TAG, reduction="sum")
    return loss


def _pair_loss(network: Network, states: Tensor, batch: Batch, counted: Tensor) -> Tensor:
    """Four classes for two aligned words: both right, only one or the other wrong, both wrong."""
    first, second = batch.twins.T
    logits = network.pair(torch.cat([states[first], states[second]], dim=1))
    classes = 2 * batch.error[first].long() + batch.error[second]
    return (cross_entropy(logits.float(), classes, reduction="none") * counted[first] * counted[second]).sum()


def _edit_loss(network: Network, states: Tensor, tags: Tags, batch: Batch, counted: Tensor) -> Tensor:
    # Where the corpus has no correction every operation is right, which costs nothing.
    right = batch.operations | ~(batch.operations.any(dim=1) & counted)[:, None]
    loss = -tags.operation.log_softmax(dim=1).masked_fill(~right, -torch.inf).logsumexp(dim=1).sum()
    loss += binary_cross_entropy_with_logits(
        tags.missing, (batch.insertion != NO_WORD).float(), counted.float(), reduction="sum"
    )
    for head, words in ((network.replacement, batch.replacement), (network.insertion, batch.insertion)):
        (wanted,) = (words != NO_WORD).nonzero().T
        loss += cross_entropy(head(states[wanted]).float(), words[wanted], reduction="sum")
    return loss

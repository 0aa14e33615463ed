"""The training objective: Wang and Tan's two detection losses, and the likelihood of the right edits."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from gec_cli.detector.network import Network, Tags
from gec_cli.training.detector.batches import NO_WORD, Batch


def pair_weight(progress: float) -> float:
    """Weight of the pair loss: 0.8 for the first third of the run, 0.2 for the last."""
    return float(np.interp(progress, [1 / 3, 2 / 3], [0.8, 0.2]))


def total_loss(network: Network, states: Tensor, batch: Batch, pair_share: float) -> Tensor:
    """Summed over words, so that a short last batch weighs less than a full one."""
    tags = network.tag(states)
    binary = binary_cross_entropy_with_logits(tags.error, batch.error.float(), reduction="sum")
    detection = (1 - pair_share) * binary + pair_share * _pair_loss(network, states, batch)
    return detection + _edit_loss(network, states, tags, batch)


def _pair_loss(network: Network, states: Tensor, batch: Batch) -> Tensor:
    """Four classes for two aligned words: both right, only one or the other wrong, both wrong."""
    first, second = batch.twins.T
    logits = network.pair(torch.cat([states[first], states[second]], dim=1))
    return cross_entropy(logits.float(), 2 * batch.error[first].long() + batch.error[second], reduction="sum")


def _edit_loss(network: Network, states: Tensor, tags: Tags, batch: Batch) -> Tensor:
    known = batch.operations.any(dim=1)
    log_probabilities = tags.operation[known].log_softmax(dim=1)
    loss = -log_probabilities.masked_fill(~batch.operations[known], -torch.inf).logsumexp(dim=1).sum()
    loss += binary_cross_entropy_with_logits(
        tags.missing, (batch.insertion != NO_WORD).float(), reduction="sum"
    )
    for head, words in ((network.replacement, batch.replacement), (network.insertion, batch.insertion)):
        wanted = words != NO_WORD
        loss += cross_entropy(head(states[wanted]).float(), words[wanted], reduction="sum")
    return loss

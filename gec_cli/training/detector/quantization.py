"""Weights as integers. `detector/weights.py` undoes it."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor, nn

from gec_cli.detector.network import Network
from gec_cli.detector.subwords import Subwords
from gec_cli.detector.windows import WINDOW
from gec_cli.text.tokens import tokenize

# Seven bits: with eight, the sum of two products saturates on processors without VNNI.
_WEIGHT_LIMIT = 63
# Vocabularies list common pieces first. The rest get fewer levels, which compress better.
_COMMON_PIECES = 12_000
_RARE_LIMIT = 11

# Of the mean channel energy, added to each channel's so that a small sample is not trusted too far.
_DAMPING = 0.03
_BLOCK = 128


@torch.no_grad()
def sample_inputs(network: Network, subwords: Subwords, sentences: Iterable[str]) -> dict[str, Tensor]:
    """What each linear layer is given on some sample text, a row for each token."""
    inputs = defaultdict(list)
    names = {module: name for name, module in network.named_modules() if isinstance(module, nn.Linear)}

    def record(module: nn.Linear, arguments: tuple[Tensor, ...]) -> None:
        inputs[names[module]].append(arguments[0].flatten(0, -2))

    hooks = [module.register_forward_pre_hook(record) for module in names]
    for sentence in sentences:
        ids, firsts = subwords.encode(tokenize(sentence))
        if len(ids) > WINDOW:
            continue
        states = network(*(torch.tensor(row).to(network.encoder.device) for row in ([ids], firsts)))
        network.replacement(states)
        network.insertion(states)
    for hook in hooks:
        hook.remove()
    return {name: torch.cat(inputs.pop(name)) for name in list(inputs)}


def quantize_linear(weight: np.ndarray, inputs: Tensor) -> dict[str, np.ndarray]:
    """By name suffix. A few input channels are huge, so part of their size is moved into the weights."""
    peaks = inputs.abs().amax(dim=0)
    # A channel that was quiet in the sample may not be in use, so none is scaled up.
    smoothing = peaks.clamp(min=max(float(peaks.median()), 1e-6)) ** -0.5
    smoothed = (torch.from_numpy(weight) / smoothing).T
    scale = smoothed.abs().amax(dim=0).clamp(min=1e-12) / _WEIGHT_LIMIT
    integers = _round_with_feedback((smoothed / scale).contiguous(), inputs * smoothing)
    return {"": integers.to(torch.int8).numpy(), ".scale": scale.numpy(), ".smoothing": smoothing.numpy()}


def _round_with_feedback(weight: Tensor, inputs: Tensor) -> Tensor:
    """Rounds an input channel at a time, and lets the later ones make up for its error (GPTQ)."""
    energy = inputs.T @ inputs
    energy.diagonal().add_(_DAMPING * max(len(energy) / len(inputs), 1) * energy.diagonal().mean() + 1e-9)
    feedback = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(energy)), upper=True)
    for start in range(0, len(weight), _BLOCK):
        end = min(start + _BLOCK, len(weight))
        errors = torch.empty_like(weight[start:end])
        for row in range(start, end):
            wanted = weight[row] - feedback[start:row, row] @ errors[: row - start]
            weight[row] = wanted.round().clamp(-_WEIGHT_LIMIT, _WEIGHT_LIMIT)
            errors[row - start] = (wanted - weight[row]) / feedback[row, row]
        weight[end:] -= feedback[start:end, end:].T @ errors
    return weight


def quantize_embeddings(table: np.ndarray) -> dict[str, np.ndarray]:
    limits = np.where(np.arange(len(table)) < _COMMON_PIECES, _WEIGHT_LIMIT, _RARE_LIMIT).astype(np.float32)
    scale = np.abs(table).max(axis=1, keepdims=True).clip(1e-12) / limits[:, None]
    return {"": np.rint(table / scale).astype(np.int8), ".scale": scale}

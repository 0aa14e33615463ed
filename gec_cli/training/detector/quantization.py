"""Weights as integers. `detector/weights.py` undoes it."""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor, nn

from gec_cli.detector.network import Network
from gec_cli.detector.subwords import Encoding

# Seven bits: with eight, the sum of two products saturates on processors without VNNI.
_WEIGHT_LIMIT = 63
_EMBEDDING_LIMIT = 63


@torch.no_grad()
def input_peaks(network: Network, sentences: Iterable[Encoding]) -> dict[str, np.ndarray]:
    """The largest value that each input channel of each linear layer takes on some sample text."""
    peaks: dict[str, np.ndarray] = {}
    names = {module: name for name, module in network.named_modules() if isinstance(module, nn.Linear)}

    def record(module: nn.Linear, inputs: tuple[Tensor, ...]) -> None:
        peak = inputs[0].abs().flatten(0, -2).amax(dim=0).numpy()
        peaks[names[module]] = np.maximum(peak, peaks.get(names[module], 0))

    hooks = [module.register_forward_pre_hook(record) for module in names]
    for ids, firsts in sentences:
        states = network(torch.tensor([ids]), torch.tensor(firsts))
        network.replacement(states)
        network.insertion(states)
    for hook in hooks:
        hook.remove()
    return peaks


def quantize_linear(weight: np.ndarray, peaks: np.ndarray) -> dict[str, np.ndarray]:
    """By name suffix. A few input channels are huge, so half of their size is moved into the weights."""
    # A channel that was quiet in the sample may not be in use, so none is scaled up.
    smoothing = np.maximum(peaks, np.median(peaks)).clip(1e-6) ** -0.5
    smoothed = (weight / smoothing).T
    scale = np.abs(smoothed).max(axis=0).clip(1e-12) / _WEIGHT_LIMIT
    return {"": np.rint(smoothed / scale).astype(np.int8), ".scale": scale, ".smoothing": smoothing}


def quantize_embeddings(table: np.ndarray) -> dict[str, np.ndarray]:
    scale = np.abs(table).max(axis=1, keepdims=True).clip(1e-12) / _EMBEDDING_LIMIT
    return {"": np.rint(table / scale).astype(np.int8), ".scale": scale}

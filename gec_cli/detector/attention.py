"""Where the encoder looks while it reads one sentence."""

from typing import NamedTuple

import numpy as np

from gec_cli.detector.folder import ModelFolder
from gec_cli.detector.subwords import Subwords
from gec_cli.detector.windows import WINDOW
from gec_cli.errors import GecError, needing_extra
from gec_cli.text.tokens import Token


class Attention(NamedTuple):
    error: np.ndarray
    """Each token's probability of being wrong."""
    weights: np.ndarray
    """By layer, head and token: the shares that go to the start mark, to each token and to the end mark."""


def read_attention(folder: ModelFolder, tokens: list[Token]) -> Attention:
    subwords = Subwords.of(folder)
    ids, firsts = subwords.encode(tokens)
    if len(ids) > WINDOW:
        raise GecError(f"the sentence has {len(ids)} subwords, and the model reads {WINDOW} at once")
    run = _run_exported if folder.is_exported else _run_float
    error, weights = run(folder, np.array([ids], np.int64), np.array(firsts[:-1], np.int64))
    return Attention(error, by_token(weights, firsts))


def by_token(weights: np.ndarray, firsts: list[int]) -> np.ndarray:
    """A token looks from its first subword, which the heads read, and is looked at in all of them."""
    return np.add.reduceat(weights[..., firsts[:-1], :], [0, *firsts], axis=-1)


def _run_exported(
    folder: ModelFolder, ids: np.ndarray, positions: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The fused attention operator keeps its weights to itself, so they are worked out from its inputs."""
    from gec_cli.detector.probing import Probe

    probe = Probe(folder)
    layers = probe.inputs_of("MultiHeadAttention")
    inputs = {"ids": ids, "positions": positions, "gate": np.array(1, np.float32)}
    values = probe.run(["error", *(name for layer in layers for name in layer)], inputs)
    heads = folder.manifest.encoder["num_attention_heads"]
    weights = [_scaled_dot_product(heads, *(values[name] for name in layer)) for layer in layers]
    return values["error"], np.stack(weights)


def _scaled_dot_product(heads: int, *operands: np.ndarray) -> np.ndarray:
    """The operands are the queries, keys and values, then their biases unless those are already added."""
    biases = np.split(operands[3], 3) if len(operands) > 3 else [0, 0]
    queries, keys = (np.stack(np.split(operands[n][0] + biases[n], heads, axis=1)) for n in (0, 1))
    scores = queries @ keys.swapaxes(1, 2) / np.sqrt(keys.shape[2])
    powers = np.exp(scores - scores.max(axis=2, keepdims=True))
    return powers / powers.sum(axis=2, keepdims=True)


def _run_float(folder: ModelFolder, ids: np.ndarray, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    with needing_extra("train", "a model that is not exported"):
        import torch

        from gec_cli.detector.weights import load_network

    network, weights = load_network(folder).eval(), []
    for layer in network.encoder.encoder.layer:
        layer.attention.self.register_forward_hook(lambda _layer, _inputs, out: weights.append(out[1][0]))
    with torch.inference_mode():
        states = network(torch.from_numpy(ids), torch.from_numpy(positions))
        return network.tag(states).error.sigmoid().numpy(), torch.stack(weights).numpy()

"""Makes a pretrained encoder's feed-forward layers cheaper: fewer units, and ReLU in place of GELU."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import torch
from torch import Tensor

from gec_cli.detector.network import Network
from gec_cli.errors import GecError
from gec_cli.training.detector.quantization import sample_inputs
from gec_cli.training.detector.start import Model

_SENTENCES = 1000
# Of the mean energy of a unit; it keeps the fit sane on a small sample.
_DAMPING = 0.01


@torch.no_grad()
def narrowed(model: Model, units: int, sentences: Sequence[str]) -> Model:
    """Keeps each layer's weightiest units, and refits their outputs to do the work of all."""
    if units > (had := model.network.encoder.config.intermediate_size):
        raise GecError(f"'feed_forward' is {units}, but the encoder has only {had} units")
    chosen = Random(0).sample(sentences, min(len(sentences), _SENTENCES))
    inputs = sample_inputs(model.network, model.subwords, chosen)
    state = model.network.state_dict()
    for layer in range(model.network.encoder.config.num_hidden_layers):
        first, second = (f"encoder.encoder.layer.{layer}.{part}.dense" for part in ("intermediate", "output"))
        hidden, outward = inputs[second], state[f"{second}.weight"]
        kept = (hidden.std(dim=0) * outward.norm(dim=0)).topk(units).indices
        weight, bias = state[f"{first}.weight"][kept], state[f"{first}.bias"][kept]
        fitted, offset = _fit((inputs[first] @ weight.T + bias).relu(), hidden @ outward.T)
        state |= {f"{first}.weight": weight, f"{first}.bias": bias, f"{second}.weight": fitted}
        state[f"{second}.bias"] = state[f"{second}.bias"] + offset
    encoder = model.manifest.encoder | {"intermediate_size": units, "hidden_act": "relu"}
    network = Network(encoder, len(model.vocabulary))
    network.load_state_dict(state)
    return replace(model, network=network, manifest=replace(model.manifest, encoder=encoder))


def _fit(inputs: Tensor, outputs: Tensor) -> tuple[Tensor, Tensor]:
    """The weight and bias of a ridge regression."""
    centred = inputs - inputs.mean(dim=0)
    energy = centred.T @ centred
    energy.diagonal().add_(_DAMPING * energy.diagonal().mean() + 1e-9)
    weight = torch.linalg.solve(energy, centred.T @ outputs).T
    return weight, outputs.mean(dim=0) - weight @ inputs.mean(dim=0)

"""Lets the words that are plainly right rest while the encoder's upper layers work on the others.

A probe finds them. They still give keys and values, guessed from their last state. The encoder is unchanged.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from gec_cli.detector.detector import Detector
from gec_cli.detector.folder import ModelFolder
from gec_cli.detector.network import Network
from gec_cli.detector.screen import doubt
from gec_cli.detector.windows import WINDOW, Window, batches, stacked
from gec_cli.errors import GecError
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.start import Model

_PROBE_UNITS = 48
_PROBE_STEPS = 1500
_PROBE_BATCH = 384
_PROBE_RATE = 2e-3
# Of a typical channel's variance.
_DAMPING = 1e-3


class Reading(NamedTuple):
    """A batch of sentences, read by the whole encoder."""

    states: Tensor
    """By layer and subword."""
    positions: Tensor


class Resting(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, network: Network, after: int) -> None:
        super().__init__()
        width, upper = network.encoder.config.hidden_size, network.encoder.encoder.layer[after:]
        self.after = after
        # A few channels are huge, and would be all that the probe saw.
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.probe = nn.Sequential(nn.Linear(width, _PROBE_UNITS), nn.ReLU(), nn.Linear(_PROBE_UNITS, 1))
        self.key, self.value = (nn.ModuleList(nn.Linear(width, width) for _ in upper) for _ in range(2))


def fit_resting(model: Model, folder: ModelFolder, sentences: Sequence[str], after: int) -> Resting:
    """It learns from the network's own answers, so the sentences need no corrections."""
    network = model.network
    if after >= (layers := network.encoder.config.num_hidden_layers):
        raise GecError(f"--rest-after is {after}, but the encoder has only {layers} layers")
    if not model.manifest.screen:
        raise GecError(f"{folder.path}: --rest-after needs a screen; gec tune --screen gives it one")
    if not (doubted := _doubted(model, Detector(folder.open_screen()), sentences)):
        raise GecError("--rest-after needs --calibration sentences that the screen doubts")
    torch.manual_seed(0)
    resting = Resting(network, after)
    _fit_probe(resting, *_fit_guesses(resting, network, _read(network, doubted)))
    return resting


def _doubted(model: Model, screen: Detector, sentences: Sequence[str]) -> list[Window]:
    """Only these ever reach the network."""
    tokens = list(map(tokenize, sentences))
    return [
        Window(n, 0, *encoding)
        for n, prediction in enumerate(screen.predict(tokens, with_suspects=False))
        if doubt(prediction) >= model.manifest.thresholds["screen"]
        and len((encoding := model.subwords.encode(tokens[n])).ids) <= WINDOW
    ]


def _read(network: Network, windows: list[Window]) -> Iterator[Reading]:
    states: list[Tensor] = []
    hooks = [
        layer.register_forward_hook(lambda _layer, _inputs, output: states.append(output.flatten(0, 1)))
        for layer in network.encoder.encoder.layer
    ]
    for batch in batches(windows, network.encoder.config.hidden_size):
        ids, positions = map(torch.from_numpy, stacked(batch))
        network(ids, positions)
        yield Reading(torch.stack(states), positions)
        states.clear()
    for hook in hooks:
        hook.remove()


@torch.no_grad()
def _fit_guesses(resting: Resting, network: Network, readings: Iterable[Reading]) -> tuple[Tensor, Tensor]:
    """A ridge regression of each later state on the resting one. Gives the words' states and errors."""
    words, errors, products = [], [], torch.zeros((), dtype=torch.float64)
    for states, positions in readings:
        later = states[resting.after - 1 : -1]
        products = products + pad(later[0], (0, 1), value=1).T @ pad(later, (0, 1), value=1)
        words.append(later[0, positions])
        errors.append(network.tag(states[-1, positions]).error.sigmoid())
    products /= products[0, -1, -1].item()
    means = products[:, -1, :-1]
    covariances = products[:, :-1, :-1] - means[0, :, None] * means[:, None]
    variance = covariances[0].diagonal()
    slopes = torch.linalg.solve(
        covariances[0] + _DAMPING * variance.median() * torch.eye(len(variance)), covariances
    )
    resting.mean.copy_(means[0])
    resting.spread.copy_(variance.sqrt() + 1e-4)
    for n, (slope, mean) in enumerate(zip(slopes.float(), means.float(), strict=True)):
        for part in ("key", "value"):
            real = network.get_submodule(f"encoder.encoder.layer.{resting.after + n}.attention.self.{part}")
            weight = resting.get_parameter(f"{part}.{n}.weight").copy_(real.get_parameter("weight") @ slope.T)
            resting.get_parameter(f"{part}.{n}.bias").copy_(real(mean) - weight @ resting.mean)
    return torch.cat(words), torch.cat(errors)


def _fit_probe(resting: Resting, states: Tensor, errors: Tensor) -> None:
    standard = (states - resting.mean) / resting.spread
    optimizer = torch.optim.AdamW(resting.probe.parameters(), weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _PROBE_RATE, _PROBE_STEPS)
    for rows in torch.randint(len(states), (_PROBE_STEPS, _PROBE_BATCH)):
        optimizer.zero_grad()
        binary_cross_entropy_with_logits(resting.probe(standard[rows])[:, 0], errors[rows]).backward()
        optimizer.step()
        schedule.step()

"""Runs a model in PyTorch float32: one that is not exported yet, or any model on a GPU."""

from collections.abc import Sequence

import numpy as np
import torch

from gec_cli.detector.folder import ModelFolder
from gec_cli.detector.outputs import TOP_WORDS, Outputs
from gec_cli.detector.weights import choose_device, load_network


class TorchBackend:
    def __init__(self, folder: ModelFolder, device: str) -> None:
        self.device = choose_device(device)
        self.network = load_network(folder).to(self.device).eval()

    @torch.inference_mode()
    def __call__(
        self, ids: np.ndarray, positions: np.ndarray, gate: float, screened: Sequence[float] = ()
    ) -> Outputs:
        """No word rests here, so `screened` is not needed."""
        states = self.network(
            torch.from_numpy(ids).to(self.device), torch.from_numpy(positions).to(self.device)
        )
        tags = self.network.tag(states)
        error = tags.error.sigmoid()
        gated = (error >= gate).nonzero()[:, 0]
        results = [error, tags.missing.sigmoid(), tags.operation.softmax(dim=1), gated]
        for head in (self.network.replacement, self.network.insertion):
            chances = head(states[gated]).softmax(dim=1)
            results += chances.topk(min(TOP_WORDS, chances.shape[1]))
        if self.network.part_of_speech:
            results.append(self.network.part_of_speech(states).argmax(dim=1))
        return Outputs(*(tensor.cpu().numpy() for tensor in results))

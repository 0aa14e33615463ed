"""Loads a model folder's weights into PyTorch, whether they are float or exported to int8."""

import numpy as np
import onnx
import torch
from safetensors.torch import load_file

from gec_cli.detector.folder import FLOAT_WEIGHTS, GRAPH, ModelFolder
from gec_cli.detector.network import Network
from gec_cli.errors import GecError


def load_network(folder: ModelFolder) -> Network:
    network = Network(folder.manifest.encoder, len(folder.vocabulary))
    names = list(network.state_dict())
    if folder.is_exported:
        graph = onnx.load(folder.path / GRAPH).graph
        stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
        state = {name: torch.tensor(_restore(stored, name)) for name in names if not name.startswith("pair.")}
        # Only training uses the pair head, so an export leaves it out.
        network.load_state_dict(network.state_dict() | state)
    else:
        network.load_state_dict(load_file(folder.path / FLOAT_WEIGHTS))
    return network


def _restore(stored: dict[str, np.ndarray], name: str) -> np.ndarray:
    """Undoes `training/detector/quantization.py`, up to rounding."""
    if f"{name}.scale" not in stored:
        return stored[name]
    weight = stored[name].astype(np.float32) * stored[f"{name}.scale"]
    smoothing = stored.get(f"{name}.smoothing")
    return weight if smoothing is None else weight.T * smoothing


def choose_device(name: str | None) -> torch.device:
    """CUDA when there is one, unless the user chose."""
    if name == "cuda" and not torch.cuda.is_available():
        raise GecError("no CUDA device is available; use --device cpu")
    return torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))

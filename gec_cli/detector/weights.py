"""Loads a model folder's weights into PyTorch, whether they are float or exported to int8."""

import math
import re
from pathlib import Path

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
        stored = exported_tensors(folder)
        state = {name: torch.tensor(restore(stored, name)) for name in names if not name.startswith("pair.")}
        network.load_state_dict(state | _pair_head(state["tagger.weight"][0], state["tagger.bias"][0]))
    else:
        network.load_state_dict(load_file(folder.path / FLOAT_WEIGHTS))
    return network


def _pair_head(weight: torch.Tensor, bias: torch.Tensor) -> dict[str, torch.Tensor]:
    """An export leaves it out. This one agrees with the error head, so training starts calmly."""
    wrong = torch.tensor([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    return {"pair.weight": torch.kron(wrong, weight[None]), "pair.bias": wrong.sum(dim=1) * bias}


def exported_tensors(folder: ModelFolder) -> dict[str, np.ndarray]:
    graph = onnx.load(folder.path / GRAPH, load_external_data=False).graph
    return {tensor.name: _array(tensor, folder) for tensor in graph.initializer}


def _array(tensor: onnx.TensorProto, folder: ModelFolder) -> np.ndarray:
    """onnx's own loader refuses symbolic links, of which model caches are made."""
    if place := {entry.key: entry.value for entry in tensor.external_data}:
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type)
        path = folder.path / Path(place["location"]).name
        return np.fromfile(path, dtype, math.prod(tensor.dims), offset=int(place["offset"])).reshape(
            tensor.dims
        )
    return onnx.numpy_helper.to_array(tensor)


def restore(stored: dict[str, np.ndarray], name: str) -> np.ndarray:
    """Undoes `training/detector/quantization.py`, up to rounding."""
    if f"{name}.centre" in stored:
        return stored[name] - restore(stored, name.removesuffix("bias") + "weight") @ stored[f"{name}.centre"]
    if f"{name}.scale" not in stored:
        return stored[name]
    weight = stored[name].astype(np.float32) * stored[f"{name}.scale"]
    smoothing = stored.get(f"{name}.smoothing")
    return weight if smoothing is None else weight.T * smoothing


def choose_device(name: str | None) -> torch.device:
    """CUDA when there is one, unless the user chose."""
    if name is None:
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if not re.fullmatch(r"cpu|cuda(:(0|[1-9][0-9]?))?", name):
        raise GecError(f"unknown device '{name}'; the devices are cpu and cuda")
    device = torch.device(name)
    if device.type == "cuda" and not torch.cuda.is_available():
        cause = "" if torch.backends.cuda.is_built() else " to this PyTorch, which was built without CUDA"
        raise GecError(f"no CUDA device is available{cause}; use --device cpu")
    if device.index and device.index >= torch.cuda.device_count():
        raise GecError(f"there is no CUDA device {device.index}")
    return device

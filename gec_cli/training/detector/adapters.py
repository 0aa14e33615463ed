"""Low-rank training (Hu et al. 2022) that is quick on processors without bfloat16.

The encoder's weights stay fixed, so they are multiplied as integers. Most words are plainly right and
have almost no gradient, so the backward pass pools them.
"""

import math
from functools import cached_property
from typing import Any

import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from gec_cli.detector.onnx_backend import session_options
from gec_cli.training.detector.graph import RUNTIME, as_model
from gec_cli.training.detector.quantization import CALIBRATION, in_steps, sample_inputs, smoothing_for
from gec_cli.training.detector.start import Model

_BACKWARD_SHARE = 0.2


class IntegerProduct:
    """Multiplies rows by a fixed matrix, in ONNX Runtime: PyTorch's own integer operators are deprecated."""

    def __init__(self, matrix: Tensor, smoothing: Tensor, bias: Tensor) -> None:
        steps, scale = in_steps(matrix, smoothing)
        integers = steps.round().to(torch.int8)
        tensors = {"smoothing": smoothing, "integers": integers, "scale": scale, "bias": bias}
        product = ["smoothed", "integers", "scale", "", "bias"]
        graph = helper.make_graph(
            [
                helper.make_node("Mul", ["rows", "smoothing"], ["smoothed"]),
                helper.make_node("DynamicQuantizeMatMul", product, ["product"], domain=RUNTIME),
            ],
            "product",
            [helper.make_tensor_value_info("rows", TensorProto.FLOAT, None)],
            [helper.make_empty_tensor_value_info("product")],
            [numpy_helper.from_array(tensor.numpy(), name) for name, tensor in tensors.items()],
        )
        options = session_options()
        # Each matrix has a session, and would keep its largest result's memory.
        options.enable_cpu_mem_arena = False
        model = as_model(graph).SerializeToString()
        self.session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def __call__(self, rows: Tensor) -> Tensor:
        return torch.from_numpy(self.session.run(None, {"rows": rows.detach().numpy()})[0])


class Adapted(nn.Module):
    """A fixed linear layer, plus `down @ up`."""

    def __init__(self, linear: nn.Linear, inputs: Tensor, rank: int) -> None:
        super().__init__()
        self.fixed = linear.weight.detach()
        self.forwards = IntegerProduct(self.fixed.T, smoothing_for(inputs), linear.bias.detach())
        self.down = nn.Parameter(torch.randn(linear.in_features, rank) / (3 * linear.in_features) ** 0.5)
        self.up = nn.Parameter(torch.zeros(rank, linear.out_features))

    @cached_property
    def backwards(self) -> IntegerProduct:
        outputs, inputs = self.fixed.shape
        return IntegerProduct(self.fixed, torch.ones(outputs), torch.zeros(inputs))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        is_frozen = not (self.up.requires_grad or rows.requires_grad)
        outputs = self.forwards(rows) if is_frozen else _SparseGradient.apply(rows, self.down, self.up, self)
        return outputs.unflatten(0, inputs.shape[:-1])


class _SparseGradient(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, down: Tensor, up: Tensor, layer: Adapted) -> Tensor:
        narrow = rows @ down
        context.save_for_backward(rows, narrow, down, up)
        context.layer = layer
        return layer.forwards(rows).addmm_(narrow, up)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        rows, narrow, down, up = context.saved_tensors
        sketch = _Sketch(gradient)
        narrow_units = sketch.units @ up.T
        to_rows = None
        if context.needs_input_grad[0]:
            to_rows = sketch.spread(context.layer.backwards(sketch.units).addmm_(narrow_units, down.T))
        return to_rows, sketch.pool(rows).T @ narrow_units, sketch.pool(narrow).T @ sketch.units, None


class _Sketch:
    """A gradient as a few rows of length 1, which suits integers: its largest, then the sum of the rest.

    The rest are small but all pull one way, and without them the network drifts.
    """

    def __init__(self, gradient: Tensor) -> None:
        sizes, self.largest = gradient.norm(dim=1).topk(math.ceil(_BACKWARD_SHARE * len(gradient)))
        self.sizes = sizes[:, None]
        is_small = torch.ones(len(gradient)).index_fill_(0, self.largest, 0)
        rows = torch.cat([gradient[self.largest], is_small[None] @ gradient])
        self.units = nn.functional.normalize(rows, out=rows)
        self.shares = gradient @ self.units[-1] * is_small

    def spread(self, values: Tensor) -> Tensor:
        """From a row for each unit to one for each subword."""
        return self.shares.outer(values[-1]).index_copy_(0, self.largest, values[:-1] * self.sizes)

    def pool(self, values: Tensor) -> Tensor:
        """From a row for each subword to one for each unit."""
        return torch.cat([values[self.largest] * self.sizes, self.shares[None] @ values])


class Adapters:
    """Puts adapted layers in the place of the encoder's linear ones, until they are merged."""

    def __init__(self, model: Model, rank: int) -> None:
        self.layers = model.network.encoder.encoder
        samples = sample_inputs(model.network, model.subwords, CALIBRATION.splitlines())
        self.linears = {
            name: part for name, part in self.layers.named_modules() if isinstance(part, nn.Linear)
        }
        for name, linear in self.linears.items():
            self.layers.set_submodule(name, Adapted(linear, samples.pop(f"encoder.encoder.{name}"), rank))

    @torch.no_grad()
    def merge(self) -> None:
        for name, linear in self.linears.items():
            adapted = self.layers.get_submodule(name)
            linear.weight += (adapted.down @ adapted.up).T
            self.layers.set_submodule(name, linear)

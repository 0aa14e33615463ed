"""Low-rank training (Hu et al. 2022) that is quick on processors without bfloat16.

The encoder's weights stay fixed, so they are multiplied as integers, forwards and backwards.
"""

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
    """A fixed linear layer, plus `down @ up` on the centred input.

    The inputs' mean is large and the same for all words. Left in, it takes over every rank.
    """

    def __init__(self, linear: nn.Linear, inputs: Tensor, rank: int) -> None:
        super().__init__()
        self.fixed = linear.weight.detach()
        self.centre = inputs.mean(dim=0)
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
        outputs = self.forwards(rows) if is_frozen else _AdaptedProduct.apply(rows, self.down, self.up, self)
        return outputs.unflatten(0, inputs.shape[:-1])


class _AdaptedProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, down: Tensor, up: Tensor, layer: Adapted) -> Tensor:
        narrow = torch.addmm(-layer.centre @ down, rows, down)
        context.save_for_backward(rows, narrow, down, up)
        context.layer = layer
        return layer.forwards(rows).addmm_(narrow, up)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        rows, narrow, down, up = context.saved_tensors
        layer, to_narrow = context.layer, gradient @ up.T
        to_rows = None
        if context.needs_input_grad[0]:
            # Most words have almost no gradient, but it adds up: they must not round to nothing.
            sizes = gradient.norm(dim=1, keepdim=True).clamp(min=1e-20)
            to_rows = layer.backwards(gradient / sizes).mul_(sizes).addmm_(to_narrow, down.T)
        to_down = rows.T @ to_narrow - layer.centre.outer(to_narrow.sum(dim=0))
        return to_rows, to_down, narrow.T @ gradient, None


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
            change = adapted.down @ adapted.up
            linear.weight += change.T
            linear.bias -= adapted.centre @ change
            self.layers.set_submodule(name, linear)

"""The network as an int8 ONNX graph.

It has no padding and scales each token by itself, so a sentence's answer cannot depend on its batch.
"""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from gec_cli.detector.network import Network
from gec_cli.detector.outputs import TOP_WORDS, Outputs
from gec_cli.training.detector.quantization import quantize_embeddings, quantize_linear

_RUNTIME = "com.microsoft"


class GraphBuilder:
    """Tensors keep their PyTorch names, which is how `--init` finds them again."""

    def __init__(self, network: Network, peaks: dict[str, np.ndarray]) -> None:
        self.config = network.encoder.config
        self.state = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
        self.peaks = peaks
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: dict[str, np.ndarray] = {}

    def build(self) -> onnx.ModelProto:
        states = self.embed("encoder.embeddings")
        for layer in range(self.config.num_hidden_layers):
            states = self.layer(f"encoder.encoder.layer.{layer}", states)
        words = self.op("Gather", self.op("Flatten", states, axis=2), "positions")
        logits = self.op("Gemm", words, self.stored("tagger.weight"), self.stored("tagger.bias"), transB=1)
        error, missing = (
            self.op("Sigmoid", self.op("Gather", logits, self.value(n), axis=1)) for n in (0, 1)
        )
        operation = self.op(
            "Softmax", self.op("Slice", logits, self.value([2]), self.value([1 << 30]), self.value([1]))
        )
        is_open = self.op("GreaterOrEqual", error, "gate")
        gated = self.op("Reshape", self.op("NonZero", is_open), self.value([-1]))
        suspects = self.op("Gather", words, gated)
        results = [error, missing, operation, gated]
        results += [*self.word_head("replacement", suspects), *self.word_head("insertion", suspects)]
        self.nodes += [
            helper.make_node("Identity", [a], [b]) for a, b in zip(results, Outputs._fields, strict=True)
        ]
        graph = helper.make_graph(
            self.nodes,
            "detector",
            [
                helper.make_tensor_value_info("ids", TensorProto.INT64, ["sentences", "length"]),
                helper.make_tensor_value_info("positions", TensorProto.INT64, ["words"]),
                helper.make_tensor_value_info("gate", TensorProto.FLOAT, []),
            ],
            [helper.make_empty_tensor_value_info(name) for name in Outputs._fields],
            [numpy_helper.from_array(array, name) for name, array in self.tensors.items()],
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def embed(self, name: str) -> str:
        table = f"{name}.word_embeddings.weight"
        self.store(table, quantize_embeddings(self.state[table]))
        rows = self.op("Cast", self.op("Gather", table, "ids"), to=TensorProto.FLOAT)
        words = self.op("Mul", rows, self.op("Gather", f"{table}.scale", "ids"))
        # RoBERTa counts positions from just after its padding id.
        first = self.value([self.config.pad_token_id + 1 if self.config.model_type == "roberta" else 0])
        last = self.op("Add", first, self.op("Shape", "ids", start=1))
        places = self.op("Slice", self.stored(f"{name}.position_embeddings.weight"), first, last)
        segment = self.op("Gather", self.stored(f"{name}.token_type_embeddings.weight"), self.value(0))
        return self.normalize(f"{name}.LayerNorm", self.op("Add", words, self.op("Add", places, segment)))

    def layer(self, name: str, states: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        biases = self.op("Concat", *(self.stored(f"{part}.bias") for part in parts), axis=0)
        heads = self.config.num_attention_heads
        mixed = self.op(
            "MultiHeadAttention", *self.products(states, *parts), biases, domain=_RUNTIME, num_heads=heads
        )
        states = self.add_back(f"{name}.attention.output", mixed, states)
        return self.add_back(f"{name}.output", self.activated(f"{name}.intermediate.dense", states), states)

    def word_head(self, name: str, states: str) -> tuple[str, str]:
        hidden = self.normalize(f"{name}.2", self.activated(f"{name}.0", states))
        logits = self.op("Add", *self.products(hidden, f"{name}.3"), self.stored(f"{name}.3.bias"))
        count = self.value([min(TOP_WORDS, len(self.state[f"{name}.3.bias"]))])
        outputs = [f"{name}.chances", f"{name}.words"]
        self.nodes.append(helper.make_node("TopK", [self.op("Softmax", logits), count], outputs))
        return outputs[0], outputs[1]

    def products(self, inputs: str, *layers: str) -> list[str]:
        """The inputs times each layer's weights, in integers. Layers with one input share its smoothing."""
        weights = [f"{layer}.weight" for layer in layers]
        for layer, weight in zip(layers, weights, strict=True):
            self.store(weight, quantize_linear(self.state[weight], self.peaks[layer]))
        smoothed = self.op("Mul", inputs, f"{weights[0]}.smoothing")
        peak = self.op("ReduceMax", self.op("Abs", smoothed), axes=[-1])
        peak = self.op("Add", peak, self.value(np.float32(1e-9)))
        step, zero = self.value(np.float32(1 / 127)), self.value(np.uint8(128))
        integers = self.op("QuantizeLinear", self.op("Div", smoothed, peak), step, zero)
        return [
            self.op(
                "Mul",
                self.op("MatMulIntegerToFloat", integers, w, step, f"{w}.scale", zero, domain=_RUNTIME),
                peak,
            )
            for w in weights
        ]

    def activated(self, name: str, inputs: str) -> str:
        return self.op("BiasGelu", *self.products(inputs, name), self.stored(f"{name}.bias"), domain=_RUNTIME)

    def add_back(self, name: str, inputs: str, residual: str) -> str:
        # Three operators, because the fused SkipLayerNormalization takes six times as long on a CPU.
        dense = self.op("Add", *self.products(inputs, f"{name}.dense"), self.stored(f"{name}.dense.bias"))
        return self.normalize(f"{name}.LayerNorm", self.op("Add", dense, residual))

    def normalize(self, name: str, inputs: str) -> str:
        parameters = self.stored(f"{name}.weight"), self.stored(f"{name}.bias")
        return self.op("LayerNormalization", inputs, *parameters, epsilon=self.config.layer_norm_eps)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind}:{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def value(self, value: Any) -> str:
        array = np.asarray(value)
        name = f"{array.dtype}:{array}"
        self.tensors[name] = array
        return name

    def stored(self, name: str) -> str:
        self.tensors[name] = self.state[name]
        return name

    def store(self, name: str, parts: dict[str, np.ndarray]) -> None:
        self.tensors |= {name + suffix: np.ascontiguousarray(array) for suffix, array in parts.items()}

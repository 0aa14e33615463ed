"""The network as an int8 ONNX graph.

It has no padding, and scales each token by itself or all by a fixed step, so a sentence's answer cannot
depend on its batch.
"""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from gec_cli.detector.network import Network
from gec_cli.detector.outputs import TOP_WORDS, Outputs
from gec_cli.detector.subwords import SPELLING
from gec_cli.detector.weights import restore
from gec_cli.detector.whole_words import WholeWords
from gec_cli.training.detector.quantization import quantize_embeddings, quantize_linear

_RUNTIME = "com.microsoft"
# A fixed step leaves this much room above the sample's largest value.
_HEADROOM = 1.1


class GraphBuilder:
    """Tensors keep their PyTorch names, which is how `--init` finds them again."""

    def __init__(self, network: Network, samples: dict[str, Tensor], earlier: dict[str, np.ndarray]) -> None:
        """`earlier` holds the tensors of an export whose rounding is kept where the weights are the same."""
        self.config = network.encoder.config
        self.embeddings = network.encoder.embeddings
        self.state = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
        self.samples, self.earlier = samples, earlier
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: dict[str, np.ndarray] = {}

    def build(self) -> onnx.ModelProto:
        whole_words = isinstance(self.embeddings, WholeWords)
        states = (self.embed_whole_words if whole_words else self.embed)("encoder.embeddings")
        id_shape: list[Any] = (
            ["sentences", "length", 1 + SPELLING] if whole_words else ["sentences", "length"]
        )
        words = self.op("Gather", self.encode(states), "positions")
        logits = self.op("Gemm", words, self.stored("tagger.weight"), self.stored("tagger.bias"), transB=1)
        error = self.error(logits)
        missing = self.op("Sigmoid", self.op("Gather", logits, self.value(1), axis=1))
        operation = self.op(
            "Softmax", self.op("Slice", logits, self.value([2]), self.value([1 << 30]), self.value([1]))
        )
        is_open = self.op("GreaterOrEqual", error, "gate")
        gated = self.op("Reshape", self.op("NonZero", is_open), self.value([-1]))
        suspects = self.op("Gather", words, self.with_spare(gated))
        results = [error, missing, operation, gated]
        results += [
            self.without_spare(output)
            for head in ("replacement", "insertion")
            for output in self.word_head(head, suspects)
        ]
        results += self.tags(words)
        names = Outputs._fields[: len(results)]
        self.nodes += [helper.make_node("Identity", [a], [b]) for a, b in zip(results, names, strict=True)]
        graph = helper.make_graph(
            self.nodes,
            "detector",
            [
                helper.make_tensor_value_info("ids", TensorProto.INT64, id_shape),
                helper.make_tensor_value_info("positions", TensorProto.INT64, ["words"]),
                helper.make_tensor_value_info("gate", TensorProto.FLOAT, []),
            ],
            [helper.make_empty_tensor_value_info(name) for name in names],
            [numpy_helper.from_array(array, name) for name, array in self.tensors.items()],
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def encode(self, states: str) -> str:
        """The last state of each subword in the batch."""
        for layer in range(self.config.num_hidden_layers):
            states = self.layer(f"encoder.encoder.layer.{layer}", states)
        return self.op("Flatten", states, axis=2)

    def error(self, logits: str) -> str:
        return self.op("Sigmoid", self.op("Gather", logits, self.value(0), axis=1))

    def tags(self, words: str) -> list[str]:
        if "part_of_speech.weight" not in self.state:
            return []
        head = self.stored("part_of_speech.weight"), self.stored("part_of_speech.bias")
        return [self.op("ArgMax", self.op("Gemm", words, *head, transB=1), axis=1, keepdims=0)]

    def with_spare(self, rows: str) -> str:
        """Some releases of ONNX Runtime die on an empty matrix."""
        return self.op("Concat", rows, self.value([0]), axis=0)

    def without_spare(self, matrix: str) -> str:
        return self.op("Slice", matrix, self.value([0]), self.value([-1]))

    def embed(self, name: str) -> str:
        size = self.value(self.config.vocab_size)
        words = self.look_up(f"{name}.word_embeddings.weight", self.op("Mod", "ids", size))
        if "shapes" in self.state:
            shapes = self.op("Gather", self.stored("shapes"), self.op("Div", "ids", size))
            words = self.op("Add", words, shapes)
        # RoBERTa counts positions from just after its padding id.
        first = self.value([self.config.pad_token_id + 1 if self.config.model_type == "roberta" else 0])
        last = self.op("Add", first, self.op("Shape", "ids", start=1))
        places = self.op("Slice", self.stored(f"{name}.position_embeddings.weight"), first, last)
        segment = self.op("Gather", self.stored(f"{name}.token_type_embeddings.weight"), self.value(0))
        return self.normalize(f"{name}.LayerNorm", self.op("Add", words, self.op("Add", places, segment)))

    def embed_whole_words(self, name: str) -> str:
        word_ids = self.op("Gather", "ids", self.value(0), axis=2)
        words = self.look_up(f"{name}.word_embeddings.weight", word_ids)
        words = self.op("Mul", words, self.value(np.float32(self.embeddings.gain)))
        letters = self.op("Slice", "ids", self.value([1]), self.value([1 + SPELLING]), self.value([2]))
        spellings = self.spell(f"{name}.spelling", self.op("Flatten", letters, axis=2))
        shape = self.op("Concat", self.op("Shape", word_ids), self.value([-1]), axis=0)
        joined = self.op("Concat", words, self.op("Reshape", spellings, shape), axis=2)
        self.store(f"{name}.places", {"": self.embeddings.places.numpy()})
        places = self.op("Slice", f"{name}.places", self.value([0]), self.op("Shape", word_ids, start=1))
        return self.normalize(f"{name}.LayerNorm", self.op("Add", joined, places))

    def spell(self, name: str, letters: str) -> str:
        """The character LSTM is small, and stays in float."""
        width = self.config.character_width
        # PyTorch's gates are input, forget, cell, output; ONNX's are input, output, forget, cell.
        self.store(f"{name}.gates", {"": np.arange(4 * width).reshape(4, width)[[0, 3, 1, 2]].reshape(1, -1)})
        weight, recurrence, *biases = (
            self.op("Gather", self.stored(f"{name}.lstm.{part}_l0"), f"{name}.gates")
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        counts = self.op("ReduceSum", self.op("Sign", letters), self.value([1]), keepdims=0)
        lengths = self.op("Cast", counts, to=TensorProto.INT32)
        characters = self.op(
            "Gather", self.stored(f"{name}.characters.weight"), self.op("Transpose", letters)
        )
        inputs = [characters, weight, recurrence, self.op("Concat", *biases, axis=1), lengths]
        self.nodes.append(helper.make_node("LSTM", inputs, ["", f"{name}.last"], hidden_size=width))
        return f"{name}.last"

    def look_up(self, table: str, ids: str) -> str:
        if not self.keep_rounding(table):
            self.store(table, quantize_embeddings(self.state[table]))
        rows = self.op("Cast", self.op("Gather", table, ids), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", f"{table}.scale", ids))

    def layer(self, name: str, states: str) -> str:
        return self.after_attention(name, self.attend(*self.attention_inputs(name, states)), states)

    def attention_inputs(self, name: str, states: str) -> list[str]:
        return self.linears(states, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))

    def attend(self, *inputs: str) -> str:
        heads = self.config.num_attention_heads
        return self.op("MultiHeadAttention", *inputs, domain=_RUNTIME, num_heads=heads)

    def after_attention(self, name: str, mixed: str, states: str) -> str:
        states = self.add_back(f"{name}.attention.output", mixed, states)
        (hidden,) = self.linears(states, f"{name}.intermediate.dense")
        # Rounding to unsigned integers is itself a ReLU.
        hidden = hidden if self.config.hidden_act == "relu" else self.op("Gelu", hidden, domain=_RUNTIME)
        return self.add_back(f"{name}.output", hidden, states, activated=True)

    def word_head(self, name: str, states: str) -> tuple[str, str]:
        hidden = self.op("Gelu", *self.linears(states, f"{name}.0"), domain=_RUNTIME)
        (logits,) = self.linears(self.normalize(f"{name}.2", hidden), f"{name}.3")
        count = self.value([min(TOP_WORDS, len(self.state[f"{name}.3.bias"]))])
        outputs = [f"{name}.chances", f"{name}.words"]
        self.nodes.append(helper.make_node("TopK", [self.op("Softmax", logits), count], outputs))
        return outputs[0], outputs[1]

    def linears(self, inputs: str, *layers: str, activated: bool = False) -> list[str]:
        """The outputs of linear layers that share an input, multiplied in integers.

        A narrowed network would spend a quarter of its time finding each token's scale, and needs none.
        """
        build = self.with_fixed_step if self.config.hidden_act == "relu" else self.with_token_steps
        return build(inputs, layers, activated)

    def with_fixed_step(self, inputs: str, layers: tuple[str, ...], activated: bool) -> list[str]:
        sample = self.samples[layers[0]]
        self.round_weights(layers, sample)
        smoothing = f"{layers[0]}.weight.smoothing"
        smoothed = sample.numpy() * self.tensors[smoothing]
        low, high = min(float(smoothed.min()), 0), max(float(smoothed.max()), 1e-6)
        step = self.value(np.float32(_HEADROOM * (high - low) / 255))
        zero = self.value(np.uint8(0 if activated else round(255 * -low / (high - low))))
        integers = self.op("QuantizeLinear", self.op("Mul", inputs, smoothing), step, zero)
        return [
            self.product(integers, layer, step, zero, "", self.stored(f"{layer}.bias")) for layer in layers
        ]

    def with_token_steps(self, inputs: str, layers: tuple[str, ...], activated: bool) -> list[str]:
        """The 256 levels are spent where the values are: a GELU's are mostly positive, and any other input
        is centred first, with its mean's share moved into the bias."""
        sample = self.samples[layers[0]]
        centre = sample.mean(dim=0) * (not activated)
        self.round_weights(layers, sample - centre)
        for layer in layers:
            bias = self.state[f"{layer}.bias"] + self.state[f"{layer}.weight"] @ centre.numpy()
            self.store(f"{layer}.bias", {"": bias, ".centre": centre.numpy()})
        if not activated:
            inputs = self.op("Sub", inputs, f"{layers[0]}.bias.centre")
        smoothed = self.op("Mul", inputs, f"{layers[0]}.weight.smoothing")
        zero = 32 if activated else 128
        limits = [
            self.op("Div", self.op(reduce, smoothed, axes=[-1]), self.value(np.float32(levels)))
            for reduce, levels in (("ReduceMax", 255 - zero), ("ReduceMin", -zero))
        ]
        step = self.op("Max", *limits, self.value(np.float32(1e-9)))
        one, zero_point = self.value(np.float32(1)), self.value(np.uint8(zero))
        integers = self.op("QuantizeLinear", self.op("Div", smoothed, step), one, zero_point)
        return [
            self.op(
                "Add", self.op("Mul", self.product(integers, layer, one, zero_point), step), f"{layer}.bias"
            )
            for layer in layers
        ]

    def round_weights(self, layers: tuple[str, ...], sample: Tensor) -> None:
        """Layers that share an input share its smoothing, so all keep their rounding or none does."""
        names = [f"{layer}.weight" for layer in layers]
        if not self.keep_rounding(*names):
            for name in names:
                self.store(name, quantize_linear(self.state[name], sample))

    def keep_rounding(self, *names: str) -> bool:
        """Whether the earlier export has all these weights. If so, its integers are stored."""
        is_same = all(
            name in self.earlier and np.array_equal(restore(self.earlier, name), self.state[name])
            for name in names
        )
        if is_same:
            self.tensors |= {key: array for key, array in self.earlier.items() if key.startswith(names)}
        return is_same

    def product(self, integers: str, layer: str, step: str, *zeros_and_bias: str) -> str:
        inputs = integers, f"{layer}.weight", step, f"{layer}.weight.scale", *zeros_and_bias
        return self.op("MatMulIntegerToFloat", *inputs, domain=_RUNTIME)

    def add_back(self, name: str, inputs: str, residual: str, activated: bool = False) -> str:
        # Three operators, because the fused SkipLayerNormalization takes six times as long on a CPU.
        (dense,) = self.linears(inputs, f"{name}.dense", activated=activated)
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

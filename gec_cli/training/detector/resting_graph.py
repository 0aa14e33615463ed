"""The graph of a network whose plainly right words rest. `resting.py` fits what it needs."""

import numpy as np
import onnx
from onnx import TensorProto, helper
from torch import Tensor

from gec_cli.detector.network import Network
from gec_cli.detector.outputs import SCREENED
from gec_cli.training.detector.graph import GraphBuilder
from gec_cli.training.detector.resting import Resting

# A subword stays awake if it or a neighbour is this likely to be wrong.
_AWAKE = np.float32(0.05)
# Of the log odds of that chance. The probe gives the rest.
_SCREEN_SHARE = np.float32(0.3)
# That chance is a mean. All layers would give most such words less, and the verifier counts on that.
_TYPICAL_SHARE = np.float32(1 / 3)
_SURELY_WRONG = np.float32(1e4)


class RestingGraphBuilder(GraphBuilder):
    """With no screen to go by, every subword stays awake, and the graph answers as a plain one does."""

    def __init__(
        self, network: Network, samples: dict[str, Tensor], earlier: dict[str, np.ndarray], resting: Resting
    ) -> None:
        super().__init__(network, samples, earlier)
        self.after = resting.after
        self.state |= {f"resting.{name}": tensor.numpy() for name, tensor in resting.state_dict().items()}
        self.samples["resting.key.0"] = samples[f"encoder.encoder.layer.{self.after}.attention.self.key"]

    def build(self) -> onnx.ModelProto:
        self.tensors[SCREENED] = np.asarray(_SURELY_WRONG)
        model = super().build()
        model.graph.input.append(helper.make_tensor_value_info(SCREENED, TensorProto.FLOAT, None))
        return model

    def encode(self, states: str) -> str:
        for layer in range(self.after):
            states = self.layer(f"encoder.encoder.layer.{layer}", states)
        shape, flat = self.op("Shape", states), self.op("Flatten", states, axis=2)
        self.choose_rows(flat, self.op("Shape", states, end=2))
        awake_rows, resting_rows = map(self.rows_where, (self.is_awake, self.op("Not", self.is_awake)))
        order = self.op("Concat", self.without_spare(awake_rows), self.without_spare(resting_rows), axis=0)
        awake, resting = (self.op("Gather", flat, rows) for rows in (awake_rows, resting_rows))

        def merged(of_awake: str, of_resting: str) -> str:
            both = self.op("Concat", self.without_spare(of_awake), self.without_spare(of_resting), axis=0)
            return self.op("ScatterND", flat, self.op("Unsqueeze", order, self.value([1])), both)

        upper = range(self.config.num_hidden_layers - self.after)
        guesses = self.linears(resting, *(f"resting.{part}.{n}" for n in upper for part in ("key", "value")))
        for n in upper:
            name, (keys, values) = f"encoder.encoder.layer.{self.after + n}", guesses[2 * n : 2 * n + 2]
            # What a resting row asks is never used, so its keys do for queries.
            operands = map(merged, self.attention_inputs(name, awake), (keys, keys, values))
            mixed = self.attend(*(self.op("Reshape", operand, shape) for operand in operands))
            awake = self.after_attention(
                name, self.op("Gather", self.op("Flatten", mixed, axis=2), awake_rows), awake
            )
        return merged(awake, resting)

    def choose_rows(self, flat: str, batch_shape: str) -> None:
        shares = (
            self.op("Mul", self.probe(flat), self.value(1 - _SCREEN_SHARE)),
            self.op("Mul", SCREENED, self.value(_SCREEN_SHARE)),
        )
        self.chance = self.op("Sigmoid", self.op("Add", *shares))
        by_sentence = self.op("Unsqueeze", self.op("Reshape", self.chance, batch_shape), self.value([1]))
        nearby = self.op("MaxPool", by_sentence, kernel_shape=[3], pads=[1, 1])
        # The edit heads must never be asked about a resting word.
        least = self.op("Min", "gate", self.value(_AWAKE))
        self.is_awake = self.op("GreaterOrEqual", self.op("Reshape", nearby, self.value([-1])), least)

    def probe(self, flat: str) -> str:
        centred = self.op("Sub", flat, self.stored("resting.mean"))
        standard = self.op("Div", centred, self.stored("resting.spread"))
        # Not a Gemm, as `Probe` finds the last states by the first of those.
        hidden = self.op("MatMul", standard, self.op("Transpose", self.stored("resting.probe.0.weight")))
        hidden = self.op("Relu", self.op("Add", hidden, self.stored("resting.probe.0.bias")))
        # A product with one column would round differently in another batch.
        terms = self.op("Mul", hidden, self.stored("resting.probe.2.weight"))
        total = self.op("ReduceSum", terms, self.value([1]), keepdims=0)
        return self.op("Add", total, self.stored("resting.probe.2.bias"))

    def rows_where(self, mask: str) -> str:
        return self.with_spare(self.op("Reshape", self.op("NonZero", mask), self.value([-1])))

    def error(self, logits: str) -> str:
        is_awake, chance = (self.op("Gather", rows, "positions") for rows in (self.is_awake, self.chance))
        typical = self.op("Mul", chance, self.value(_TYPICAL_SHARE))
        return self.op("Where", is_awake, super().error(logits), typical)

    def tags(self, words: str) -> list[str]:
        """A resting word has none, so the screen's are used."""
        return []

"""Values from inside an exported graph. ONNX Runtime returns only outputs, so a copy is given more."""

from typing import Any

import numpy as np
import onnxruntime
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format

from gec_cli.detector.folder import GRAPH, ModelFolder
from gec_cli.detector.onnx_backend import open_session

# The plain install lacks the onnx package. Protobuf carries along the fields that are not named here.
_SCHEMA = """
name: "probe.proto"
message_type { name: "Model" field { name: "graph" number: 7 type_name: "Graph" } }
message_type {
  name: "Graph"
  field { name: "node" number: 1 type_name: "Node" label: LABEL_REPEATED }
  field { name: "output" number: 12 type_name: "Value" label: LABEL_REPEATED }
}
message_type {
  name: "Node"
  field { name: "input" number: 1 type: TYPE_STRING label: LABEL_REPEATED }
  field { name: "op_type" number: 4 type: TYPE_STRING }
}
message_type { name: "Value" field { name: "name" number: 1 type: TYPE_STRING } }
"""


class Probe:
    def __init__(self, folder: ModelFolder) -> None:
        pool = descriptor_pool.DescriptorPool()
        pool.Add(text_format.Parse(_SCHEMA, descriptor_pb2.FileDescriptorProto()))
        kind: Any = message_factory.GetMessageClass(pool.FindMessageTypeByName("Model"))
        self.model = kind.FromString((folder.path / GRAPH).read_bytes())
        self.folder = folder.path

    def inputs_of(self, operator: str) -> list[list[str]]:
        return [list(node.input) for node in self.model.graph.node if node.op_type == operator]

    @property
    def word_states(self) -> str:
        """The name of the encoder's last state of each word, which the heads read."""
        return self.inputs_of("Gemm")[0][0]

    def session(self, names: list[str]) -> onnxruntime.InferenceSession:
        """One whose outputs are these values."""
        del self.model.graph.output[:]
        for name in names:
            self.model.graph.output.add(name=name)
        return open_session(self.model.SerializeToString(), self.folder)

    def run(self, names: list[str], inputs: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        return dict(zip(names, self.session(names).run(names, inputs), strict=True))

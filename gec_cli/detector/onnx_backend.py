"""Runs an exported model on ONNX Runtime."""

import numpy as np
import onnxruntime

from gec_cli.detector.folder import GRAPH, ModelFolder
from gec_cli.detector.outputs import Outputs


class OnnxBackend:
    def __init__(self, folder: ModelFolder) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # One thread a batch, and a batch for each core: no core waits for another.
        options.intra_op_num_threads = 1
        # The graph is written fused, and looking for more to fuse only delays the start.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(
            str(folder.path / GRAPH), options, ["CPUExecutionProvider"]
        )

    def __call__(self, ids: np.ndarray, positions: np.ndarray, gate: float) -> Outputs:
        inputs = {"ids": ids, "positions": positions, "gate": np.array(gate, np.float32)}
        return Outputs(*self.session.run(None, inputs))

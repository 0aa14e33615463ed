"""Runs an exported model on ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from gec_cli.detector.folder import GRAPH, ModelFolder
from gec_cli.detector.outputs import SCREENED, Outputs

_FAINT = 1e-6

# A model and its screen work in turn, so one arena serves both. A large first piece leaves fewer gaps, and
# what is never used of it takes no memory.
onnxruntime.create_and_register_allocator(
    onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    ),
    onnxruntime.OrtArenaCfg({"initial_chunk_size_bytes": 2**26}),
)


def open_session(graph: str | bytes, folder: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # One thread a batch, and a batch for each core: no core waits for another.
    options.intra_op_num_threads = 1
    # The graph is written fused, and looking for more to fuse only delays the start.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.log_severity_level = 3
    # Told the folder, it refuses weights that are symbolic links, of which model caches are made.
    if isinstance(graph, bytes):
        options.add_session_config_entry(
            "session.model_external_initializers_file_folder_path", str((folder / GRAPH).resolve().parent)
        )
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class OnnxBackend:
    def __init__(self, folder: ModelFolder) -> None:
        try:
            self.session = open_session(str(folder.path / GRAPH), folder.path)
        # ONNX Runtime's errors have no common base.
        except Exception as error:
            raise folder.damaged(f"cannot load its network: {str(error).splitlines()[0]}") from None
        self.can_rest = SCREENED in {value.name for value in self.session.get_overridable_initializers()}

    def __call__(
        self, ids: np.ndarray, positions: np.ndarray, gate: float, screened: Sequence[float] = ()
    ) -> Outputs:
        inputs = {"ids": ids, "positions": positions, "gate": np.array(gate, np.float32)}
        if screened and self.can_rest:
            chances = np.clip(screened, _FAINT, 1 - _FAINT)
            # The screen speaks of a word's first subword. The others wake only as neighbours.
            inputs[SCREENED] = np.full(ids.shape[0] * ids.shape[1], -1e4, np.float32)
            inputs[SCREENED][positions] = np.log(chances / (1 - chances))
        return Outputs(*self.session.run(None, inputs))

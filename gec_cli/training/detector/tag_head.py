"""Gives an exported model a part-of-speech head, and leaves its other answers exactly as they are.

Usage: python -m gec_cli.training.detector.tag_head MODEL_FOLDER TREEBANK
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from sklearn.linear_model import LogisticRegression

from gec_cli.corpora.lines import short_name
from gec_cli.corpora.treebank import tagged_pairs
from gec_cli.detector.folder import FORMAT, GRAPH, ModelFolder, writing_model
from gec_cli.detector.probing import Probe
from gec_cli.detector.subwords import Subwords
from gec_cli.detector.windows import WINDOW
from gec_cli.errors import GecError
from gec_cli.text.tokens import tokenize

_HEAD = ["part_of_speech.weight", "part_of_speech.bias"]


def add_tag_head(folder: ModelFolder, treebank: Path) -> None:
    """The head is a logistic regression on the encoder's last states."""
    manifest = folder.manifest
    if not folder.is_exported or "tags" in manifest.encoder:
        raise GecError(f"{folder.path}: must be exported, and have no part-of-speech head")
    probe = Probe(folder)
    output = probe.word_states
    states, tags = map(np.array, zip(*_examples(folder, probe, output, treebank), strict=True))
    mean, spread = states.mean(axis=0), states.std(axis=0) + 1e-6
    fitted = LogisticRegression(alpha=30, tol=1e-3, max_iter=200).fit((states - mean) / spread, tags)
    weight = fitted.coef_ / spread
    head = (part.astype(np.float32) for part in (weight, fitted.intercept_ - weight @ mean))

    model = onnx.load(folder.path / GRAPH, load_external_data=False)
    model.graph.initializer.extend(map(numpy_helper.from_array, head, _HEAD))
    model.graph.node.append(helper.make_node("Gemm", [output, *_HEAD], ["tag scores"], transB=1))
    model.graph.node.append(helper.make_node("ArgMax", ["tag scores"], ["tags"], axis=1, keepdims=0))
    model.graph.output.append(helper.make_empty_tensor_value_info("tags"))
    manifest.encoder["tags"], manifest.format = fitted.classes_.tolist(), FORMAT
    manifest.training.append({"tag_head": short_name(str(treebank))})
    with writing_model(folder.path, manifest) as draft:
        for name in manifest.checksums:
            shutil.copy(folder.path / name, draft)
        (draft / GRAPH).write_bytes(model.SerializeToString())


def _examples(
    folder: ModelFolder, probe: Probe, output: str, treebank: Path
) -> Iterator[tuple[np.ndarray, str]]:
    subwords = Subwords.of(folder)
    session, closed = probe.session([output]), np.array(np.inf, np.float32)
    for pair in tagged_pairs(treebank):
        ids, firsts = subwords.encode(tokens := tokenize(pair.source))
        if len(ids) <= WINDOW:
            inputs = {"ids": np.array([ids]), "positions": np.array(firsts[:-1]), "gate": closed}
            (states,) = session.run([output], inputs)
            tags = {tag.start: tag.type for tag in pair.tags}
            for token, state in zip(tokens, states, strict=True):
                if token.start in tags:
                    yield state, tags[token.start]


if __name__ == "__main__":
    add_tag_head(ModelFolder(sys.argv[1]), Path(sys.argv[2]))

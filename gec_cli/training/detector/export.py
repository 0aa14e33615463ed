"""Writes a model as the int8 ONNX folder that checks text without PyTorch."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import onnx
from onnx.external_data_helper import set_external_data

from gec_cli.corpora.lines import short_name
from gec_cli.corpora.pairs import read_pairs
from gec_cli.detector.folder import GRAPH, ModelFolder, check_destination, writing_model
from gec_cli.detector.weights import exported_tensors
from gec_cli.errors import GecError
from gec_cli.training.detector.graph import GraphBuilder
from gec_cli.training.detector.quantization import sample_inputs
from gec_cli.training.detector.resting import fit_resting
from gec_cli.training.detector.resting_graph import RestingGraphBuilder
from gec_cli.training.detector.start import Model, from_folder

# Git hosts warn about files above 50 MB.
_FILE_BYTES = 48_000_000
_INLINE_BYTES = 16_000
# In sentences.
_MOST_OF_A_CORPUS = 1500
_MOST_TO_ROUND_BY = 300

# The large channels are the same ones on any text, so a varied handful of sentences finds them.
_CALIBRATION = """\
Yesterday my brother and me goed to the market, and we buyed three kilo of apple.
"Why didn't you tell us?" she asked, closing the door behind her.
Run make_all.sh twice (see https://example.org/help) before you restart the server.
Allthough goverments has spend alot of money in education, many childs still cant reading.
In 2019, the committee's report found that 42% of patients had not been told about the risks.
i am intrested for this job because i has many experiences
Dear Sir or Madam,
The old lighthouse, which had stood on the cliff for two centuries, finally fell into the sea last winter.
If I would have known that, I will not came here; its to late now!
Mitochondria convert the energy stored in glucose into a form that cells are able to use.
On the other hand there is a lot of peoples who thinks that public transport are more better then cars.
Could you please explain me how does this machine works?
Installing on Windows and macOS
Professor Okonkwo-Lindqvist flew from Lagos to Reykjavik on tuesday, but her luggages was lost.
We look forward to hear from you, and we hope you enjoy to stay in our the hotel."""


def export(
    source: str,
    output: Path,
    calibration: Sequence[str] = (),
    others: Sequence[str] = (),
    rounded_as: str | None = None,
    rest_after: int | None = None,
) -> None:
    check_destination(output)
    earlier = _earlier_export(rounded_as) if rounded_as else {}
    own = [pair.source for corpus in calibration for pair in _some(read_pairs(corpus), _MOST_OF_A_CORPUS)]
    sentences = _CALIBRATION.splitlines() + _some(own, _MOST_TO_ROUND_BY)
    model = from_folder(folder := ModelFolder(source))
    _average(model, others)
    network = model.network.eval()
    if network.encoder.config.hidden_act not in ("gelu", "relu"):
        raise GecError(f"{source}: only encoders with the GELU or ReLU activation can be exported")
    builder: Callable[..., GraphBuilder] = GraphBuilder
    if rest_after:
        resting = fit_resting(model, folder, own, rest_after)
        builder = partial(RestingGraphBuilder, resting=resting)
        model.manifest.training.append({"rest_after": rest_after, "data": list(map(short_name, calibration))})
    graph = builder(network, sample_inputs(network, model.subwords, sentences), earlier).build()
    _spread_over_files(graph)
    with writing_model(output, model.manifest) as draft:
        model.write_lookups(draft, output)
        onnx.save(graph, draft / GRAPH)
        # onnx makes its data files private; a model is as readable as any other file.
        for weights in draft.glob("weights-*.bin"):
            weights.chmod((draft / GRAPH).stat().st_mode)


def _some[Item](items: Sequence[Item], most: int) -> list[Item]:
    return Random(0).sample(items, min(len(items), most))


def _earlier_export(name: str) -> dict[str, np.ndarray]:
    folder = ModelFolder(name)
    if not folder.is_exported:
        raise GecError(f"{name}: is not exported, so it has no rounding to keep")
    return exported_tensors(folder)


def _average(model: Model, others: Sequence[str]) -> None:
    """Runs from one start lie in one basin of the loss, and their mean is usually better than any."""
    state = model.network.state_dict()
    for count, name in enumerate(others, 2):
        other = from_folder(ModelFolder(name))
        if (other.manifest.encoder, other.vocabulary) != (model.manifest.encoder, model.vocabulary):
            raise GecError(f"{name}: has another encoder or vocabulary, so it cannot be averaged in")
        for key, tensor in other.network.state_dict().items():
            state[key].lerp_(tensor, 1 / count)
        model.manifest.training.append({"averaged_with": short_name(name)})


def _spread_over_files(model: onnx.ModelProto) -> None:
    number, used = 1, 0
    for tensor in model.graph.initializer:
        size = len(tensor.raw_data)
        # In a file apart, so that the other files stay as they were without it.
        if size > _INLINE_BYTES and tensor.name.startswith("resting."):
            set_external_data(tensor, "weights-resting.bin")
        elif size > _INLINE_BYTES:
            if used and used + size > _FILE_BYTES:
                number, used = number + 1, 0
            set_external_data(tensor, f"weights-{number}.bin")
            used += size

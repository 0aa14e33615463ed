"""Distillation: a small network learns to give a large one's states and probabilities."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss

from gec_cli.detector.folder import ModelFolder
from gec_cli.detector.network import Network, Tags
from gec_cli.detector.operations import OPERATION_IDS
from gec_cli.detector.probing import Probe
from gec_cli.detector.windows import Window, batches, stacked, windows
from gec_cli.errors import GecError
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.sampling import Group
from gec_cli.training.detector.start import from_folder

# Labels say something of one word in ten, the states of every word.
_STATE_WEIGHT = 3.0
# The word heads are the dearest part, so they learn only where the teacher might use them.
_WORTH_TEACHING = 0.03
_NEEDS_A_WORD = [OPERATION_IDS["replace"], OPERATION_IDS["respell"]]


class Lesson(NamedTuple):
    rows: Tensor
    """The words of a batch that the teacher has read."""
    states: Tensor


class Teacher:
    """Reads each sentence once, in int8, and keeps its states in memory: 1.5 kB a word for the default."""

    def __init__(self, model: str) -> None:
        self.folder = ModelFolder(model)
        if not self.folder.is_exported:
            raise GecError(f"{model}: a teacher must be exported; run gec export")
        self.model = from_folder(self.folder)
        self.states: dict[str, Tensor] = {}

    def read(self, sentences: Iterable[str]) -> None:
        unread = list(dict.fromkeys(sentences))
        encodings = (self.model.subwords.encode(tokenize(sentence)) for sentence in unread)
        # A run-on that needs several windows is left to its labels.
        whole = (found[0] for n, ids in enumerate(encodings) if len(found := list(windows(n, ids))) == 1)
        probe = Probe(self.folder)
        ((output, *_),) = probe.inputs_of("Gemm")
        session = probe.session([output])

        def read_batch(batch: list[Window]) -> None:
            ids, positions = stacked(batch)
            shut = np.array(np.inf, np.float32)
            (states,) = session.run([output], {"ids": ids, "positions": positions, "gate": shut})
            parts = torch.from_numpy(states).half().split([len(window.positions) for window in batch])
            self.states |= {unread[window.sentence]: part for window, part in zip(batch, parts, strict=True)}

        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            list(pool.map(read_batch, batches(list(whole), self.model.network.tagger.in_features)))

    def lesson(self, groups: list[Group]) -> Lesson:
        rows, states = [], [torch.empty(0, self.model.network.tagger.in_features)]
        for pair in (pair for group in groups for pair in group):
            rows += [pair.source in self.states] * (len(tokenize(pair.source)) + 1)
            if pair.source in self.states:
                states.append(self.states[pair.source].float())
        return Lesson(torch.tensor(rows), torch.cat(states))


class Imitation(nn.Module):
    """The loss for differing from the teacher. Only the projection onto its states is trained."""

    mean: Tensor
    spread: Tensor

    def __init__(self, teacher: Teacher, width: int) -> None:
        super().__init__()
        heads = teacher.model.network.requires_grad_(False)
        self.tagger, self.replacement, self.insertion = heads.tagger, heads.replacement, heads.insertion
        self.projection = nn.Linear(width, heads.tagger.in_features)
        # A few channels are huge, and would be all that the student learned.
        sample = torch.cat([teacher.states[sentence] for sentence in sorted(teacher.states)[::50][:2000]])
        self.register_buffer("mean", sample.float().mean(dim=0))
        self.register_buffer("spread", sample.float().std(dim=0).clamp(min=1e-3))

    def forward(self, student: Network, states: Tensor, lesson: Lesson) -> Tensor:
        rows, wanted = (tensor.to(states.device) for tensor in lesson)
        states = states[rows]
        standard = (wanted - self.mean) / self.spread
        loss = _STATE_WEIGHT * mse_loss(self.projection(states).float(), standard, reduction="sum")
        loss = loss / wanted.shape[1]
        tags, taught = student.tag(states), Tags.of(self.tagger(wanted).float())
        for logits, target in ((tags.error, taught.error), (tags.missing, taught.missing)):
            loss = loss + binary_cross_entropy_with_logits(logits, target.sigmoid(), reduction="sum")
        operations = taught.operation.softmax(dim=1)
        loss = loss + cross_entropy(tags.operation, operations, reduction="sum")
        for head, master, chances in (
            (student.replacement, self.replacement, operations[:, _NEEDS_A_WORD].sum(dim=1)),
            (student.insertion, self.insertion, taught.missing.sigmoid()),
        ):
            used = chances > _WORTH_TEACHING
            words = master(wanted[used]).float().softmax(dim=1) * chances[used, None].sqrt()
            loss = loss + cross_entropy(head(states[used]).float(), words, reduction="sum")
        return loss

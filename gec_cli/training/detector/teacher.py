"""Distillation: a small network learns to give a large one's states and probabilities."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss

from gec_cli.detector.folder import ModelFolder
from gec_cli.detector.network import Network
from gec_cli.detector.operations import OPERATION_IDS
from gec_cli.detector.probing import Probe
from gec_cli.detector.windows import Window, batches, stacked
from gec_cli.training.detector.batches import Batch

# Labels say something of one word in ten, the states of every word.
_STATE_WEIGHT = 2.0
_TAG_WEIGHT = 0.1
# The word heads are the dearest part, so they learn only where the teacher might use them.
_WORTH_TEACHING = 0.03
_NEEDS_A_WORD = [OPERATION_IDS["replace"], OPERATION_IDS["respell"]]


class Teacher:
    """Reads each batch on the student's device, so that each process reads only its own share."""

    def __init__(self, folder: ModelFolder, network: Network, sample: Batch) -> None:
        self.network = network.to(sample.ids.device).requires_grad_(False).eval()
        self.read = _IntegerReader(folder) if folder.is_exported and sample.ids.is_cpu else self._read
        # A few channels are huge, and would be all that the student learned.
        states = self.read(sample)
        self.mean, self.spread = states.mean(dim=0), states.std(dim=0).clamp(min=1e-3)

    @torch.no_grad()
    def _read(self, batch: Batch) -> Tensor:
        return self.network(batch.teacher_ids, batch.teacher_positions, batch.teacher_mask).float()


class _IntegerReader:
    """On a CPU, int8 is six times as fast. The states are kept for later epochs."""

    def __init__(self, folder: ModelFolder) -> None:
        probe = Probe(folder)
        self.output = probe.word_states
        self.session, self.width = probe.session([self.output]), folder.manifest.encoder["hidden_size"]
        self.states: dict[bytes, Tensor] = {}

    def __call__(self, batch: Batch) -> Tensor:
        rows, places = np.divmod(batch.teacher_positions.numpy(), batch.teacher_ids.shape[1])
        sentences = [
            ids[mask].numpy() for ids, mask in zip(batch.teacher_ids, batch.teacher_mask, strict=True)
        ]
        keys = [ids.tobytes() + places[rows == n].tobytes() for n, ids in enumerate(sentences)]
        unread = [
            Window(n, 0, ids.tolist(), places[rows == n].tolist())
            for n, ids in enumerate(sentences)
            if keys[n] not in self.states
        ]
        work = list(batches(unread, self.width))
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            for some, states in zip(work, pool.map(self._run, work), strict=True):
                self.states.update(zip((keys[window.sentence] for window in some), states, strict=True))
        return torch.cat([self.states[key] for key in keys]).float()

    def _run(self, some: list[Window]) -> Sequence[Tensor]:
        ids, positions = stacked(some)
        inputs = {"ids": ids, "positions": positions, "gate": np.array(np.inf, np.float32)}
        (states,) = self.session.run([self.output], inputs)
        return torch.from_numpy(states).half().split([len(window.positions) for window in some])


class Imitation(nn.Module):
    """The loss for differing from the teacher. Only the projection onto its states is trained."""

    def __init__(self, teacher: Teacher, student: Network) -> None:
        super().__init__()
        self.teacher = teacher
        self.projection = nn.Linear(student.tagger.in_features, teacher.network.tagger.in_features)
        # From zero, so that a trained student is not pulled about while the projection learns.
        nn.init.zeros_(self.projection.weight)

    def forward(self, student: Network, states: Tensor, batch: Batch) -> Tensor:
        master = self.teacher.network
        (rows,) = batch.taught.nonzero().T
        states, wanted = states[rows], self.teacher.read(batch)[rows]
        standard = (wanted - self.teacher.mean) / self.teacher.spread
        distance = mse_loss(self.projection(states).float(), standard, reduction="sum") / wanted.shape[1]
        loss = _STATE_WEIGHT * distance
        tags, taught = student.tag(states), master.tag(wanted)
        for logits, target in ((tags.error, taught.error), (tags.missing, taught.missing)):
            loss = loss + binary_cross_entropy_with_logits(logits, target.sigmoid(), reduction="sum")
        operations = taught.operation.softmax(dim=1)
        loss = loss + cross_entropy(tags.operation, operations, reduction="sum")
        if student.part_of_speech and master.part_of_speech:
            parts = master.part_of_speech(wanted).float().softmax(dim=1)
            loss = loss + _TAG_WEIGHT * cross_entropy(
                student.part_of_speech(states).float(), parts, reduction="sum"
            )
        for head, model, chances in (
            (student.replacement, master.replacement, operations[:, _NEEDS_A_WORD].sum(dim=1)),
            (student.insertion, master.insertion, taught.missing.sigmoid()),
        ):
            (used,) = (chances > _WORTH_TEACHING).nonzero().T
            words = model(wanted[used]).float().softmax(dim=1) * chances[used, None].sqrt()
            loss = loss + cross_entropy(head(states[used]).float(), words, reduction="sum")
        return loss

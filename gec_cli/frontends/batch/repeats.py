"""The edits of recent sentences, so that a repeated one is checked once."""

import io
import json
import pickle
from collections.abc import Iterable
from dataclasses import dataclass, is_dataclass
from enum import Enum
from functools import cache, lru_cache
from hashlib import blake2b

from gec_cli.frontends.batch.workers.workers import Checked
from gec_cli.options import Options
from gec_cli.text.sentences import Sentence

REMEMBERED_SENTENCES = 30_000
# A longer one seldom comes again, and its edits could take any amount of memory.
_LONGEST_REMEMBERED = 1000


@dataclass(slots=True)
class Answer:
    """Is shared by every batch that has the sentence. The first of them asks, and fills it in."""

    question: bytes
    """A digest of the sentence and the options."""
    is_asked: bool = False
    packed: bytes = b""
    """A third of the size of the edits themselves."""

    def fill(self, checked: Checked) -> None:
        self.packed = pickle.dumps(list(checked)) if any(checked) else b""

    @property
    def checked(self) -> Checked:
        return Checked(*pickle.loads(self.packed)) if self.packed else Checked([], [])


def is_only_data(packed: bytes) -> bool:
    """Others may be able to write to a cache, so an answer from there must not be able to run anything."""
    try:
        return not packed or isinstance(_DataUnpickler(io.BytesIO(packed)).load(), list)
    except Exception:
        return False


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        if module.startswith(("gec_cli.correction.", "gec_cli.text.")) and name.isidentifier():
            found = super().find_class(module, name)
            if isinstance(found, type) and (issubclass(found, tuple | Enum) or is_dataclass(found)):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} has no place in an answer")


class Repeats:
    """Forgets the sentence that was seen longest ago. It keeps digests, not text."""

    def __init__(self) -> None:
        self._answer = lru_cache(REMEMBERED_SENTENCES)(Answer)

    def answers(
        self, sentences: Iterable[Sentence], options: Options, with_probabilities: bool
    ) -> dict[Sentence, Answer]:
        key = _digest_of(options, with_probabilities)
        return {
            sentence: (self._answer if len(sentence.text) <= _LONGEST_REMEMBERED else Answer)(
                blake2b(repr(sentence).encode(), key=key, digest_size=16).digest()
            )
            for sentence in sentences
        }


@cache
def _digest_of(options: Options, with_probabilities: bool) -> bytes:
    """The same in every process, which the order of a set is not."""
    return blake2b(json.dumps([vars(options), with_probabilities], default=sorted).encode()).digest()

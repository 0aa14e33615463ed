"""The edits of recent sentences, so that a repeated one is checked once."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import TYPE_CHECKING

from gec_cli.options import Options
from gec_cli.text.sentences import Sentence

if TYPE_CHECKING:
    from gec_cli.correction.edits import Edit

REMEMBERED_SENTENCES = 30_000
# A longer one seldom comes again, and its edits could take any amount of memory.
_LONGEST_REMEMBERED = 1000


@dataclass(slots=True)
class Answer:
    """Is shared by every batch that has the sentence. The first of them asks, and fills it in."""

    is_asked: bool = False
    _packed: bytes = b""
    """A third of the size of the edits themselves."""

    def fill(self, edits: list["Edit"]) -> None:
        self._packed = pickle.dumps(edits) if edits else b""

    @property
    def edits(self) -> list["Edit"]:
        return pickle.loads(self._packed) if self._packed else []


class Repeats:
    """Forgets the sentence that was seen longest ago. It keeps digests, not text."""

    def __init__(self) -> None:
        self._answer = lru_cache(REMEMBERED_SENTENCES)(lambda _digest: Answer())
        self._numbers: dict[Options, int] = {}

    def answers(self, sentences: Iterable[Sentence], options: Options) -> dict[Sentence, Answer]:
        number = self._numbers.setdefault(options, len(self._numbers))
        return {
            sentence: self._answer(_digest(number, sentence))
            if len(sentence.text) <= _LONGEST_REMEMBERED
            else Answer()
            for sentence in sentences
        }


def _digest(*values: object) -> int:
    return int.from_bytes(blake2b(repr(values).encode(), digest_size=15).digest())

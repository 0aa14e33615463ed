"""Inputs as batches of about equal work: small files share one, and a large file fills many."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from gec_cli.errors import GecError
from gec_cli.frontends.batch.scopes import sentences_in
from gec_cli.frontends.inputs.parts import Part, read_parts
from gec_cli.frontends.inputs.sources import Source
from gec_cli.options import Options
from gec_cli.text.sentences import Sentence

# Only sentences of one length are run together, and this much prose has enough of each length.
BATCH_CHARACTERS = 64_000
# Records and markup may hold little prose, but what surrounds it is in memory too.
_BATCH_BYTES = 500_000
_BYTES_PER_PART = 1000


@dataclass
class Batch:
    options: Options = field(default_factory=Options)
    is_cached: bool = False
    """Whether its answers may be kept between runs."""
    entries: list[Part | GecError] = field(default_factory=list)
    """In the order of the output. A part comes in the batch that has its last sentences."""
    sentences: list[Sentence] = field(default_factory=list)
    characters: int = 0
    size: float = 0
    """The bytes of input that it answers for."""

    @property
    def only_refuses(self) -> bool:
        return (
            not self.sentences
            and bool(self.entries)
            and all(isinstance(entry, GecError) for entry in self.entries)
        )


class _Gatherer:
    def __init__(self, whole: bool, is_given_up: Callable[[Source], bool]) -> None:
        self.whole = whole
        self.is_given_up = is_given_up
        self.batch = Batch()
        self.parts = 0

    def take(self) -> Batch:
        batch, self.batch, self.parts = self.batch, Batch(self.batch.options, self.batch.is_cached), 0
        return batch

    def read(self, source: Source) -> Iterator[Batch]:
        may_wait = source.size is None
        kind = source.options, not (may_wait or source.is_stdin)
        # Even an empty batch is due before a wait, which is the time to load the model.
        if may_wait or (self.batch.entries and (self.batch.options, self.batch.is_cached) != kind):
            yield self.take()
        self.batch.options, self.batch.is_cached = kind
        for part in read_parts(source, self.whole):
            yield from self._add(part)
            if may_wait or self._is_full():
                yield self.take()
            if self.is_given_up(source):
                return

    def _add(self, part: Part) -> Iterator[Batch]:
        sentences = list(sentences_in(part))
        size = len(part.document.text if part.data is None else part.data)
        prose = sum(len(sentence.text) for sentence in sentences)
        for sentence in sentences:
            if self._is_full():
                yield self.take()
            self.batch.sentences.append(sentence)
            self.batch.characters += len(sentence.text)
            self.batch.size += size * len(sentence.text) / prose
        self.batch.size += 0 if prose else size
        self.batch.entries.append(part)
        self.parts += 1

    def _is_full(self) -> bool:
        held = self.batch.size + self.parts * _BYTES_PER_PART
        return self.batch.characters >= BATCH_CHARACTERS or held >= _BATCH_BYTES


def batches(
    sources: Iterable[Source | GecError], whole: bool, is_given_up: Callable[[Source], bool]
) -> Iterator[Batch]:
    """Each is given once there is enough to do, or more may be slow to come."""
    gatherer = _Gatherer(whole, is_given_up)
    for source in sources:
        try:
            if isinstance(source, GecError):
                raise source
            yield from gatherer.read(source)
        except GecError as error:
            gatherer.batch.entries.append(error.with_traceback(None))
    if gatherer.batch.entries:
        yield gatherer.take()

"""Keeps the workers busy with a bounded number of batches, and gives the answers in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from threading import Thread
from typing import TYPE_CHECKING

from gec_cli.frontends.batch.batches import Batch
from gec_cli.frontends.batch.repeats import Answer, Repeats, is_only_data
from gec_cli.frontends.batch.workers.workers import Answers, Checked, Workers
from gec_cli.text.sentences import Sentence

if TYPE_CHECKING:
    from gec_cli.frontends.batch.cache import Cache

# How often to ask whether the workers are still there.
_POLL_SECONDS = 1


@dataclass
class _Pending:
    batch: Batch
    answers: dict[Sentence, Answer]
    asked: list[Sentence]
    future: Future[Answers]


class Window:
    """Call `oldest`, then `take_answers`, in turn. Reading and checking go on while the caller reports."""

    def __init__(
        self,
        batches: Iterator[Batch],
        workers: Workers,
        cache: Callable[[], "Cache"] | None,
        looks_ahead: bool,
        with_probabilities: bool,
    ) -> None:
        self._batches = batches
        self._workers = workers
        self._cache = cache
        self._looks_ahead = looks_ahead
        self._with_probabilities = with_probabilities
        self._repeats = Repeats()
        self._pending: deque[_Pending] = deque()
        self._coming: Future[Batch | None] | None = self._read_next()

    def oldest(self) -> Batch | None:
        """None at the end of the input."""
        if self._coming and not self._pending:
            self._admit(self._coming.result())
        return self._pending[0].batch if self._pending else None

    def take_answers(self) -> dict[Sentence, Checked]:
        """Those of the oldest batch."""
        oldest = self._pending[0]
        while True:
            # Asked in any case, as this is what notices a cluster with no workers.
            room = len(self._pending) < self._workers.capacity()
            coming = self._coming if room and self._looks_ahead else None
            awaited: list[Future] = [oldest.future, coming] if coming else [oldest.future]
            wait(awaited, _POLL_SECONDS, FIRST_COMPLETED)
            if coming and coming.done():
                self._admit(coming.result())
            elif oldest.future.done():
                break
        self._pending.popleft()
        for sentence, checked in zip(oldest.asked, self._workers.result(oldest.future), strict=True):
            oldest.answers[sentence].fill(checked)
        if cache := self._cache_for(oldest.batch):
            new = (oldest.answers[sentence] for sentence in oldest.asked)
            cache.put({answer.question: answer.packed for answer in new})
        return {sentence: answer.checked for sentence, answer in oldest.answers.items()}

    def _admit(self, batch: Batch | None) -> None:
        if batch is None:
            self._coming = None
            return
        answers = self._repeats.answers(batch.sentences, batch.options, self._with_probabilities)
        asked = [sentence for sentence, answer in answers.items() if not answer.is_asked]
        for sentence in asked:
            answers[sentence].is_asked = True
        if cache := self._cache_for(batch):
            known = cache.get([answers[sentence].question for sentence in asked])
            known = {question: packed for question, packed in known.items() if is_only_data(packed)}
            for answer in answers.values():
                answer.packed = known.get(answer.question, answer.packed)
            asked = [sentence for sentence in asked if answers[sentence].question not in known]
        if batch.only_refuses or (cache and not asked):
            # Neither waits for the model.
            future: Future[Answers] = Future()
            future.set_result([])
        else:
            future = self._workers.submit(asked, batch.options, self._with_probabilities)
        self._pending.append(_Pending(batch, answers, asked, future))
        self._coming = self._read_next()

    def _cache_for(self, batch: Batch) -> "Cache | None":
        return self._cache() if self._cache and batch.is_cached and not batch.only_refuses else None

    def _read_next(self) -> Future[Batch | None]:
        future: Future[Batch | None] = Future()

        def read() -> None:
            try:
                future.set_result(next(self._batches, None))
            except BaseException as error:
                future.set_exception(error)

        # Python would not exit while an executor's thread waits for a pipe.
        Thread(target=read, daemon=True).start()
        return future

"""Shares one checker among tasks: waiting sentences are checked together, and long texts take turns."""

import asyncio
import math
from collections import deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from gec_cli.checker import Checker
from gec_cli.correction.edits import Edit
from gec_cli.options import Options
from gec_cli.text.sentences import Sentence

Edits = dict[Sentence, list[Edit]]

# In characters. A turn is what a short text may have to wait for; a round is the turns checked together.
_TURN, _ROUND = 3000, 24_000
# While one round is in Python and another's clients are being answered, a third keeps the network busy.
_ROUNDS_AT_ONCE = 3
# Each run of the network costs as much again as a sentence does, so small rounds are dear. Busy clients
# come straight back with more, and for this many seconds the next round waits for its share of them.
_GATHERING = 0.05


@dataclass(eq=False)
class _Job:
    unchecked: list[Sentence]
    options: Options
    edits: Edits
    finished: asyncio.Future[None]

    def take_turn(self) -> list[Sentence]:
        turn, size = [], 0
        while self.unchecked and size < _TURN:
            turn.append(self.unchecked.pop())
            size += len(turn[-1].text)
        return turn


_Round = dict[_Job, list[Sentence]]


class Scheduler:
    """For use from one event loop."""

    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._threads = ThreadPoolExecutor(_ROUNDS_AT_ONCE)
        self._waiting: deque[_Job] = deque()
        self._running: dict[asyncio.Task[None], _Round] = {}
        self._gathering: asyncio.TimerHandle | None = None
        self._expected = 1
        """The jobs that a round waits for."""
        # Word lists load on first use, which no user should wait for.
        checker.check("She dont recieve an letters.")

    async def fill(self, edits: Edits, sentences: Iterable[Sentence], options: Options) -> None:
        """Adds the sentences that `edits` lacks. If cancelled, it keeps those done and drops the rest."""
        # Only sentences of one length share a batch, so like lengths go in the same turn.
        unchecked = sorted((s for s in sentences if s not in edits), key=lambda s: len(s.text))
        if unchecked:
            job = _Job(unchecked, options, edits, asyncio.get_running_loop().create_future())
            self._waiting.append(job)
            self._start_rounds()
            await job.finished

    def _start_rounds(self) -> None:
        self._waiting = deque(job for job in self._waiting if not job.finished.done())
        while len(self._waiting) >= self._expected and len(self._running) < _ROUNDS_AT_ONCE:
            turns = self._next_round()
            task = asyncio.create_task(self._run(turns))
            self._running[task] = turns
            task.add_done_callback(self._after_round)

    def _after_round(self, task: asyncio.Task[None]) -> None:
        self._expected = max(self._expected, self._share())
        del self._running[task]
        if self._gathering:
            self._gathering.cancel()
        if not task.cancelled():
            self._gathering = asyncio.get_running_loop().call_later(_GATHERING, self._stop_gathering)
            self._start_rounds()

    def _stop_gathering(self) -> None:
        self._expected = 1
        self._start_rounds()

    def _share(self) -> int:
        """Of all the jobs in hand, for one round."""
        return math.ceil(len(set(self._waiting).union(*self._running.values())) / _ROUNDS_AT_ONCE)

    def _next_round(self) -> _Round:
        options, most = self._waiting[0].options, max(self._share(), self._expected)
        turns: _Round = {}
        size = 0
        for job in list(self._waiting):
            if job.options == options and size < _ROUND and len(turns) < most:
                self._waiting.remove(job)
                turns[job] = job.take_turn()
                size += sum(len(sentence.text) for sentence in turns[job])
        return turns

    async def _run(self, turns: _Round) -> None:
        first = next(iter(turns))
        sentences = [sentence for turn in turns.values() for sentence in turn]
        try:
            edits = await asyncio.get_running_loop().run_in_executor(
                self._threads, self._checker.check_sentences, sentences, first.options
            )
        except Exception as error:
            if len(turns) > 1:
                # A text that trips the checker must not fail those beside it.
                for job, turn in turns.items():
                    await self._run({job: turn})
            elif not first.finished.done():
                first.finished.set_exception(error)
            return
        for job, turn in turns.items():
            job.edits.update((sentence, edits[sentence]) for sentence in turn)
            if job.unchecked:
                self._waiting.append(job)
            elif not job.finished.done():
                job.finished.set_result(None)

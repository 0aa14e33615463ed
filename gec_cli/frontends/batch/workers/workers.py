"""What all kinds of workers share: an executor, and a function for it to run."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import TYPE_CHECKING, Self

from gec_cli.options import Options
from gec_cli.text.sentences import Sentence

if TYPE_CHECKING:
    from gec_cli.checker import Checker
    from gec_cli.correction.edits import Edit

Answers = list[list["Edit"]]
"""The edits of each sentence."""
Task = Callable[[], Answers]


class Workers:
    def __init__(self, executor: Executor, checker: Callable[[], "Checker"], capacity: int) -> None:
        """`checker` is called where the work is done, for each batch, and gives that worker's own."""
        self._executor = executor
        self._checker = checker
        self._capacity = capacity

    def capacity(self) -> int:
        """How many batches to have under way."""
        return self._capacity

    def submit(self, sentences: list[Sentence], options: Options) -> Future[Answers]:
        return self._start(partial(_check, self._checker, sentences, options))

    def result(self, future: Future[Answers]) -> Answers:
        return future.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, failure: BaseException | None, _traceback: object) -> None:
        # After these two the process ends at once, and its workers with it.
        if not isinstance(failure, KeyboardInterrupt | BrokenPipeError):
            self._stop()

    def _start(self, task: Task) -> Future[Answers]:
        return self._executor.submit(task)

    def _stop(self) -> None:
        self._executor.shutdown(cancel_futures=True)


def _check(checker: Callable[[], "Checker"], sentences: list[Sentence], options: Options) -> Answers:
    edits = checker().check_sentences(sentences, options)
    return [edits[sentence] for sentence in sentences]

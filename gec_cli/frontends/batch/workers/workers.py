"""What all kinds of workers share: an executor, and a function for it to run."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Self

from gec_cli.options import Options
from gec_cli.text.finding import TokenProbability
from gec_cli.text.sentences import Sentence

if TYPE_CHECKING:
    from gec_cli.checker import Checker
    from gec_cli.correction.analysis import Analysis
    from gec_cli.correction.edits import Edit


class Checked(NamedTuple):
    """What a worker says of one sentence."""

    edits: list["Edit"]
    probabilities: list[TokenProbability]
    """Empty unless they were asked for."""


Answers = list[Checked]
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

    def submit(
        self, sentences: list[Sentence], options: Options, with_probabilities: bool
    ) -> Future[Answers]:
        return self._start(partial(_check, self._checker, sentences, options, with_probabilities))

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


def _check(
    checker: Callable[[], "Checker"], sentences: list[Sentence], options: Options, with_probabilities: bool
) -> Answers:
    probabilities: dict[Sentence, list[TokenProbability]] = {}

    def note(analysis: "Analysis") -> None:
        probabilities[analysis.sentence] = analysis.probabilities

    edits = checker().check_sentences(sentences, options, note if with_probabilities else None)
    return [Checked(edits[sentence], probabilities.get(sentence, [])) for sentence in sentences]

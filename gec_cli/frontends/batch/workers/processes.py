"""Workers that are processes of one thread each."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from gec_cli.errors import GecError
from gec_cli.frontends.batch.workers.loading import Order
from gec_cli.frontends.batch.workers.workers import Answers, Task, Workers

_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    # A new process would import a `signal.py` that lies in the folder being checked.
    "PYTHONSAFEPATH": "1",
    # After Ctrl-C, Python's resource tracker removes the pool's locks, which needs no telling.
    "PYTHONWARNINGS": "ignore:resource_tracker",
}


class ProcessWorkers(Workers):
    def __init__(self, order: Order, count: int) -> None:
        os.environ.update(_ENVIRONMENT)
        # Not forked, as this process has threads.
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
        super().__init__(pool, order.checker, capacity=2 * count)

    def _start(self, task: Task) -> Future[Answers]:
        with _naming_failures(), _holding_ctrl_c():
            return super()._start(task)

    def result(self, future: Future[Answers]) -> Answers:
        with _naming_failures():
            return future.result()


@contextmanager
def _naming_failures() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise GecError("a worker process died; if memory ran out, use fewer --jobs") from None


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, and so prints no traceback even while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent() -> None:
    """A worker ends when its parent does, however that ends."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()

"""The workers of a Dask cluster."""

import logging
import pickle
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from distributed import Client, KilledWorker, get_worker
from distributed.versions import VersionMismatchWarning

from gec_cli.errors import GecError
from gec_cli.frontends.batch.workers.loading import Order
from gec_cli.frontends.batch.workers.workers import Answers, Task, Workers

if TYPE_CHECKING:
    from gec_cli.checker import Checker

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 10
# Long enough for a dead worker to be started again.
NEXT_WORKER_SECONDS = 120


class _Client(Client):
    def __del__(self) -> None:
        """Dask's own waits, then prints a traceback, for a client that never connected."""


class _RunWhenUnpickled:
    """Lets a task travel as plain bytes. Dask shuts down a worker that lacks a module which a task names."""

    def __init__(self, task: Task) -> None:
        self._task = task

    def __reduce__(self) -> tuple[Task, tuple[()]]:
        return self._task, ()


class ClusterWorkers(Workers):
    """Dask itself gives a dead worker's batches to the others."""

    def __init__(self, order: Order, address: str) -> None:
        # Dask's tracebacks and tables would bury the one line that says what is wrong.
        logging.disable()
        warnings.simplefilter("ignore", VersionMismatchWarning)
        self._address = address
        try:
            self._client = _Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise GecError(f"{address}: no Dask scheduler answers there") from None
        except Exception as error:
            raise GecError(f"{address}: cannot connect to a Dask scheduler: {_first_line(error)}") from None
        executor = self._client.get_executor(pure=False)
        super().__init__(executor, partial(_worker_checker, order), capacity=0)
        self._patience = FIRST_WORKER_SECONDS
        self._last_staffed = time.monotonic()

    def capacity(self) -> int:
        """Follows the cluster as it grows and shrinks."""
        with self._naming_failures():
            threads = sum(self._client.nthreads().values())
        if threads:
            self._patience, self._last_staffed = NEXT_WORKER_SECONDS, time.monotonic()
        elif time.monotonic() - self._last_staffed > self._patience:
            raise GecError(f"{self._address}: the scheduler has no workers; start some with dask worker")
        return 2 * threads

    def result(self, future: Future[Answers]) -> Answers:
        with self._naming_failures():
            return future.result()

    def _start(self, task: Task) -> Future[Answers]:
        with self._naming_failures():
            return super()._start(partial(pickle.loads, pickle.dumps(_RunWhenUnpickled(task))))

    def _stop(self) -> None:
        # The scheduler drops the batches of a client that has left.
        self._client.close()

    @contextmanager
    def _naming_failures(self) -> Iterator[None]:
        try:
            yield
        except GecError:
            raise
        except KilledWorker:
            raise GecError(f"{self._address}: one batch killed every worker that took it") from None
        except Exception as error:
            if self._client.status != "running" or isinstance(error, CancelledError | OSError):
                raise GecError(f"{self._address}: lost the connection to the scheduler") from None
            advice = "every worker needs the same gec as here"
            raise GecError(f"{self._address}: the cluster failed ({_first_line(error)}); {advice}") from None


def _worker_checker(order: Order) -> "Checker":
    worker = get_worker()
    try:
        return order.checker(worker.state.nthreads)
    except GecError as error:
        raise GecError(f"{worker.address}: {error}") from None


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__

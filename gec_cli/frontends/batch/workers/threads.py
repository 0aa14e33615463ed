"""Workers in this process, which share one checker."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from gec_cli.frontends.batch.workers.workers import Workers

if TYPE_CHECKING:
    from gec_cli.checker import Checker

# While one batch is between two passes, in Python, another keeps the detector's threads fed.
_BATCHES_AT_ONCE = 2


def thread_workers(checker: Callable[[], "Checker"], on_one_core: bool) -> Workers:
    threads = 1 if on_one_core else _BATCHES_AT_ONCE
    return Workers(ThreadPoolExecutor(threads), checker, capacity=threads + 1)

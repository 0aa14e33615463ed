"""Workers in this process, which share one checker."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from gec_cli.frontends.workers.workers import Workers

if TYPE_CHECKING:
    from gec_cli.checker import Checker

# While one batch is between two passes, in Python, another keeps the detector's threads fed.
_BATCHES_AT_ONCE = 2
# A detector's thread needs the interpreter between two runs, and would wait 5 ms for it each time.
_SWITCH_SECONDS = 0.0005


def thread_workers(checker: Callable[[], "Checker"], on_one_core: bool) -> Workers:
    threads = 1 if on_one_core else _BATCHES_AT_ONCE
    if not on_one_core:
        sys.setswitchinterval(_SWITCH_SECONDS)
    return Workers(ThreadPoolExecutor(threads), checker, capacity=threads + 1)

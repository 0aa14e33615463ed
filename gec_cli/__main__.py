"""The `gec` process: settings that suit a command, and that a library must leave to its host."""

import atexit
import gc
import os
import sys

_CHECKING = (["correct"], ["detect"], ["lsp"], ["serve"])
_M_ARENA_MAX = -8


def run() -> None:
    # Checking makes few cycles, and the default hunts for them all through the word lists.
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)
    if sys.argv[1:2] in _CHECKING:
        # numpy would start a spinning thread on each core, for products that checking never asks of it.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        _share_one_heap()
    from gec_cli.frontends.commands.main import main

    main(prog_name="gec")


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own, and what one frees is of no use to the others."""
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_ARENA_MAX, 1)


if __name__ == "__main__":
    run()

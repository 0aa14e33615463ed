"""The `gec` process: settings that suit a command, and that a library must leave to its host."""

import atexit
import gc
import os
import sys


def run() -> None:
    # Checking makes few cycles, and the default hunts for them all through the word lists.
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)
    if sys.argv[1:2] in (["correct"], ["detect"]):
        # numpy would start a spinning thread on each core, for products that checking never asks of it.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from gec_cli.frontends.commands.main import main

    main(prog_name="gec")


if __name__ == "__main__":
    run()

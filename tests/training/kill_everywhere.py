"""Runs `gec ARGUMENTS -o FOLDER/N/m` for N = 1, 2, ..., until a run is not killed; prints that N.

Run N gets a SIGKILL just before its Nth change to the disk, and is then run again to its end.
Each run is forked from here, which saves importing PyTorch each time.
"""

import os
import signal
import sys
from itertools import count
from pathlib import Path

from gec_cli.frontends.commands.main import main

CHANGES = ("os.mkdir", "os.rename", "os.remove", "os.rmdir")


def run(arguments, output, last_change=None):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    changes = count(1)

    def watch(event, details):
        is_change = event in CHANGES or (event == "open" and details[2] & os.O_CREAT)
        if is_change and str(details[0]).startswith(str(output.parent)) and next(changes) == last_change:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    os._exit(main([*arguments, "-o", str(output)], standalone_mode=False) or 0)


if __name__ == "__main__":
    folder, *arguments = sys.argv[1:]
    main([*arguments, "-o", f"{folder}/whole"], standalone_mode=False)
    for number in count(1):
        output = Path(folder, str(number), "m")
        if (status := run(arguments, output, number)) == 0:
            print(number)
            break
        assert status == -signal.SIGKILL and run(arguments, output) == 0, f"kill {number}"

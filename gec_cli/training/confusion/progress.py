"""Progress goes to standard error."""

import sys


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)

"""The one exception that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class GecError(Exception):
    """The job could not be done. The message is one line that names the cause."""


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wraps imports of what a plain install lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        command = "make lm-extra" if extra == "lm" else f"pip install '.[{extra}]'"
        advice = f"in a checkout, run {command}"
        raise GecError(f"{purpose} needs {error.name}, from the '{extra}' extra: {advice}") from None

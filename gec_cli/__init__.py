"""An offline English grammar checker."""

from typing import TYPE_CHECKING

from gec_cli.errors import GecError
from gec_cli.text.finding import Finding

if TYPE_CHECKING:
    from gec_cli.checker import Checker

__all__ = ["Checker", "Finding", "GecError"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `gec --help` loads no numerical library.
    if name == "Checker":
        from gec_cli.checker import Checker

        return Checker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

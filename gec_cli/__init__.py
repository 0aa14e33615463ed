"""An offline English grammar checker."""

import os
from typing import TYPE_CHECKING

from gec_cli.errors import GecError
from gec_cli.text.finding import Finding

if TYPE_CHECKING:
    from gec_cli.checker import Checker

__all__ = ["Checker", "Finding", "GecError"]

# ONNX Runtime reads this once, as it is imported. Without it, it stores a device id and calls Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> object:
    # Imported on first use, so that `gec --help` loads no numerical library.
    if name == "Checker":
        from gec_cli.checker import Checker

        return Checker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

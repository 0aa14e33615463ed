"""What all reports share."""

import sys
from abc import ABC, abstractmethod

from gec_cli.frontends.inputs import Part
from gec_cli.frontends.terminal import printable
from gec_cli.text.finding import Finding


class Report(ABC):
    """Is given each part of each input in order, and writes to standard output as it goes."""

    def __init__(self) -> None:
        self.on_terminal = sys.stdout.isatty()

    @abstractmethod
    def add(self, part: Part, findings: list[Finding]) -> None: ...

    def finish(self) -> None:  # noqa: B027
        """Called once, after the last part."""

    def flush(self) -> None:
        sys.stdout.flush()

    def write(self, text: str, codec: str = "utf_8") -> None:
        """Exact bytes for a file or a pipe; for a terminal, what it can show safely."""
        if self.on_terminal:
            sys.stdout.buffer.write(printable(text, one_line=False).encode(sys.stdout.encoding, "replace"))
        else:
            sys.stdout.buffer.write(text.encode(codec, "backslashreplace"))


def place(part: Part, finding: Finding) -> str:
    return f"{printable(part.path)}:{part.line + finding.line}:{finding.column}"

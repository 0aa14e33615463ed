"""What all reports share."""

import sys
from abc import ABC, abstractmethod

import click

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.system.terminal import is_terminal, printable, wants_colour
from gec_cli.text.finding import Finding

# Any number of records may be bad, and standard error names them all.
_MOST_FAILURES_KEPT = 1000


class Report(ABC):
    """Is given each part of each input in order, and writes to standard output as it goes."""

    shows_probabilities = False

    def __init__(self) -> None:
        if sys.stdout is None:
            raise GecError("standard output is closed")
        self.on_terminal = is_terminal(sys.stdout)
        self.in_colour = wants_colour(sys.stdout)
        self.failures: list[str] = []

    @abstractmethod
    def add(self, part: Part, findings: list[Finding]) -> None: ...

    def note_failure(self, message: str) -> None:
        """For reports that are read apart from standard error, and must not look complete."""
        if len(self.failures) < _MOST_FAILURES_KEPT:
            self.failures.append(message)

    def finish(self) -> None:  # noqa: B027
        """Called once, after the last part."""

    def close(self) -> None:  # noqa: B027
        """Called at the very end, even of a run that was cut short."""

    def flush(self) -> None:
        sys.stdout.flush()

    def write(self, text: str, codec: str = "utf_8", colour: str | None = None) -> None:
        """Exact bytes for a file or a pipe; for a terminal, what it can show safely."""
        if self.on_terminal:
            text = printable(text, one_line=False)
        self.write_styled(click.style(text, fg=colour) if colour and self.in_colour else text, codec)

    def write_styled(self, text: str, codec: str = "utf_8") -> None:
        """For text whose only escape codes are the caller's own."""
        sys.stdout.buffer.write(
            text.encode(sys.stdout.encoding if self.on_terminal else codec, "backslashreplace")
        )


def in_cell(part: Part, finding: Finding) -> str:
    """What follows a message, since a notebook's reader never sees the lines of its file."""
    cell = part.document.cell_at(finding.start)
    return " (cell {}, line {})".format(*cell) if cell else ""


def place(part: Part, finding: Finding) -> str:
    name = printable(part.source.name)
    # GitHub Actions obeys a line that starts with two colons.
    guard = "./" if f"{name}:".lstrip().startswith("::") else ""
    return "{}{}:{}:{}".format(guard, name, *part.position(finding.start))

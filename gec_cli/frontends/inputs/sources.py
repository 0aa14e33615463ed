"""Files and standard input, as bytes."""

import os
import select
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader, UnsupportedOperation
from pathlib import Path
from typing import cast

from gec_cli.errors import GecError
from gec_cli.frontends.system.compression import READ_BYTES, file_chunks, is_compressed, try_unpacking
from gec_cli.options import Options

STDIN = "-"
_DEFAULT_OPTIONS = Options()


@dataclass(frozen=True, slots=True)
class Source:
    """Small, as one is kept for each file of a corpus."""

    name: str
    """What reports call it: the path, unless it is standard input."""
    is_stdin: bool = False
    syntax: str = "text"
    options: Options = _DEFAULT_OPTIONS
    syntax_is_guessed: bool = False
    field: str | None = None
    """Where the syntax is one of records, what to check in each."""
    macros: Sequence[str] = ()
    """The LaTeX commands that its settings say hold prose."""

    @property
    def path(self) -> Path | None:
        return None if self.is_stdin else Path(self.name)

    @property
    def is_compressed(self) -> bool:
        return not self.is_stdin and is_compressed(Path(self.name))

    @property
    def size(self) -> int | None:
        """In bytes, as stored. None for a pipe or a terminal, which may keep its reader waiting."""
        try:
            status = os.stat(sys.stdin.fileno() if self.is_stdin else self.name)  # noqa: PTH116
        except (OSError, AttributeError):
            # A missing file is named when its turn comes.
            return None if self.is_stdin else 0
        return status.st_size if stat.S_ISREG(status.st_mode) else None

    def chunks(self) -> Iterator[bytes]:
        """Whatever has arrived, unpacked, without waiting for more."""
        if self.is_stdin:
            return _stdin_chunks()
        if self.is_compressed and self.size is not None:
            try_unpacking(Path(self.name))
        return file_chunks(Path(self.name))


def _stdin_chunks() -> Iterator[bytes]:
    if sys.stdin is None:
        raise GecError("standard input is closed")
    stdin = cast(BufferedReader, sys.stdin.buffer)
    # Python aborts if it exits while a thread waits inside a buffered read.
    read = stdin.raw.read if hasattr(stdin, "raw") else stdin.read1
    while True:
        # A parent may hand down a non-blocking pipe, where "nothing yet" would read as the end.
        if os.name == "posix":
            with suppress(UnsupportedOperation):
                select.select([stdin], [], [])
        if not (chunk := read(READ_BYTES)):
            return
        yield chunk

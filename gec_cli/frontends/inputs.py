"""Files and standard input, read in parts that can each be checked alone."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from io import BufferedReader
from pathlib import Path
from typing import cast

from gec_cli.errors import GecError
from gec_cli.text.decoding import Encoding, decode_stream
from gec_cli.text.document import Document, uses_curly_quotes
from gec_cli.text.plain import settled_length
from gec_cli.text.readers import read

STDIN = "-"
LONGEST_LINE = 5_000_000
"""Characters. A line is read whole, so this bounds the memory."""
_READ_BYTES = 1 << 18


@dataclass(frozen=True)
class Part:
    """Whole lines of one input. Its findings count from its own start."""

    path: str
    document: Document
    encoding: Encoding
    offset: int = 0
    """Code points before it in the input."""
    line: int = 0
    """Lines before it in the input."""
    is_last: bool = True
    may_wait: bool = False
    """Whether the next part may be slow to come, so that this one should be answered first."""


def read_parts(path: str, syntax: str) -> Iterator[Part]:
    """At least one part; errors name the input."""
    try:
        with (
            nullcontext(cast(BufferedReader, sys.stdin.buffer))
            if path == STDIN
            else Path(path).open("rb") as file
        ):
            yield from _parts(path, file, syntax)
    except OSError as error:
        raise GecError(f"{path}: {error.strerror}") from None
    except GecError as error:
        raise GecError(f"{path}: {error}") from None


def _parts(path: str, file: BufferedReader, syntax: str) -> Iterator[Part]:
    may_wait = not file.seekable() or file.isatty()
    held, encoding, offset, line = "", Encoding(), 0, 0
    curly = None

    def part(text: str) -> Part:
        nonlocal curly
        document = read(text, syntax)
        if document.curly is None:
            # The writer's style of quotes carries over to a part that has none.
            found = uses_curly_quotes(text)
            document.curly = curly = curly if found is None else found
        return Part(path, document, encoding, offset, line, may_wait=may_wait)

    for text, encoding in decode_stream(iter(lambda: file.read1(_READ_BYTES), b"")):  # noqa: B007
        held += text
        # A carriage return at the very end may be half of a CRLF.
        lines = max(held.rfind("\n"), held.rfind("\r", 0, -1)) + 1
        if len(held) - lines > LONGEST_LINE:
            raise GecError(f"has a line longer than {LONGEST_LINE:,} characters")
        is_due = (may_wait or len(held) >= _READ_BYTES // 4) and ("\n" in text or "\r" in text)
        if is_due and (settled := settled_length(held[:lines]) if syntax == "text" else lines):
            ready = part(held[:settled])
            yield replace(ready, is_last=False)
            held, offset, line = (
                held[settled:],
                offset + settled,
                line + len(ready.document.line_starts) - 1,
            )
    yield part(held)

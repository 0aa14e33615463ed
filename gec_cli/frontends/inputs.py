"""Files and standard input, read in parts that can each be checked alone."""

import os
import select
import stat
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from io import BufferedReader, UnsupportedOperation
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, cast

from gec_cli.errors import GecError
from gec_cli.frontends.prose_files import DOCX
from gec_cli.options import Options
from gec_cli.text.decoding import Encoding, decode, decode_stream
from gec_cli.text.document import Document
from gec_cli.text.plain import settled_length
from gec_cli.text.readers import read

if TYPE_CHECKING:
    from gec_cli.text.docx import WordFile

STDIN = "-"
BY_LINE = ("lines", "tokenized")
LONGEST_PARAGRAPH = 5_000_000
"""Characters. A paragraph is read whole, so this bounds a stream's memory."""
LARGEST_TEXT_MB = 50
"""For text that is read whole: markup, and any file that is to be rewritten."""
LARGEST_DOCX_MB = 500
_LARGEST_UNSTREAMED = 1_000_000
_READ_BYTES = 1 << 16
_SIGNATURES = {
    b"%PDF-": "a PDF, which gec cannot read; check the document that it was made from",
    b"\xd0\xcf\x11\xe0": "an old Office file such as a .doc, which gec cannot read; save it as .docx",
    b"{\\rtf": "an RTF file, which gec cannot read; save it as .docx",
    b"PK\x03\x04": "a zip archive such as an .odt; gec reads only a .docx, so named or with --syntax docx",
}


@dataclass(frozen=True)
class Source:
    name: str
    """What reports call it."""
    path: Path | None = None
    """None for standard input."""
    syntax: str = "text"
    options: Options = field(default_factory=Options)
    syntax_is_guessed: bool = False

    @cached_property
    def size(self) -> int | None:
        """In bytes. None for a pipe or a terminal, which may keep its reader waiting."""
        try:
            status = self.path.stat() if self.path else os.fstat(sys.stdin.fileno())
        except (OSError, AttributeError):
            # A missing file is named when its turn comes.
            return 0 if self.path else None
        return status.st_size if stat.S_ISREG(status.st_mode) else None


@dataclass(frozen=True)
class Part:
    """Whole lines of one input. Its findings count from its own start."""

    source: Source
    document: Document
    encoding: Encoding = field(default_factory=Encoding)
    data: bytes | None = None
    """The bytes as read, if the input was read whole."""
    word_file: "WordFile | None" = None
    offset: int = 0
    """Code points before it in the input."""
    line: int = 0
    """Lines before it in the input."""

    @property
    def is_first(self) -> bool:
        return not self.offset

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column in the input, from 1."""
        starts = self.document.line_starts
        line = bisect_right(starts, offset)
        return self.line + line, offset - starts[line - 1] + 1


def read_parts(source: Source, whole: bool = False) -> Iterator[Part]:
    """At least one part. Only plain text from a pipe or a large file comes in more. Errors name the input."""
    is_small = source.size is not None and source.size <= _LARGEST_UNSTREAMED
    try:
        if source.syntax == DOCX:
            yield _word_part(source)
        elif whole or is_small or source.syntax not in ("text", *BY_LINE):
            data = _all_of(source, _unless_other_format(_chunks(source)), LARGEST_TEXT_MB)
            text, encoding = decode(data)
            yield Part(source, read(text, source.syntax), encoding, data)
        else:
            yield from _streamed_parts(source, _unless_other_format(_chunks(source)))
    except OSError as error:
        raise GecError(f"{source.name}: {error.strerror or error}") from None
    except GecError as error:
        raise GecError(f"{source.name}: {error}") from None


def _chunks(source: Source) -> Iterator[bytes]:
    """Whatever has arrived, without waiting for more."""
    if source.path:
        with source.path.open("rb") as file:
            yield from iter(lambda: file.read1(_READ_BYTES), b"")
        return
    if sys.stdin is None:
        raise GecError("standard input is closed")
    stdin = cast(BufferedReader, sys.stdin.buffer)
    while True:
        # A parent may hand down a non-blocking pipe, where "nothing yet" would read as the end.
        if os.name == "posix":
            with suppress(UnsupportedOperation):
                select.select([stdin], [], [])
        if not (chunk := stdin.read1(_READ_BYTES)):
            return
        yield chunk


def _unless_other_format(chunks: Iterator[bytes]) -> Iterator[bytes]:
    head = b""
    for chunk in chunks:
        head += chunk
        for signature, refusal in _SIGNATURES.items():
            if head.startswith(signature):
                raise GecError(refusal)
        if not any(signature.startswith(head) for signature in _SIGNATURES):
            break
    return chain([head], chunks)


def _all_of(source: Source, chunks: Iterable[bytes], most_mb: int) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if max(len(data), source.size or 0) > most_mb * 1_000_000:
            raise GecError(f"larger than {most_mb} MB, the limit for a file that is read whole")
    return bytes(data)


def _word_part(source: Source) -> Part:
    from gec_cli.text.docx import read_docx

    data = _all_of(source, _chunks(source), LARGEST_DOCX_MB)
    word_file = read_docx(data)
    return Part(source, word_file.document, data=data, word_file=word_file)


def _streamed_parts(source: Source, chunks: Iterable[bytes]) -> Iterator[Part]:
    held = ""
    part = Part(source, Document("", []))
    for text, encoding in decode_stream(chunks):
        # A carriage return at the very end may be half of a CRLF, so it counts only at the next read.
        searched = max(len(held) - 1, 0)
        held += text
        part = replace(part, encoding=encoding)
        lines = max(held.rfind("\n", searched), held.rfind("\r", searched, -1)) + 1
        if settled := settled_length(held[:lines]) if source.syntax == "text" else lines:
            document, held = read(held[:settled], source.syntax), held[settled:]
            yield replace(part, document=document)
            part = replace(part, offset=part.offset + settled, line=part.line + len(document.line_starts) - 1)
        if len(held) > LONGEST_PARAGRAPH:
            raise GecError(f"has a line or paragraph longer than {LONGEST_PARAGRAPH:,} characters")
    yield replace(part, document=read(held, source.syntax))

"""An input, read in parts that can each be checked alone."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.prose_files import is_named_like_code, starts_like_code
from gec_cli.frontends.inputs.sources import STDIN, Source
from gec_cli.text.decoding import Encoding, decode, decode_stream
from gec_cli.text.document import Document
from gec_cli.text.finding import Finding, Splice, TokenProbability, splice
from gec_cli.text.plain import settled_length
from gec_cli.text.readers import BY_LINE, RECORDS, RecordSyntax, WordSyntax, project_of, read, reader_of
from gec_cli.text.records.fields import Fault, Field, RecordReader, completed

if TYPE_CHECKING:
    from gec_cli.text.docx import WordFile

LONGEST_PARAGRAPH = 5_000_000
"""Characters. A paragraph or a record is read whole, so this bounds a stream's memory."""
LARGEST_TEXT_MB = 50
"""For text that is read whole: markup, and any file that is asked about."""
LARGEST_DOCX_MB = 500
_LARGEST_UNSTREAMED = 1_000_000
_SIGNATURES = {
    b"%PDF-": "a PDF, which gec cannot read; check the document that it was made from",
    b"\xd0\xcf\x11\xe0": "an old Office file such as a .doc, which gec cannot read; save it as .docx",
    b"{\\rtf": "an RTF file, which gec cannot read; save it as .docx",
    b"PK\x03\x04": "a zip archive such as an .odt; gec reads only a .docx, so named or with --syntax docx",
    b"\x1f\x8b": "gzip data, which gec unpacks only from a file named .gz",
    b"\xfd7zXZ": "xz data, which gec unpacks only from a file named .xz",
}


@dataclass(frozen=True)
class Part:
    """Whole lines of one input. Its findings count from its own start."""

    source: Source
    document: Document
    encoding: Encoding = field(default_factory=Encoding)
    data: bytes | None = None
    """The bytes as read, if the input was read whole."""
    word_file: "WordFile | None" = None
    fields: Sequence[Field] = ()
    faults: Sequence[Fault] = ()
    offset: int = 0
    """Code points before it in the input."""
    line: int = 0
    """Lines before it in the input."""
    is_last: bool = True
    """An input that fails midway has no last part."""
    look_ahead: Callable[[], Encoding] | None = None
    """Finds the encoding of a streamed file, which an ASCII start does not show."""
    probabilities: Sequence[TokenProbability] = ()
    """Filled in after the check, for a report that shows them."""

    @property
    def is_first(self) -> bool:
        return not self.offset

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column in the input, from 1."""
        starts = self.document.line_starts
        line = bisect_right(starts, offset)
        return self.line + line, offset - starts[line - 1] + 1

    def ready_for(self, findings: Iterable[Finding]) -> "Part":
        """With the encoding that these fixes have to be written in."""
        is_ascii = all((finding.replacement or "").isascii() for finding in findings)
        if self.look_ahead and self.encoding == Encoding() and not is_ascii:
            return replace(self, encoding=self.look_ahead())
        return self

    def splices(self, fixes: Iterable[Finding]) -> list[Splice]:
        """All that it takes to make these fixes together."""
        splices = [change for fix in fixes for change in fix.splices]
        return completed(self.fields, splices) if self.fields else splices

    def corrected(self, findings: Iterable[Finding]) -> str:
        """The text with the safe fixes made."""
        return splice(self.document.text, self.splices(finding for finding in findings if finding.safe))


_Parser = Callable[[str, bool], Part]
"""Reads as many of these whole lines as do not depend on what follows; all, if told that nothing does."""


def read_parts(source: Source, whole: bool = False) -> Iterator[Part]:
    """At least one part. Plain text and records, piped or large, come in more. Errors name the input."""
    try:
        match reader_of(source.syntax):
            case WordSyntax(read_word):
                data = _all_of(source, source.chunks(), LARGEST_DOCX_MB)
                word_file = read_word(data)
                yield Part(source, word_file.document, data=data, word_file=word_file)
            case RecordSyntax(reader):
                yield from _text_parts(source, partial(_records, source, reader(source.field or "")), whole)
            case _:
                yield from _text_parts(source, partial(_prose, source), whole)
    except OSError as error:
        raise GecError(f"{source.name}: {error.strerror or error}") from None
    except GecError as error:
        raise GecError(f"{source.name}: {error}") from None


def _text_parts(source: Source, parse: _Parser, whole: bool) -> Iterator[Part]:
    chunks = _unless_other_format(source.chunks())
    path = Path(source.name)
    if source.syntax_is_guessed and (is_named_like_code(path) or (source.path and starts_like_code(path))):
        raise GecError("looks like code or markup; name its --syntax, which is text for plain prose")
    can_stream = not whole and source.syntax in ("text", *BY_LINE, *RECORDS)
    if can_stream and source.size is not None:
        # Only reading tells how large a compressed file is.
        head = _first_chunks(chunks, _LARGEST_UNSTREAMED)
        can_stream, chunks = sum(map(len, head)) > _LARGEST_UNSTREAMED, chain(head, chunks)
    if can_stream:
        can_reread = not source.is_stdin and source.size is not None
        look_ahead = cache(partial(_encoding_of, source)) if can_reread else None
        for part in _streamed_parts(chunks, parse):
            yield replace(part, look_ahead=look_ahead)
    else:
        data = _all_of(source, chunks, LARGEST_TEXT_MB)
        text, encoding = decode(data, source.syntax)
        yield replace(parse(text, True), encoding=encoding, data=data)


def _encoding_of(source: Source) -> Encoding:
    # What is wrong with the file is said when the check gets that far.
    with suppress(OSError, GecError):
        for text, encoding in decode_stream(source.chunks()):
            if not text.isascii():
                return encoding
    return Encoding()


def _prose(source: Source, text: str, is_end: bool) -> Part:
    settled = text[: settled_length(text)] if source.syntax == "text" and not is_end else text
    project = project_of(None if source.name == STDIN else source.name, source.syntax, source.macros)
    return Part(source, read(settled, source.syntax, project))


def _records(source: Source, read_records: RecordReader, text: str, is_end: bool) -> Part:
    length, fields, faults = read_records(text, is_end)
    blocks = [block for each in fields for block in each.source_blocks()]
    return Part(source, Document(text[:length], blocks), fields=fields, faults=faults)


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


def _first_chunks(chunks: Iterator[bytes], most: int) -> list[bytes]:
    """Up to the one that passes `most` bytes."""
    first = []
    for chunk in chunks:
        first.append(chunk)
        if (most := most - len(chunk)) < 0:
            break
    return first


def _all_of(source: Source, chunks: Iterator[bytes], most_mb: int) -> bytes:
    most = most_mb * 1_000_000
    if (source.size or 0) > most or len(data := b"".join(_first_chunks(chunks, most))) > most:
        raise GecError(f"larger than {most_mb} MB, the limit for a file that is read whole")
    return data


def _streamed_parts(chunks: Iterable[bytes], parse: _Parser) -> Iterator[Part]:
    held, encoding = "", Encoding()
    offset = line = 0
    for text, encoding in decode_stream(chunks):
        # A carriage return at the very end may be half of a CRLF, so it counts only at the next read.
        searched = max(len(held) - 1, 0)
        held += text
        lines = max(held.rfind("\n", searched), held.rfind("\r", searched, -1)) + 1
        part = parse(held[:lines], False)
        if settled := len(part.document.text):
            yield replace(part, encoding=encoding, offset=offset, line=line, is_last=False)
            held, offset, line = held[settled:], offset + settled, line + len(part.document.line_starts) - 1
        if len(held) > LONGEST_PARAGRAPH:
            raise GecError(
                f"has a line or paragraph longer than {LONGEST_PARAGRAPH:,} characters, from line {line + 1}"
            )
    yield replace(parse(held, True), encoding=encoding, offset=offset, line=line)

"""Bytes as text, and back to the same bytes."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gec_cli.errors import GecError

_BINARY = re.compile(r"[\x00-\x06]")
_LONGEST_SAMPLE = 1 << 20
_NOT_TEXT = "not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark"


class Encoding(NamedTuple):
    codec: str = "utf_8"
    bom: bytes = b""


def decode(data: bytes) -> tuple[str, Encoding]:
    """The text, without its byte order mark."""
    parts = list(decode_stream([data], complete=True))
    return "".join(text for text, _ in parts), parts[-1][1]


def decode_stream(chunks: Iterable[bytes], complete: bool = False) -> Iterator[tuple[str, Encoding]]:
    """Text as soon as it can be read. ASCII fits any encoding, so the first line beyond it decides."""
    source, held = iter(chunks), b""
    encoding = None
    for chunk in source:
        held += chunk
        if held.isascii():
            yield _checked(held.decode("ascii")), Encoding()
            held = b""
        # Cut at a line end, on an even length, so as not to cut a character in any of the encodings.
        sample = b"" if complete else held[: held.rfind(b"\n") + 1 & ~1]
        if not sample.isascii() and ((encoding := _detect(sample)) or len(held) > _LONGEST_SAMPLE):
            break
    encoding = encoding or (_detect(held) if held else Encoding())
    if encoding is None:
        raise GecError(_NOT_TEXT)
    decoder = codecs.getincrementaldecoder(encoding.codec)()
    try:
        yield _checked(decoder.decode(held[len(encoding.bom) :])), encoding
        for chunk in source:
            yield _checked(decoder.decode(chunk)), encoding
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        raise GecError(f"starts as {encoding.codec.replace('_', '-')} text but does not go on so") from None


def _detect(data: bytes) -> Encoding | None:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False).best()
    if match is None:
        return None
    codec = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}.get(data[:2], match.encoding)
    return Encoding(codec, "\ufeff".encode(codec) if match.bom else b"")


def _checked(text: str) -> str:
    if _BINARY.search(text):
        raise GecError(f"a binary file, {_NOT_TEXT}")
    return text

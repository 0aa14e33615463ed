"""Bytes as text, and back to the same bytes."""

import codecs
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from gec_cli.errors import GecError

# Other text is valid UTF-8 only by a rare accident, so the first of these that fits is the one.
_CODECS = ["utf_8", "utf_16", "cp1252"]
_BYTE_ORDERS = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
_NOT_TEXT = "not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark"
_ASCII = re.compile(rb"[\x00-\x7f]*")
# A byte order mark, or the rest of a line, which if it is long is cut between UTF-8 characters.
_SAMPLE = re.compile(rb"\xff\xfe|\xfe\xff|[^\r\n]{0,1000}[\x80-\xbf]{0,3}")
# UTF-8 for an accented Latin letter, a quotation mark or a dash, an emoji, or letters of another script.
# Other valid sequences do occur in Windows-1252, as at the end of “CAFÉ”.
_UTF_8 = re.compile(
    rb"[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\x9f][\x80-\xbf]|\xf0\x9f[\x80-\xbf]{2}|(?:[\xc6-\xef][\x80-\xbf]++){2}"
)
_DECLARATION = re.compile(
    rb"""<!--.*?--> | <(?:meta\b[^<>]*?charset|\?xml\b[^<>]*?encoding) \s*+=\s*+["']?([\w:.-]++)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_HEAD_BYTES = 4096


class Encoding(NamedTuple):
    codec: str = "utf_8"
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        try:
            return self.bom + text.encode(self.codec)
        except UnicodeEncodeError as error:
            raise GecError(f"'{text[error.start]}' cannot be written in {self.name}") from None

    @property
    def name(self) -> str:
        names = {"utf_8": "UTF-8", "cp1252": "Windows-1252"} | dict.fromkeys(_BYTE_ORDERS.values(), "UTF-16")
        return names.get(self.codec, self.codec.upper())


def decode(data: bytes, syntax: str = "text") -> tuple[str, Encoding]:
    """The text, without its byte order mark."""
    if syntax == "html" and (declared := _declared(data)):
        with suppress(UnicodeError):
            if (text := data.decode(declared.codec)).encode(declared.codec) == data:
                return _checked(text), declared
        raise GecError(f"declares the charset {declared.name}, but is not written in it")
    parts = list(decode_stream([data]))
    return "".join(text for text, _ in parts), parts[-1][1]


def decode_stream(chunks: Iterable[bytes]) -> Iterator[tuple[str, Encoding]]:
    """Text as soon as it can be read. ASCII fits any encoding, so the first line beyond it decides."""
    source, held = iter(chunks), b""
    lead = b""
    for chunk in source:
        held += chunk
        if plain := _start(_ASCII, held):
            # What follows is no longer at the start, where alone a byte order mark counts.
            held, lead = held[len(plain) :], b" "
            yield _checked(plain.decode("ascii")), Encoding()
        if len(_start(_SAMPLE, held)) < len(held):
            break
    encoding = _detect(lead + _start(_SAMPLE, held)) if held else Encoding()
    decoder = codecs.getincrementaldecoder(encoding.codec)()
    tail = b""
    try:
        for chunk in chain([held[len(encoding.bom) :]], source):
            if encoding.codec == "cp1252":
                _refuse_utf_8(tail + chunk)
                tail = (tail + chunk)[-8:]
            yield _checked(decoder.decode(chunk)), encoding
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        if encoding.name != "UTF-16":
            _checked(error.object.decode("latin_1"))
        near = error.object[max(error.start - 20, 0) : error.end + 10].decode(encoding.codec, "replace")
        raise GecError(f"starts as {encoding.name} text but does not go on so, near '{near}'") from None


def _declared(page: bytes) -> Encoding | None:
    """The legacy encoding that a page names. Its label is out of date if the page has become Unicode."""
    import webencodings

    label = next(filter(None, _DECLARATION.findall(page, 0, _HEAD_BYTES)), b"")
    named = webencodings.lookup(label.decode())
    if (
        named is None
        or named.name.startswith(("utf", "x-user", "replacement"))
        or named.name == "windows-1252"
    ):
        return None
    is_utf_8 = not page.isascii() and page.decode(errors="ignore").encode() == page
    return None if is_utf_8 else Encoding(named.codec_info.name)


def _refuse_utf_8(data: bytes) -> None:
    if found := _UTF_8.search(data):
        near = data[max(found.start() - 20, 0) : found.end() + 10].decode("cp1252", "replace")
        raise GecError(f"in two encodings, Windows-1252 and UTF-8, near '{near}'; save all of it as UTF-8")


def _start(pattern: re.Pattern[bytes], data: bytes) -> bytes:
    match = pattern.match(data)
    return match[0] if match else b""


def _detect(sample: bytes) -> Encoding:
    from charset_normalizer import from_bytes

    # With any threshold, emoji and symbols count as signs of a wrong guess.
    matches = from_bytes(sample, threshold=math.inf, cp_isolation=_CODECS, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _CODECS.index(match.encoding), default=None)
    if match is None:
        raise GecError(_NOT_TEXT)
    codec = _BYTE_ORDERS.get(sample, match.encoding)
    return Encoding(codec, "\ufeff".encode(codec) if match.bom else b"")


def _checked(text: str) -> str:
    if "\0" in text:
        raise GecError(f"a binary file, {_NOT_TEXT}")
    return text

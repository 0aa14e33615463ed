"""Files whose suffix says gzip or xz, read and written a bit at a time."""

import gzip
import lzma
import zlib
from collections.abc import Iterator
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import Protocol

from gec_cli.errors import GecError

READ_BYTES = 1 << 16
# Prose shrinks about 4 times, and records full of boilerplate perhaps 50.
_MOST_EXPANSION = 200
_ALWAYS_UNPACKED = 20_000_000
# About 100 MB: a second or two, and more than the check that follows reads in ten minutes.
_TRIAL_CHUNKS = 1500
# Twice what `xz -9` needs.
_XZ_MEMORY = 1 << 27
# It takes 17 MB, where the usual 6 takes 94.
_XZ_PRESET = 2


class Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...

    def flush(self) -> bytes: ...


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() in (".gz", ".xz")


def inner_name(path: Path) -> Path:
    """What it would be called once unpacked."""
    return path.with_suffix("") if is_compressed(path) else path


def compressor_for(path: Path) -> Compressor | None:
    if not is_compressed(path):
        return None
    return lzma.LZMACompressor(preset=_XZ_PRESET) if _is_xz(path) else zlib.compressobj(wbits=16 + 15)


def try_unpacking(path: Path) -> None:
    """Damage shows only at a checksum, and a bomb only after a while: better before any text is answered."""
    for _ in islice(file_chunks(path), _TRIAL_CHUNKS):
        pass


def file_chunks(path: Path) -> Iterator[bytes]:
    """A file's content, unpacked if need be, as it becomes available."""
    with path.open("rb") as file:
        yield from _unpacked(file, _is_xz(path)) if is_compressed(path) else _chunks(file)


def _is_xz(path: Path) -> bool:
    return path.suffix.lower() == ".xz"


def _chunks(file: BufferedReader | gzip.GzipFile) -> Iterator[bytes]:
    return iter(lambda: file.read1(READ_BYTES), b"")


def _unpacked(file: BufferedReader, is_xz: bool) -> Iterator[bytes]:
    size = 0
    try:
        for chunk in _xz_chunks(file) if is_xz else _gzip_chunks(file):
            size += len(chunk)
            if size > _ALWAYS_UNPACKED and file.seekable() and size > _MOST_EXPANSION * file.tell():
                raise GecError(
                    f"unpacks to over {_MOST_EXPANSION} times its size, like a decompression bomb; "
                    "if it is sound, unpack it into a pipe"
                )
            yield chunk
    except EOFError:
        raise GecError("a damaged archive: it is cut short") from None
    except (gzip.BadGzipFile, zlib.error, lzma.LZMAError) as error:
        raise GecError(f"cannot be unpacked as {'xz' if is_xz else 'gzip'}: {error}") from None


def _gzip_chunks(file: BufferedReader) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=file) as unpacked:
        # It reads 8 kB of the archive at a time, which would make for many small parts.
        yield from iter(lambda: unpacked.read(READ_BYTES), b"")


def _xz_chunks(file: BufferedReader) -> Iterator[bytes]:
    """`lzma.open` stops silently at padding or damage between two streams, which would lose text."""
    stream = None
    for packed in _chunks(file):
        while packed or (stream and not stream.needs_input):
            if not (stream or (packed := packed.lstrip(b"\0"))):
                break
            stream = stream or lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
            if chunk := stream.decompress(packed, READ_BYTES):
                yield chunk
            stream, packed = (None, stream.unused_data) if stream.eof else (stream, b"")
    if stream:
        raise EOFError

"""Lines of a corpus file, compressed or not."""

import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from gec_cli.errors import GecError

_OPENERS: dict[str, Callable[..., IO]] = {".gz": gzip.open, ".xz": lzma.open}


def read_lines(path: Path) -> Iterator[str]:
    try:
        with _OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8-sig") as file:
            for line in file:
                yield line.rstrip("\n")
    except UnicodeDecodeError:
        raise GecError(f"{path}: a corpus must be UTF-8 text") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise GecError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def read_parallel(*paths: Path) -> list[tuple[str, ...]]:
    """Line n of every file together."""
    sides = [list(read_lines(path)) for path in paths]
    for path, side in zip(paths, sides, strict=True):
        if len(side) != len(sides[0]):
            raise GecError(f"{paths[0]} has {len(sides[0])} lines but {path} has {len(side)}")
    return list(zip(*sides, strict=True))


def short_name(corpus: str) -> str:
    """A manifest is published with its model, so it does not say where its maker's files lay."""
    paths = map(Path, corpus.split(","))
    return ",".join(
        path.name if path.is_absolute() or ".." in path.parts else path.as_posix() for path in paths
    )

"""Correct text, a sentence a line."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from gec_cli.corpora.lines import read_lines
from gec_cli.errors import GecError

_STDIN = Path("-")


def corpus_files(paths: Sequence[Path]) -> list[Path]:
    """A folder stands for the files in it."""
    files = []
    for path in paths:
        found = sorted(filter(Path.is_file, path.glob("[!.]*"))) if path.is_dir() else [path]
        if not found:
            raise GecError(f"{path}: an empty folder")
        files += found
    return files


def stream_lines(corpora: Sequence[Path]) -> Iterator[str]:
    """No path, or `-`, is standard input."""
    for path in corpora or [_STDIN]:
        yield from _standard_input() if path == _STDIN else read_lines(path)


def sample_lines(corpora: Sequence[Path], lines_per_file: int | None, seed: int) -> Iterator[str]:
    """A cap on each file keeps one large genre from drowning the others."""
    for path in corpora:
        lines = [line for line in stream_lines([path]) if line.strip()]
        if not lines:
            raise GecError(f"{path}: no sentences")
        too_many = lines_per_file is not None and len(lines) > lines_per_file
        yield from Random(seed).sample(lines, lines_per_file or 0) if too_many else lines


def _standard_input() -> Iterator[str]:
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            yield line.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise GecError(f"standard input:{number}: a corpus must be UTF-8 text") from None

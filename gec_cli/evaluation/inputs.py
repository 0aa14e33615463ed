"""Reading what is to be scored, and checking that it lines up with the gold."""

import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from gec_cli.corpora.lines import read_lines
from gec_cli.corpora.m2 import M2Sentence, read_m2
from gec_cli.errors import GecError

_STDIN = Path("-")


def display_name(path: Path) -> str:
    return "standard input" if path == _STDIN else str(path)


def read_text(path: Path) -> list[str]:
    """The lines of a file, or of standard input for `-`."""
    lines = _read_stdin() if path == _STDIN else list(read_lines(path))
    if not lines:
        raise GecError(f"{display_name(path)}: empty, so there is nothing to score")
    return lines


def read_tokens(path: Path) -> list[list[str]]:
    return [line.split() for line in read_text(path)]


def read_gold(path: Path, annotator: int | None = None) -> list[M2Sentence]:
    sentences = list(read_m2(path))
    if not sentences:
        raise GecError(f"{path}: empty, so there is nothing to score against")
    known = sorted({number for sentence in sentences for number in sentence.annotators}) or [0]
    if annotator is not None and annotator not in known:
        raise GecError(f"{path}: no annotator {annotator}; it has {', '.join(map(str, known))}")
    return sentences


def require_same_count(path: Path, count: int, gold_path: Path, gold_count: int) -> None:
    if count != gold_count:
        ours, theirs = display_name(path), display_name(gold_path)
        raise GecError(f"unequal sentence counts: {count} in {ours}, {gold_count} in {theirs}")


def paired[Gold, Answer](gold: Sequence[Gold], hypotheses: Sequence[Answer]) -> Iterator[tuple[Gold, Answer]]:
    if len(gold) != len(hypotheses):
        raise GecError(f"unequal sentence counts: {len(hypotheses)} hypotheses, {len(gold)} in the gold")
    if not gold:
        raise GecError("there are no sentences to score")
    if any(isinstance(hypothesis, str) for hypothesis in hypotheses):
        # A string is a sequence too, and would be scored letter by letter.
        raise TypeError("split each hypothesis into tokens first")
    return zip(gold, hypotheses, strict=True)


def _read_stdin() -> list[str]:
    try:
        text = sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise GecError("standard input: not UTF-8 text") from None
    return [line.rstrip("\n") for line in io.StringIO(text, newline=None)]

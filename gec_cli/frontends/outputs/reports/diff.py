"""A unified diff. No fix adds or removes a line, so it can be written as the lines go by."""

import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click
from rapidfuzz.distance import Levenshtein

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.system.terminal import complain, printable
from gec_cli.text.finding import Finding

_CONTEXT = 3
_COLOURS = {"-": "red", "+": "green"}
_WORD_OR_MARK = re.compile(r"[\w'’]+|\r\n|.", re.DOTALL)
_NEEDS_QUOTING = re.compile(rb'[^ -~]|["\\\[]')


class DiffReport(Report):
    def __init__(self) -> None:
        super().__init__()
        self._start_file("")

    def _start_file(self, name: str) -> None:
        self.header = f"--- {_label('a', name)}\n+++ {_label('b', name)}\n"
        self.warning = ""
        self.codec = "utf_8"
        self.open_line: list[tuple[str, str]] = []
        """Before and after, in pieces: a part may end in a bare CR, which to `patch` ends no line."""
        self.hunk: list[tuple[str, str]] = []
        self.lines_seen = 0
        self.unchanged: int | None = None
        """Lines since the hunk's last change; None while it has none."""

    def add(self, part: Part, findings: list[Finding]) -> None:
        if part.is_first:
            self.finish()
            self._start_file(part.source.name)
        old, new = part.document.text, part.corrected(findings)
        is_plain = not part.word_file and part.encoding.name != "UTF-16"
        if is_plain:
            # `patch` compares bytes, so the diff keeps the file's encoding.
            self.codec = self.codec if old.isascii() and new.isascii() else part.encoding.codec
            if part.encoding.bom and part.is_first:
                self.open_line.append(("\ufeff", "\ufeff"))
        if part.is_first and (part.source.is_compressed or not is_plain):
            self.warning = (
                f"{part.source.name}: patch cannot apply a diff to this kind of file; use --in-place"
            )
        *lines, rest = zip(old.split("\n"), new.split("\n"), strict=True)
        for before, after in lines:
            self.open_line.append((before + "\n", after + "\n"))
            self._close_line()
        self.open_line.append(rest)

    def finish(self) -> None:
        self._close_line()
        self._write_hunk()

    def _close_line(self) -> None:
        before, after = ("".join(piece[side] for piece in self.open_line) for side in (0, 1))
        self.open_line = []
        if not before:
            return
        self.hunk.append((before, after))
        self.lines_seen += 1
        if before != after:
            self.unchanged = 0
        elif self.unchanged is None:
            del self.hunk[:-_CONTEXT]
        else:
            self.unchanged += 1
            if self.unchanged > 2 * _CONTEXT:
                self._write_hunk()

    def _write_hunk(self) -> None:
        """Its last lines are kept as context for the next."""
        if self.unchanged is None:
            return
        lines = self.hunk[: len(self.hunk) - max(self.unchanged - _CONTEXT, 0)]
        span = f"{self.lines_seen - len(self.hunk) + 1},{len(lines)}".removesuffix(",1")
        if self.warning:
            complain(self.warning)
        self.write(self.header)
        self.write(f"@@ -{span} +{span} @@\n", colour="cyan")
        for is_same, group in groupby(lines, key=lambda pair: pair[0] == pair[1]):
            before, after = zip(*group, strict=True)
            sides = [(" ", before, after)] if is_same else [("-", before, after), ("+", after, before)]
            for sign, own, other in sides:
                for line, counterpart in zip(own, other, strict=True):
                    self._write_line(sign, line, counterpart)
        self.header, self.warning, self.hunk, self.unchanged = "", "", self.hunk[-_CONTEXT:], None

    def _write_line(self, sign: str, line: str, counterpart: str) -> None:
        colour = _COLOURS.get(sign)
        if colour and self.in_colour:
            for piece, is_changed in [(sign, False), *_changed_words(line, counterpart)]:
                self.write_styled(
                    click.style(printable(piece, one_line=False), colour, reverse=is_changed or None)
                )
        else:
            self.write(sign + line, self.codec)
        if not line.endswith("\n"):
            self.write("\n\\ No newline at end of file\n", self.codec)


def _changed_words(line: str, counterpart: str) -> Iterator[tuple[str, bool]]:
    """The line in pieces, each with whether the counterpart lacks it."""
    words = _WORD_OR_MARK.findall(line)
    for change in Levenshtein.opcodes(words, _WORD_OR_MARK.findall(counterpart)):
        if piece := "".join(words[change.src_start : change.src_end]):
            yield piece, change.tag != "equal"


def _label(side: str, name: str) -> str:
    """The name as git writes it. Neither git nor `patch` takes `./`, an absolute path or a symbolic link."""
    real, here = Path(os.path.realpath(name)), Path.cwd().resolve()
    path = real.relative_to(here) if real.is_relative_to(here) else Path(name)
    label = f"{side}/{path.as_posix().lstrip('/')}"
    if printable(label) != label or label.endswith(" ") or re.search(r'["\\]', label):
        octal = _NEEDS_QUOTING.sub(lambda match: b"\\%03o" % ord(match[0]), os.fsencode(label))
        return f'"{octal.decode()}"'
    return label + "\t" * (" " in label)

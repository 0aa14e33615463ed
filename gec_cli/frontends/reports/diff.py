"""A unified diff. No fix adds or removes a line, so it can be written as the lines go by."""

import re

from gec_cli.frontends.inputs import Part
from gec_cli.frontends.reports.report import Report
from gec_cli.frontends.terminal import printable
from gec_cli.text.finding import Finding, apply

_CONTEXT = 3
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class DiffReport(Report):
    def __init__(self, unsafe_fixes: bool) -> None:
        super().__init__()
        self.unsafe_fixes = unsafe_fixes
        self._start_file("")

    def _start_file(self, path: str) -> None:
        self.header = f"--- {printable(path)}\t(original)\n+++ {printable(path)}\t(corrected)\n"
        self.codec = "utf_8"
        self.hunk: list[tuple[str, str]] = []
        self.lines_seen = 0
        self.unchanged: int | None = None
        """Lines since the hunk's last change; None while it has none."""

    def add(self, part: Part, findings: list[Finding]) -> None:
        if not part.offset:
            self.finish()
            self._start_file(part.path)
        # `patch` compares bytes, so a diff keeps the file's encoding; UTF-16 is beyond it anyway.
        self.codec = "utf_8" if part.encoding.codec.startswith("utf_16") else part.encoding.codec
        bom = "\ufeff" if part.encoding.bom and not part.offset and part.encoding.codec == "utf_8" else ""
        old, new = part.document.text, apply(part.document.text, findings, self.unsafe_fixes)
        for before, after in zip(_LINE.findall(bom + old), _LINE.findall(bom + new), strict=True):
            self._add_line(before, after)

    def _add_line(self, before: str, after: str) -> None:
        self.hunk.append((before, after))
        self.lines_seen += 1
        if before != after:
            self.unchanged = 0
        elif self.unchanged is None:
            del self.hunk[:-_CONTEXT]
        else:
            self.unchanged += 1
            if self.unchanged > 2 * _CONTEXT:
                self.finish()

    def finish(self) -> None:
        """Writes the open hunk, and keeps its last lines as context for the next."""
        if self.unchanged is None:
            return
        lines = self.hunk[: len(self.hunk) - max(self.unchanged - _CONTEXT, 0)]
        span = f"{self.lines_seen - len(self.hunk) + 1},{len(lines)}"
        self.write(f"{self.header}@@ -{span} +{span} @@\n")
        for before, after in lines:
            for sign, line in [(" ", before)] if before == after else [("-", before), ("+", after)]:
                self.write(
                    sign + (line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"),
                    self.codec,
                )
        self.header, self.hunk, self.unchanged = "", self.hunk[-_CONTEXT:], None

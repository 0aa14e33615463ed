"""Corrections written to files: `--in-place` and `--output`."""

from bisect import bisect_left
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.frontends.inputs import Part, Source, read_parts
from gec_cli.frontends.prose_files import DOCX, syntax_by_suffix
from gec_cli.frontends.reports.report import Report
from gec_cli.frontends.terminal import complain, counted
from gec_cli.frontends.writing import write_atomically
from gec_cli.text.finding import Finding, apply
from gec_cli.text.readers import same_structure


class Rewriter(Report):
    """Needs each input as one part."""

    def __init__(self, output: Path | None = None) -> None:
        """With no `output`, each file is corrected in place."""
        super().__init__()
        self.output = output

    def admitted(self, source: Source | GecError) -> Source | GecError:
        """The source, or why it cannot be written, which is known before any work is done."""
        if isinstance(source, GecError):
            return source
        if self.output:
            wanted = syntax_by_suffix(self.output)
            if source.syntax == DOCX and wanted not in (DOCX, None):
                return GecError(
                    f"{self.output}: tracked changes need a .docx; without -o, gec prints the text"
                )
            if source.syntax != DOCX and wanted == DOCX:
                return GecError(f"{self.output}: only a Word file can be written as a .docx")
        elif source.size is None:
            return GecError(f"{source.name}: only a regular file can be corrected in place")
        elif source.syntax_is_guessed:
            try:
                # That it is missing, or a PDF, is the better thing to say.
                next(read_parts(source))
            except GecError as error:
                return error
            return GecError(f"{source.name}: unknown suffix; to correct it in place, name its --syntax")
        return source

    def add(self, part: Part, findings: list[Finding]) -> None:
        fixes = [finding for finding in findings if finding.safe]
        destination = self.output or part.source.path
        if destination is None or not (fixes or self.output):
            return
        try:
            data = _corrected(part, fixes)
        except GecError as error:
            raise GecError(f"{destination}: not written: {error}") from None
        write_atomically(destination, data, expected=None if self.output else part.data)
        made = (
            counted(len(fixes), "tracked change") if part.word_file else counted(len(fixes), "fix", "fixes")
        )
        complain(f"wrote {destination} with {made}")


def _corrected(part: Part, fixes: list[Finding]) -> bytes:
    if not fixes:
        return part.data or b""
    if part.word_file:
        return part.word_file.with_tracked_changes([change for fix in fixes for change in fix.splices])
    text = part.document.text

    def do_harm(count: int) -> bool:
        return not same_structure(text, apply(text, fixes[:count]), part.source.syntax)

    if do_harm(len(fixes)):
        culprit = fixes[bisect_left(range(1, len(fixes)), True, key=do_harm)]
        raise GecError(f"the fix at line {culprit.line}, column {culprit.column} would change the markup")
    return part.encoding.encode(apply(text, fixes))

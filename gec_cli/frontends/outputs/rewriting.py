"""Corrections written to files: `--in-place` and `--output`."""

import hashlib
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.parts import Part, read_parts
from gec_cli.frontends.inputs.prose_files import syntax_by_suffix
from gec_cli.frontends.inputs.sources import Source
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.system.compression import compressor_for, file_chunks
from gec_cli.frontends.system.terminal import complain, counted
from gec_cli.frontends.system.writing import Draft
from gec_cli.text.finding import Finding
from gec_cli.text.readers import DOCX


class Rewriter(Report):
    def __init__(self, output: Path | None = None) -> None:
        """With no `output`, each file is corrected in place."""
        super().__init__()
        self.output = output
        self._rewrite: _Rewrite | None = None
        self._refusal: GecError | None = None
        """Why the file cannot be written, which in place matters only once it has a fix."""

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
        # A Word file takes the other findings too, as comments.
        fixes = [finding for finding in findings if finding.safe or part.word_file]
        if part.is_first:
            self.close()
            destination = self.output or part.source.path
            if destination and (fixes or self.output or not part.is_last):
                try:
                    self._rewrite = _Rewrite(destination, in_place=not self.output)
                except GecError as error:
                    self._refusal = error
        try:
            if self._refusal and (fixes or self.output):
                raise self._refusal
            if self._rewrite:
                self._rewrite.add(part, fixes)
        except GecError:
            self.close()
            raise

    def close(self) -> None:
        """Drops what was written of an input that did not come to its end."""
        if self._rewrite:
            self._rewrite.draft.discard()
        self._rewrite = self._refusal = None


class _Rewrite:
    """One input on its way to one file, which is compressed if its suffix says so."""

    def __init__(self, destination: Path, in_place: bool) -> None:
        self.draft = Draft(destination)
        self._in_place = in_place
        self._compressor = compressor_for(destination)
        self._original = hashlib.sha256()
        self._codec: str | None = None
        """That of the first bytes written that are not ASCII."""
        self._fixes = self._offers = 0

    def add(self, part: Part, fixes: list[Finding]) -> None:
        try:
            data = self._corrected(part, fixes)
        except GecError as error:
            raise GecError(f"{self.draft.path}: not written: {error}") from None
        self._original.update(_original(part))
        # A Word file that has all its comments already comes back as it was.
        if not (part.word_file and data == part.data):
            self._fixes += sum(fix.safe for fix in fixes)
            self._offers += sum(not fix.safe for fix in fixes)
        self.draft.write(self._compressor.compress(data) if self._compressor else data)
        if part.is_last:
            self._finish(part)

    def _corrected(self, part: Part, fixes: list[Finding]) -> bytes:
        if fixes and part.word_file:
            return part.word_file.reviewed(fixes)
        data = _encoded(part, part.corrected(fixes)) if fixes else _original(part)
        # While a pipe is ASCII its encoding is not known, and a fix is written in UTF-8.
        if not data.isascii():
            self._codec = self._codec or part.encoding.codec
            if self._codec != part.encoding.codec:
                raise GecError(f"a fix that is not ASCII came before the first sign of {part.encoding.name}")
        return data

    def _finish(self, last: Part) -> None:
        if self._in_place and not (self._fixes or self._offers):
            self.draft.discard()
            return
        if self._compressor:
            self.draft.write(self._compressor.flush())
        self.draft.commit(lambda: not self._in_place or self._is_unchanged())
        nouns = ("tracked change",) if last.word_file else ("fix", "fixes")
        offers = f" and {counted(self._offers, 'suggestion')}" if self._offers else ""
        complain(f"wrote {self.draft.path} with {counted(self._fixes, *nouns)}{offers}")

    def _is_unchanged(self) -> bool:
        now = hashlib.sha256()
        for chunk in file_chunks(self.draft.path):
            now.update(chunk)
        return now.digest() == self._original.digest()


def _original(part: Part) -> bytes:
    return _encoded(part, part.document.text) if part.data is None else part.data


def _encoded(part: Part, text: str) -> bytes:
    return (part.encoding if part.is_first else part.encoding._replace(bom=b"")).encode(text)

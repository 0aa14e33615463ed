"""One version of a file with its findings, in the protocol's terms."""

from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types

from gec_cli.frontends.servers.code_units import CodeUnits
from gec_cli.frontends.servers.underlines import Underline
from gec_cli.text.document import Document
from gec_cli.text.finding import Finding
from gec_cli.text.structure import keeping_markup


@dataclass
class Snapshot:
    uri: str
    version: int | None
    syntax: str
    encoding: str
    document: Document
    underlines: list[Underline]

    @cached_property
    def diagnostics(self) -> list[types.Diagnostic]:
        """One for each underline."""
        return [
            types.Diagnostic(
                self.range(start, end),
                finding.message,
                types.DiagnosticSeverity.Warning if finding.safe else types.DiagnosticSeverity.Information,
                code=finding.rule,
                source="gec",
            )
            for start, end, _, finding, *_ in self.underlines
        ]

    @cached_property
    def safe_fixes(self) -> list[Finding]:
        """Those that `gec correct` would make."""
        findings = [underline.finding for underline in self.underlines]
        kept = keeping_markup(self.document, self.syntax, findings)
        return [finding for finding in kept if finding.safe]

    def touching(self, place: types.Range) -> list[tuple[Underline, types.Diagnostic]]:
        return [
            (underline, diagnostic)
            for underline, diagnostic in zip(self.underlines, self.diagnostics, strict=True)
            if not (diagnostic.range.start > place.end or place.start > diagnostic.range.end)
        ]

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def line_start(self, offset: int) -> int:
        return self.document.line_starts[self.document.position(offset)[0] - 1]

    def _position(self, offset: int) -> types.Position:
        line, _ = self.document.position(offset)
        return types.Position(line - 1, self._units.between(self.line_start(offset), offset))

    @cached_property
    def _units(self) -> CodeUnits:
        return CodeUnits(self.document.text, self.encoding)

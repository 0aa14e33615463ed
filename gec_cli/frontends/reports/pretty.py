"""Each finding with a coloured excerpt, for a person at a terminal."""

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from gec_cli.frontends.inputs import Part
from gec_cli.frontends.reports.report import Report, place
from gec_cli.frontends.terminal import printable
from gec_cli.text.document import LINE_END, Document
from gec_cli.text.finding import Finding


class PrettyReport(Report):
    def __init__(self) -> None:
        super().__init__()
        self.console = Console(soft_wrap=True)
        self.found = self.safe = 0

    def add(self, part: Part, findings: list[Finding]) -> None:
        for finding in findings:
            colour = "red" if finding.safe else "yellow"
            heading = Text.assemble(
                (place(part, finding), "bold"), ": ", (finding.rule, colour), " ", printable(finding.message)
            )
            self.console.print(
                heading, excerpt(part.document, finding, colour, self.console.width), "", sep="\n"
            )
            self.found += 1
            self.safe += finding.safe

    def finish(self) -> None:
        if self.found:
            self.console.out(f"{self.found} found; gec correct fixes {self.safe}.", highlight=False)


def excerpt(document: Document, finding: Finding, colour: str, width: int) -> Text:
    """The finding in its line, and under it a pointer and the fix."""
    reach = max((width - 24) // 2, 12)
    before = _shown(LINE_END.split(document.text[max(finding.start - reach, 0) : finding.start])[-1])
    wrong, *rest = LINE_END.split(finding.original)
    after = "" if rest else LINE_END.split(document.text[finding.end : finding.end + reach])[0]
    pointer = " " * cell_len(before) + "^" * max(cell_len(_shown(wrong)), 1)
    fix = (
        "" if finding.replacement is None else printable(" ".join(finding.replacement.split())) or "(remove)"
    )
    note = "" if finding.safe or finding.replacement is None else " (not applied unasked)"
    return Text.assemble(
        f"    {before}",
        (_shown(wrong), f"bold {colour}"),
        f"{_shown(after)}\n    ",
        (pointer, colour),
        (fix and f" {fix}", "green"),
        (note, "dim"),
    )


def _shown(text: str) -> str:
    return printable(text.replace("\t", " "))

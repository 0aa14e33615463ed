"""Each finding with a coloured excerpt, for a person at a terminal."""

import shutil
from collections.abc import Iterator

import click
from rich.cells import cell_len

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.reports.report import Report, in_cell, place
from gec_cli.frontends.system.terminal import counted, printable
from gec_cli.text.document import LINE_END
from gec_cli.text.finding import Finding
from gec_cli.text.projection import unpadded


class PrettyReport(Report):
    found = safe = 0

    def add(self, part: Part, findings: list[Finding]) -> None:
        width = shutil.get_terminal_size().columns
        for finding in findings:
            description = described(part, finding, width, with_notes=True)
            self.write_styled(f"{description if self.in_colour else click.unstyle(description)}\n\n")
            self.found += 1
            self.safe += finding.safe

    def finish(self) -> None:
        if self.found:
            self.write(f"{summary(self.found, self.safe)}\ngec rules NAME explains a rule or a kind.\n")
        elif not self.failures:
            self.write("No errors found.\n")


def summary(found: int, safe: int) -> str:
    fixes = f" gec correct fixes {'it' if found == 1 else 'them all' if safe == found else f'{safe:,}'}."
    rest = f" gec correct --interactive asks about {'the rest' if safe else 'each'}."
    return f"{counted(found, 'finding')}.{fixes * bool(safe)}{rest * (safe < found)}"


def described(part: Part, finding: Finding, width: int, with_notes: bool = False) -> str:
    """A heading, the finding in its line, and under it a pointer and the fix. In colour."""
    finding = unpadded(finding, part.document.text)
    colour = "red" if finding.safe else "yellow"
    heading = f"{click.style(place(part, finding), bold=True)}: {click.style(finding.rule, fg=colour)}"
    heading += click.style(f" ({finding.kind})", dim=True) * (finding.kind not in ("", finding.rule))
    number = f"{part.position(finding.start)[0]:>4}"
    fix = _fix(finding)
    gutter = click.style(" " * len(number) + " |", dim=True)
    notes = "".join(
        f"\n{gutter} {click.style(printable(note), dim=True)}" for note in _notes(finding) if with_notes
    )
    before, wrong, after = _excerpt(part.document.text, finding, width - len(number) - 4, len(fix))
    pointer = " " * cell_len(before) + "^" * max(cell_len(wrong), 1)
    return (
        f"{heading} {printable(finding.message)}{in_cell(part, finding)}\n"
        f"{click.style(f'{number} |', dim=True)} {before}{click.style(wrong, fg=colour, bold=True)}{after}\n"
        f"{gutter} {click.style(pointer, fg=colour)}"
        f"{click.style(fix, fg='green')}{notes}"
    )


def _notes(finding: Finding) -> Iterator[str]:
    if finding.alternatives:
        yield "or: " + ", ".join(
            " ".join(other.replacement.split()) or "(remove)" for other in finding.alternatives
        )
    if finding.replacement is not None and not finding.safe:
        yield f"not applied unasked: {finding.held_back}" if finding.held_back else "not applied unasked"


def _fix(finding: Finding) -> str:
    if finding.replacement is None:
        return ""
    return " " + (printable(" ".join(finding.replacement.split())) or "(remove)")


def _excerpt(text: str, finding: Finding, room: int, fix_width: int) -> tuple[str, str, str]:
    """As much of the line around the finding as fits, with room for the fix on the line below."""
    wrong, *more_lines = map(_shown, LINE_END.split(finding.original))
    before = _shown(LINE_END.split(text[max(finding.start - 2 * room, 0) : finding.start])[-1]).lstrip()
    after = "" if more_lines else _shown(LINE_END.split(text[finding.end : finding.end + 2 * room])[0])
    room -= cell_len(wrong)
    before = _clipped(before[::-1], room - max(min(cell_len(after), room // 3), fix_width + 1))[::-1]
    return before, wrong, _clipped(after, room - cell_len(before))


def _clipped(text: str, room: int) -> str:
    """Cut between words where it can be."""
    room = max(room, 12)
    if cell_len(text) <= room:
        return text
    text = text[: room - 1]
    while cell_len(text) >= room:
        text = text[:-1]
    return (text[: text.rindex(" ") + 1] if " " in text[-15:] else text) + "…"


def _shown(text: str) -> str:
    return printable(text.replace("\t", " "))

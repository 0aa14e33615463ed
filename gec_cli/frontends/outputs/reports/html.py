"""One self-contained page: the text with its errors marked, their explanations, and counts by rule."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape
from itertools import groupby

from gec_cli.correction.kinds import KINDS
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.inputs.sources import Source
from gec_cli.frontends.outputs.reports.html_page import page
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.outputs.reports.rule_summaries import SUMMARIES
from gec_cli.frontends.system.terminal import counted, printable
from gec_cli.text.document import LINE_END
from gec_cli.text.finding import Finding
from gec_cli.text.projection import unpadded
from gec_cli.text.readers import BY_LINE, DOCX, RECORDS

_LINE = re.compile(r"[^\r\n]+")
_PARAGRAPH = re.compile(r"[^\r\n]++(?:(?:\r\n?|\n)(?=[ \t]*+\S)[^\r\n]++)*+")
_LONGEST_UNFOLDED = 2


@dataclass
class _File:
    source: Source
    texts: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


class HtmlReport(Report):
    def __init__(self) -> None:
        super().__init__()
        self.files: list[_File] = []

    def add(self, part: Part, findings: list[Finding]) -> None:
        if part.is_first:
            if self.files and not self.files[-1].findings:
                self.files[-1].texts.clear()
            self.files.append(_File(part.source))
        self.files[-1].texts.append(part.document.text)
        self.files[-1].findings += [
            replace(f, start=f.start + part.offset, end=f.end + part.offset, line=f.line + part.line)
            for f in (unpadded(finding, part.document.text) for finding in findings)
        ]

    def finish(self) -> None:
        faulty = [file for file in self.files if file.findings]
        findings = [finding for file in faulty for finding in file.findings]
        body = [
            f"<p>{counted(len(findings), 'finding')} in {counted(len(self.files), 'file')} checked.</p>",
            *(f'<p class="failure">Not checked: {_line(failure)}</p>' for failure in self.failures),
            *(_overview(faulty, findings) if findings else ()),
            *(piece for number, file in enumerate(faulty) for piece in _section(number, file)),
            *_kinds(findings),
        ]
        self.write(page("\n".join(body)))


def _overview(files: list[_File], findings: list[Finding]) -> Iterator[str]:
    yield "<table><tr><th>Rule</th><th>Findings</th><th></th></tr>"
    for rule, count in Counter(finding.rule for finding in findings).most_common():
        yield f"<tr><td>{rule}</td><td>{count:,}</td><td>{escape(SUMMARIES.get(rule, ''))}</td></tr>"
    yield "</table>"
    if len(files) > 1:
        yield "<table><tr><th>File</th><th>Findings</th></tr>"
        for number, file in enumerate(files):
            link = f'<a href="#file-{number}">{_line(file.source.name)}</a>'
            yield f"<tr><td>{link}</td><td>{len(file.findings):,}</td></tr>"
        yield "</table>"
    yield (
        '<p><mark class="safe">Solid</mark>: <code>gec correct</code> fixes it. '
        '<mark class="unsafe">Dashed</mark>: yours to decide.</p>'
    )


def _kinds(findings: list[Finding]) -> Iterator[str]:
    if found := {finding.kind for finding in findings} & KINDS.keys():
        yield "<h2>Kinds of error</h2>"
    for kind in (kind for kind in KINDS.values() if kind.name in found):
        yield f'<h3 id="{kind.name}">{kind.name}</h3><p>{escape(f"{kind.reason}. {kind.explanation}")}</p>'
        yield f"<p><del>{escape(kind.wrong)}</del><br><ins>{escape(kind.right)}</ins></p>"


def _section(number: int, file: _File) -> Iterator[str]:
    name = "Standard input" if file.source.name == "-" else _line(file.source.name)
    yield f'<h2 id="file-{number}">{name}</h2>'
    text = "".join(file.texts)
    for is_clean, group in groupby(_paragraphs(text, file), key=lambda paragraph: not paragraph[2]):
        rows = [_row(text, *paragraph) for paragraph in group]
        if is_clean and len(rows) > _LONGEST_UNFOLDED:
            rows = [
                f"<details><summary>{len(rows):,} paragraphs with no findings</summary>",
                *rows,
                "</details>",
            ]
        yield from rows


def _paragraphs(text: str, file: _File) -> Iterator[tuple[int, int, list[tuple[int, Finding]]]]:
    """Each one's start and end, and its findings with their numbers."""
    numbered = list(enumerate(file.findings, 1))
    starts = [finding.start for finding in file.findings]
    taken = reached = 0
    is_by_line = file.source.syntax in (DOCX, *BY_LINE, *RECORDS)
    for paragraph in (_LINE if is_by_line else _PARAGRAPH).finditer(text):
        start, end = max(paragraph.start(), reached), paragraph.end()
        if start < end:
            within = numbered[taken : max(bisect_left(starts, end + 1), taken)]
            taken, reached = taken + len(within), max([end, *(finding.end for _, finding in within)])
            yield start, reached, within


def _row(text: str, start: int, end: int, findings: list[tuple[int, Finding]]) -> str:
    marked = []
    for number, finding in findings:
        # The space that goes with a removed word would part it from its number.
        wrong = finding.original.rstrip() or finding.original
        marked += [
            _text(text[start : finding.start]),
            f'<mark class="{"safe" if finding.safe else "unsafe"}" title="{_line(finding.message)}">',
            f"{_text(wrong) or '‸'}</mark><sup>{number}</sup>",
        ]
        start = finding.start + len(wrong)
    notes = "".join(_note(number, finding) for number, finding in findings)
    return f'<div class="row"><p>{"".join(marked)}{_text(text[start:end])}</p><ol>{notes}</ol></div>'


def _note(number: int, finding: Finding) -> str:
    change = ""
    if finding.replacement is not None:
        old, new = (_line(" ".join(text.split())) for text in (finding.original, finding.replacement))
        change = f"{old and f'<del>{old}</del> '}{new and f'<ins>{new}</ins> '}"
    rule = f'<a href="#{finding.kind}">{finding.rule}</a>' if finding.kind in KINDS else finding.rule
    about = f"<small>{rule}, line {finding.line}</small>"
    return f'<li value="{number}">{change}{about}<br>{_line(finding.message)}</li>'


def _text(text: str) -> str:
    """With no line break of its own, so that nothing of the user's starts a line of a CI log."""
    return "<br>".join(_line(line.expandtabs(4)) for line in LINE_END.split(text))


def _line(text: str) -> str:
    return escape(printable(text))

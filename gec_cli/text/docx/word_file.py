"""A Word file: its text to check, and the same file with corrections tracked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from gec_cli.text.document import Document, Role
from gec_cli.text.docx.comments import Comments
from gec_cli.text.docx.markup import Element, attribute, name_of
from gec_cli.text.docx.package import Package
from gec_cli.text.docx.paragraph import Paragraph
from gec_cli.text.docx.placing import Cut, cuts_in
from gec_cli.text.docx.prose import document_of
from gec_cli.text.docx.story import read_story
from gec_cli.text.docx.styles import Styles
from gec_cli.text.docx.tracking import Tracker
from gec_cli.text.finding import Finding, Splice


@dataclass(frozen=True)
class WordFile:
    data: bytes = field(repr=False)
    document: Document
    """One paragraph a line: the body, then footnotes, endnotes, headers and footers."""

    def reviewed(self, findings: Sequence[Finding]) -> bytes:
        """The safe fixes become tracked changes, and every finding a comment that explains it."""
        splices = (change for finding in findings if finding.safe for change in finding.splices)
        return self._written(self._by_line(splices), findings)

    def with_tracked_changes(self, splices: Iterable[Splice]) -> bytes:
        """The splices count in `document.text`, lie in its prose, and do not overlap."""
        return self._written(self._by_line(splices), [])

    def _written(self, by_line: dict[int, list[Splice]], findings: Sequence[Finding]) -> bytes:
        if not by_line and not findings:
            return self.data
        # Trees are large and tracking alters them, so they are parsed afresh instead of kept.
        contents = _Contents(self.data)
        package, main = contents.package, contents.main
        unread = map(package.parse, package.related(main, "numbering"))
        comments = Comments(package, main, contents.roots[main])
        tracker = Tracker([*contents.roots.values(), comments.root, *unread])
        cuts: list[Cut] = []
        for line, in_line in by_line.items():
            _, paragraph = contents.paragraphs[line]
            cuts += (cut for version in (paragraph, *paragraph.copies) for cut in cuts_in(version, in_line))
        for finding in findings:
            line, _ = self.document.position(finding.start)
            start = finding.start - self.document.line_starts[line - 1]
            comments.add(finding, contents.paragraphs[line - 1][1], start, tracker)
        changed = {contents.paragraphs[line][0] for line in by_line}
        if comments.has_new:
            changed.add(main)
        if not changed:
            return self.data
        tracker.track([*comments.openings, *cuts, *comments.closings])
        return package.replacing({name: contents.roots[name] for name in changed} | comments.parts())

    def _by_line(self, splices: Iterable[Splice]) -> dict[int, list[Splice]]:
        document = self.document
        ordered = sorted(splices, key=lambda splice: splice[:2])
        if any(one.end > following.start for one, following in pairwise(ordered)):
            raise ValueError("splices overlap")
        by_line = defaultdict(list)
        for start, end, text in ordered:
            if not 0 <= start <= end < len(document.text) or "\n" in document.text[start:end]:
                raise ValueError("a splice reaches outside its paragraph")
            if text != document.text[start:end]:
                line = document.position(start)[0] - 1
                offset = document.line_starts[line]
                by_line[line].append(Splice(start - offset, end - offset, text))
        return by_line


def read_docx(data: bytes) -> WordFile:
    """Raises GecError, with the cause, for anything but a sound .docx within the limits."""
    return WordFile(data, document_of([paragraph for _, paragraph in _Contents(data).paragraphs]))


class _Contents:
    def __init__(self, data: bytes) -> None:
        self.package = package = Package(data)
        self.main, body = package.main_part()
        self.roots = {self.main: body}
        for name in package.related(self.main, "footnotes", "endnotes", "header", "footer", "styles"):
            self.roots[name] = package.parse(name)
        styles = Styles(next((root for root in self.roots.values() if name_of(root) == "styles"), None))
        self.paragraphs: list[tuple[str, Paragraph]] = [
            (name, paragraph)
            for name, root in self.roots.items()
            for story, role in _stories(root)
            for paragraph in read_story(story, styles, role)
            if name == self.main or paragraph.text.strip()
        ]


def _stories(root: Element) -> Iterator[tuple[Element, Role]]:
    name = name_of(root)
    if name == "document":
        yield root, Role.PARAGRAPH
    elif name in ("hdr", "ftr"):
        yield root, Role.LABEL
    for note in root.iterchildren("{*}footnote", "{*}endnote"):
        # The other types are the rules that Word draws above the notes.
        if attribute(note, "type") in ("", "normal"):
            yield note, Role.ITEM

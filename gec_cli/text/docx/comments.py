"""Findings as comments: the reason for a tracked change, or a fix that is left to the writer."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain

from lxml import etree

from gec_cli.errors import GecError
from gec_cli.text.docx.markup import (
    Element,
    attribute,
    name_of,
    new_element,
    new_text,
    qualified,
    writable,
)
from gec_cli.text.docx.package import Package
from gec_cli.text.docx.paragraph import Paragraph
from gec_cli.text.docx.placing import Cut, marks_around
from gec_cli.text.docx.tracking import AUTHOR, Tracker
from gec_cli.text.finding import Finding

# Word takes no comment in a header or a text box, and LibreOffice refuses a file with one in a note.
_CLOSED_STORIES = {
    "hdr": "the header",
    "ftr": "the footer",
    "txbxContent": "a text box",
    "footnote": "a footnote",
    "endnote": "an endnote",
}


class Comments:
    def __init__(self, package: Package, main: str, document: Element) -> None:
        self._package, self._main, self._document = package, main, document
        self._name = next(iter(package.related(main, "comments")), None)
        self.root = (
            package.parse(self._name)
            if self._name
            else etree.Element(qualified(document, "comments"), nsmap={"w": etree.QName(document).namespace})
        )
        self.openings: list[Cut] = []
        self.closings: list[Cut] = []
        self.has_new = False
        self._earlier = {
            attribute(comment, "id"): tuple(text.text for text in comment.iter("{*}t"))
            for comment in self.root.iterchildren("{*}comment")
            if attribute(comment, "author") == AUTHOR
        }
        self._unmatched = cache(self._earlier_in)

    def add(self, finding: Finding, paragraph: Paragraph, start: int, tracker: Tracker) -> None:
        """`start` counts in the paragraph. A comment that an earlier run left there is not repeated."""
        element = paragraph.spans[0].element
        outer = map(name_of, element.iterancestors())
        story = next((_CLOSED_STORIES[name] for name in outer if name in _CLOSED_STORIES), "")
        host, lines = self._host(element), tuple(map(writable, _wording(finding, story)))
        if self._unmatched(host)[lines]:
            self._unmatched(host)[lines] -= 1
            return
        marks = _marks(self._write(lines, tracker))
        self.has_new = True
        if story:
            host.extend(marks)
        else:
            opening, closings = marks_around(paragraph, start, start + len(finding.original), *marks)
            self.openings.append(opening)
            self.closings += closings

    def parts(self) -> dict[str, Element]:
        """Those that the new comments add or change."""
        if not self.has_new:
            return {}
        return (
            {self._name: self.root} if self._name else self._package.adding(self._main, "comments", self.root)
        )

    def _host(self, element: Element) -> Element:
        """The paragraph of the body that carries the comments on this element."""
        note = next(element.iterancestors("{*}footnote", "{*}endnote"), None)
        if note is not None:
            element = self._note_references.get((name_of(note) + "Reference", attribute(note, "id")), element)
        is_in_body = element.getroottree().getroot() is self._document
        outermost = [*element.iterancestors("{*}p")][-1:] if is_in_body else []
        for host in chain(outermost, self._document.iter("{*}p")):
            return host
        raise GecError("the Word file is broken: its body has no paragraph")

    @cached_property
    def _note_references(self) -> dict[tuple[str, str], Element]:
        references = self._document.iter("{*}footnoteReference", "{*}endnoteReference")
        return {(name_of(reference), attribute(reference, "id")): reference for reference in references}

    def _earlier_in(self, host: Element) -> Counter[tuple[str, ...] | None]:
        return Counter(self._earlier.get(attribute(mark, "id")) for mark in host.iter("{*}commentReference"))

    def _write(self, lines: tuple[str, ...], tracker: Tracker) -> Element:
        word = self._document
        comment = tracker.signed(word, "comment")
        comment.extend(new_element(word, "p", new_element(word, "r", new_text(word, line))) for line in lines)
        comment[0].insert(0, new_element(word, "r", new_element(word, "annotationRef")))
        self.root.append(comment)
        return comment


def _marks(comment: Element) -> list[Element]:
    start, end, reference = (
        new_element(comment, name, id=attribute(comment, "id"))
        for name in ("commentRangeStart", "commentRangeEnd", "commentReference")
    )
    return [start, end, new_element(comment, "r", reference)]


def _wording(finding: Finding, story: str) -> Iterator[str]:
    old = finding.original.strip()
    if story:
        yield f"In {story}, at “{old}”:" if old else f"In {story}:"
    yield finding.message
    if finding.replacement is not None and not finding.safe:
        fixes = [finding.replacement, *(other.replacement for other in finding.alternatives)]
        yield f"Suggestion: {', or '.join(_instruction(old, fix) for fix in fixes)}."
        if finding.held_back:
            yield f"Left to you, as {finding.held_back}."


def _instruction(old: str, new: str) -> str:
    if new.strip():
        return f"write “{new.strip()}”" if old else f"add “{new.strip()}”"
    return f"remove “{old}”" if old else "add a space" if new else "remove the space"

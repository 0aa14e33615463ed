"""Decides which elements of a paragraph a splice changes, and whose formatting its new text takes."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from gec_cli.text.docx.markup import Element, name_of, text_of, writable
from gec_cli.text.docx.paragraph import Kind, Paragraph, Span
from gec_cli.text.finding import Splice


class Cut(NamedTuple):
    """Replaces characters of a `w:t`. Any other element counts as one character, and only gains text."""

    element: Element
    start: int
    end: int
    text: str
    model: Element | None
    """The `w:t` that the new text is to look like."""
    mark: Element | None = None
    """In place of new text: an element to put between the runs."""


def cuts_in(paragraph: Paragraph, splices: list[Splice]) -> Iterator[Cut]:
    """`splices` count from the start of the paragraph, and are in order."""
    ordinary = [index for index, span in enumerate(paragraph.spans) if _is_ordinary(span)]
    for start, end, text in splices:
        text = writable(text)
        if start < end:
            yield from _replacement(paragraph, start, end, text)
        elif text:
            yield _insertion(paragraph, start, text, ordinary)


def marks_around(
    paragraph: Paragraph, start: int, end: int, opening: Element, *closing: Element
) -> tuple[Cut, list[Cut]]:
    """They take in the whole of a link, a field or a control, as not all of those may hold a comment."""
    last = paragraph.span_at(max(end - 1, 0))
    first = min(paragraph.span_at(start), last)
    return (
        _mark(paragraph, first, start, opening, closes=False),
        [_mark(paragraph, last, end, mark, closes=True) for mark in closing],
    )


def _mark(paragraph: Paragraph, index: int, at: int, mark: Element, closes: bool) -> Cut:
    span = paragraph.spans[index]
    element, place = span.element, at - paragraph.offsets[index]
    if span.wrapper:
        element = span.wrapper.last if closes else span.wrapper.first
    if span.wrapper or name_of(element) != "t":
        place = 0 if not closes else len(text_of(element)) if name_of(element) == "t" else 1
    return Cut(element, place, place, "", None, mark)


def _is_ordinary(span: Span) -> bool:
    return span.kind == Kind.PROSE and span.wrapper is None


def _replacement(paragraph: Paragraph, start: int, end: int, text: str) -> list[Cut]:
    cuts = []
    indices = range(paragraph.span_at(start), paragraph.span_at(end - 1) + 1)
    spans = paragraph.spans[indices.start : indices.stop]
    for index, span in zip(indices, spans, strict=True):
        if name_of(span.element) != "t":
            raise ValueError("a splice reaches outside the prose")
        offset = paragraph.offsets[index]
        cuts.append(Cut(span.element, max(start - offset, 0), min(end - offset, len(span.text)), "", None))
    # The new text looks like most of the old, and follows it without leaving its link.
    model = max(zip(spans, cuts, strict=True), key=lambda pair: pair[1].end - pair[1].start)[0]
    last = max(index for index, span in enumerate(spans) if span.wrapper is model.wrapper)
    cuts[last] = cuts[last]._replace(text=text, model=model.element)
    return cuts


def _insertion(paragraph: Paragraph, at: int, text: str, ordinary: list[int]) -> Cut:
    spans = paragraph.spans
    # One span if `at` is inside it or at an end of the paragraph, or else the two that meet there.
    sides = range(paragraph.span_at(max(at - 1, 0)), min(paragraph.span_at(at) + 1, len(spans)))
    enclosed = 0 < at < len(paragraph.text) and spans[sides[0]].wrapper is spans[sides[-1]].wrapper
    for index in sides:
        span, inside = spans[index], at - paragraph.offsets[index]
        if span.kind == Kind.PROSE and (span.wrapper is None or enclosed):
            return Cut(span.element, inside, inside, text, span.element)
    if not sides or 0 < at - paragraph.offsets[sides[0]] < len(spans[sides[0]].text):
        raise ValueError("a splice lies outside the prose")
    span = spans[sides[0]]
    model = spans[ordinary[max(bisect_left(ordinary, sides[0]) - 1, 0)]].element if ordinary else None
    element = span.element
    if span.wrapper and not enclosed:
        element = span.wrapper.last if at else span.wrapper.first
    edge = 0 if not at else len(span.text) if name_of(element) == "t" else 1
    return Cut(element, edge, edge, text, model)

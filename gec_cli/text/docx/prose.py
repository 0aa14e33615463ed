"""Paragraphs as a document: one a line, with the prose marked."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from gec_cli.text.document import Block, Document, Piece, Role
from gec_cli.text.docx.paragraph import Kind, Paragraph, Span
from gec_cli.text.docx.styles import Hint
from gec_cli.text.hyphenation import mended
from gec_cli.text.plain import read_plain
from gec_cli.text.sentences import has_end_mark
from gec_cli.text.tokens import PLACEHOLDER


def document_of(paragraphs: list[Paragraph]) -> Document:
    trusted = _trusted_hints(paragraphs)
    lines: list[list[Block]] = []
    start = 0
    for paragraph in paragraphs:
        pieces = list(_pieces(paragraph, start, trusted))
        lines.append(list(_blocks(paragraph, Block(pieces))) if pieces else [])
        start += len(paragraph.text) + 1
    _allow_sentences_around_displays(paragraphs, lines)
    text = "".join(paragraph.text + "\n" for paragraph in paragraphs)
    return Document(text, mended([block for line in lines for block in line]))


def _allow_sentences_around_displays(paragraphs: list[Paragraph], lines: list[list[Block]]) -> None:
    """A sentence may run into an equation or a listing that has its own paragraph, and on after it."""
    shown = [line for paragraph, line in zip(paragraphs, lines, strict=True) if paragraph.text.strip()]
    for above, below in pairwise(shown):
        runs_into = [block for block in above[-1:] if not below and not has_end_mark(block.text)]
        runs_on = [block for block in below[:1] if not above and block.text[0].islower()]
        for block in runs_into + runs_on:
            if block.role == Role.PARAGRAPH:
                block.role = Role.ITEM


def _trusted_hints(paragraphs: list[Paragraph]) -> set[Hint]:
    """A hint on most of the text comes from a template or a keyboard, and says nothing about the words."""
    prose = [span for paragraph in paragraphs for span in paragraph.spans if span.kind == Kind.PROSE]
    covered: Counter[Hint] = Counter()
    for span in prose:
        for hint in span.hints:
            covered[hint] += len(span.text)
    total = sum(len(span.text) for span in prose)
    return {hint for hint, length in covered.items() if 2 * length <= total}


def _pieces(paragraph: Paragraph, start: int, trusted: set[Hint]) -> Iterator[Piece]:
    """Runs of one kind are joined, so it does not matter where Word has split them."""

    def kind_of(span: Span) -> Kind:
        return Kind.OPAQUE if span.kind == Kind.PROSE and trusted.intersection(span.hints) else span.kind

    for kind, spans in groupby(paragraph.spans, kind_of):
        members = list(spans)
        text = "".join(span.text for span in members)
        # Word leaves stray hints on spaces and punctuation.
        if all(span.kind == Kind.PROSE for span in members) and not any(map(str.isalpha, text)):
            kind = Kind.PROSE
        if read := _as_read(text, kind):
            yield Piece(read, start, start + len(text), kind == Kind.PROSE)
        start += len(text)


def _as_read(text: str, kind: Kind) -> str:
    if kind == Kind.BREAK:
        return "\n" * len(text)
    if kind in (Kind.PROSE, Kind.FIXED) or text.isspace():
        return text
    before, after = " " * text[0].isspace(), " " * text[-1].isspace()
    return before + PLACEHOLDER + after if kind == Kind.OPAQUE else before or after


def _blocks(paragraph: Paragraph, whole: Block) -> Iterator[Block]:
    """Tabs, line breaks and typed bullets divide a paragraph just as they divide plain text."""
    for part in read_plain(whole.text).blocks:
        pieces = list(_between(whole, part.pieces[0].start, part.pieces[-1].end))
        if any(piece.verbatim and piece.text.strip() for piece in pieces):
            role = part.role if paragraph.role == Role.PARAGRAPH else paragraph.role
            yield Block(pieces, role, paragraph.quoted or part.quoted)


def _between(whole: Block, start: int, end: int) -> Iterator[Piece]:
    for index in range(whole.piece_after(start), whole.piece_before(end) + 1) if start < end else ():
        piece, offset = whole.pieces[index], whole.offsets[index]
        low, high = max(start - offset, 0), min(end - offset, len(piece.text))
        text = piece.text[low:high].replace("\n", " ")
        yield (
            Piece(text, piece.start + low, piece.start + high)
            if piece.verbatim
            else piece._replace(text=text)
        )

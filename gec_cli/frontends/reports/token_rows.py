"""The tokens that the TSV and M2 formats count in."""

import re
from collections.abc import Iterator

from gec_cli.text.document import Document
from gec_cli.text.sentences import split
from gec_cli.text.tokens import tokenize

Span = tuple[int, int]


def token_rows(document: Document, by_line: bool) -> Iterator[list[Span]]:
    """Source spans: a row for each line, empty ones too, or for each sentence."""
    if not by_line:
        for block in document.blocks:
            for offset, sentence in split(block):
                yield [block.source_span(offset + t.start, offset + t.end) for t in tokenize(sentence.text)]
        return
    starts = [start for start in document.line_starts if start < len(document.text)]
    for start, end in zip(starts, [*starts[1:], len(document.text)], strict=False):
        yield [(start + a, start + b) for a, b in token_spans(document, document.text[start:end])]


def token_spans(document: Document, text: str) -> list[Span]:
    if document.tokenized:
        return [match.span() for match in re.finditer(r"\S+", text)]
    return [(token.start, token.end) for token in tokenize(text)]


def token_text(text: str, span: Span) -> str:
    """Inline code can hold spaces, which would make it several tokens."""
    return "_".join(text[slice(*span)].split())

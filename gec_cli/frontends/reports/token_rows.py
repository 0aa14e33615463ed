"""The tokens that the TSV and M2 formats count in."""

import re
from collections.abc import Iterator

from gec_cli.frontends.inputs import BY_LINE, Part
from gec_cli.frontends.terminal import printable
from gec_cli.text.document import Document
from gec_cli.text.sentences import split
from gec_cli.text.tokens import tokenize

Span = tuple[int, int]

# A token starts its TSV line, where GitHub Actions would obey "::error".
_CI_COMMAND = re.compile(r"^:(?=:\w)")


def token_rows(part: Part) -> Iterator[list[Span]]:
    """Source spans: a row for each line, empty ones too, or for each sentence."""
    document = part.document
    if part.source.syntax not in BY_LINE:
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
    return _CI_COMMAND.sub(r"\\x3a", printable("_".join(text[slice(*span)].split())))

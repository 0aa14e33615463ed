"""The tokens that the TSV and M2 formats count in."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.system.terminal import printable
from gec_cli.text.document import Document
from gec_cli.text.finding import Finding
from gec_cli.text.marking import Span
from gec_cli.text.prose_index import ProseIndex
from gec_cli.text.readers import BY_LINE
from gec_cli.text.sentences import split
from gec_cli.text.tokens import tokenize

# A token starts its TSV line, where GitHub Actions would obey "::error".
_CI_COMMAND = re.compile(r"^:(?=:\w)")


def token_rows(part: Part, findings: list[Finding]) -> Iterator[tuple[list[Span], list[Finding]]]:
    """Source spans, with their findings: a row for each line, empty ones too, or for each sentence."""
    rows = _by_line if part.source.syntax in BY_LINE else _by_sentence
    start = attrgetter("start")
    for row, near in rows(part.document, findings):
        first, last = (row[0][0], row[-1][1]) if row else (0, -1)
        yield row, near[bisect_left(near, first, key=start) : bisect_right(near, last, key=start)]


def _by_sentence(document: Document, findings: list[Finding]) -> Iterator[tuple[list[Span], list[Finding]]]:
    # A footnote's findings lie inside another block's sentence.
    index, by_block = ProseIndex(document), defaultdict(list)
    for finding in findings:
        by_block[id(index.locate(finding)[0])].append(finding)
    for block in document.blocks:
        for offset, sentence in split(block):
            row = [block.source_span(offset + t.start, offset + t.end) for t in tokenize(sentence.text)]
            yield row, by_block[id(block)]


def _by_line(document: Document, findings: list[Finding]) -> Iterator[tuple[list[Span], list[Finding]]]:
    starts = [start for start in document.line_starts if start < len(document.text)]
    for start, end in zip(starts, [*starts[1:], len(document.text)], strict=False):
        yield [(start + a, start + b) for a, b in token_spans(document, document.text[start:end])], findings


def token_spans(document: Document, text: str) -> list[Span]:
    if document.tokenized:
        return [match.span() for match in re.finditer(r"\S+", text)]
    return [(token.start, token.end) for token in tokenize(text)]


def token_text(text: str, span: Span) -> str:
    """Inline code can hold spaces, which would make it several tokens."""
    return _CI_COMMAND.sub(r"\\x3a", printable("_".join(text[slice(*span)].split())))

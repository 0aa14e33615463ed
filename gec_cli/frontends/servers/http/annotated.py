"""Reads text in which the client says what is markup, as the `data` parameter does."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from gec_cli.frontends.servers.code_units import well_formed
from gec_cli.frontends.servers.http.refusals import Refusal
from gec_cli.text.document import Block, Document, Piece
from gec_cli.text.plain import read_plain


class Part(NamedTuple):
    written: str
    read: str
    verbatim: bool

    @classmethod
    def prose(cls, text: str) -> "Part":
        text = well_formed(text)
        return cls(text, text, True)


def parts_of(data: str) -> list[Part]:
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        raise Refusal(400, "'data' is not valid JSON") from None
    match content:
        case {"text": str(text)} if content.get("annotation") is None:
            return [Part.prose(text)]
        case {"annotation": list(annotations)} if content.get("text") is None:
            return [_part(annotation) for annotation in annotations]
    raise Refusal(400, "'data' needs either a string 'text' or a list 'annotation'")


def _part(annotation: Any) -> Part:
    if isinstance(annotation, dict):
        match annotation.get("text"), annotation.get("markup"), annotation.get("interpretAs"):
            case str(text), None, None:
                return Part.prose(text)
            case None, str(markup), str() | None as read:
                return Part(well_formed(markup), well_formed(read or ""), False)
    raise Refusal(400, "each annotation needs a string 'text', or 'markup' and perhaps 'interpretAs'")


def read_parts(parts: list[Part]) -> Document:
    """The source is the text and the markup together, as offsets count both."""
    pieces, start = [], 0
    for part in parts:
        if part.read:
            pieces.append(Piece(part.read, start, start + len(part.written), part.verbatim))
        start += len(part.written)
    # Without its markup it is plain text, and its paragraphs and lists are found in the same way.
    prose = Block(pieces)
    blocks = [
        Block([cut for piece in block.pieces for cut in _in_source(piece, prose)], block.role, block.quoted)
        for block in read_plain(prose.text).blocks
    ]
    return Document("".join(part.written for part in parts), blocks)


def _in_source(piece: Piece, prose: Block) -> Iterator[Piece]:
    """`piece` counts from the start of the prose. It is cut wherever markup lies inside it."""
    if not piece.verbatim:
        yield Piece(piece.text, *prose.source_span(piece.start, piece.end), False)
        return
    for index in range(prose.piece_after(piece.start), prose.piece_before(piece.end) + 1):
        start, end = max(piece.start, prose.offsets[index]), min(piece.end, prose.offsets[index + 1])
        yield Piece(prose.text[start:end], *prose.source_span(start, end), prose.pieces[index].verbatim)

"""A change to a block's prose, as splices that leave the source's markup and line breaks in place."""

import re

from rapidfuzz.distance import Postfix, Prefix

from gec_cli.text.alignment import changes
from gec_cli.text.document import Block, Document
from gec_cli.text.finding import Splice
from gec_cli.text.retokenizing import retokenized

_UNIT = re.compile(r"[\w'’]+|\S")


def project(document: Document, block: Block, change: Splice) -> list[Splice] | None:
    """None if the change cannot be made without harm."""
    if document.tokenized:
        return retokenized(document, block, change)
    splices = _within_piece(block, change) or _word_by_word(block, change)
    return splices and [Splice(start, end, document.escape(text)) for start, end, text in splices]


def _within_piece(block: Block, change: Splice) -> list[Splice] | None:
    start, end, text = change
    # "the " belongs with the word after it and "," with the word before, should markup lie between.
    leans_back = start == end and not text.endswith(" ")
    index = block.piece_before(start) if leans_back else block.piece_after(start)
    piece, offset = block.pieces[index], block.offsets[index]
    if start == end:
        return (
            [_insertion(block, index, start, text)]
            if piece.verbatim or start - offset in (0, len(piece.text))
            else None
        )
    if (
        piece.verbatim
        and end <= block.offsets[index + 1]
        and (text or not _empties(block, index, start, end))
    ):
        return [Splice(piece.start + start - offset, piece.start + end - offset, text)]
    return None


def _insertion(block: Block, index: int, at: int, text: str) -> Splice:
    piece, inside = block.pieces[index], at - block.offsets[index]
    position = piece.start + inside if piece.verbatim or not inside else piece.end
    # At the edge of a link or an emphasis, new text goes outside it, unless that is the next line.
    if not inside and index and block.pieces[index - 1].verbatim and text.endswith(" "):
        position = block.pieces[index - 1].end
    elif inside == len(piece.text) and index + 1 < len(block.pieces) and block.pieces[index + 1].verbatim:
        position = block.pieces[index + 1].start
    return Splice(position, position, text)


def _empties(block: Block, index: int, start: int, end: int) -> bool:
    """Whether a deletion would leave a line, a link or an emphasis with nothing in it."""
    text, offset = block.pieces[index].text, block.offsets[index]
    return not text[: start - offset].strip() and not text[end - offset :].strip()


def _word_by_word(block: Block, change: Splice) -> list[Splice] | None:
    """For a change that spans markup or a line break: each word is changed where it stands."""
    old = [
        (m.start() + change.start, m.end() + change.start)
        for m in _UNIT.finditer(block.text[change.start : change.end])
    ]
    old_words, new_units = [block.text[a:b] for a, b in old], list(_UNIT.finditer(change.text))
    new_words = [unit[0] for unit in new_units]
    steps: list[list[Splice]] = []
    if len(old) == len(new_words):
        steps = [
            [Splice(*span, new)]
            for span, was, new in zip(old, old_words, new_words, strict=True)
            if was != new
        ]
    else:
        for link in changes(old_words, new_words):
            words = " ".join(new_words[link.target_start : link.target_end])
            spans = old[link.start : link.end]
            if spans:
                steps += [[Splice(*spans[0], words)]] if words else []
                steps += [_deletions(block, *span) for span in spans[bool(words) :]]
            elif words.isalpha() and link.start < len(old):
                steps.append([Splice(old[link.start][0], old[link.start][0], words + " ")])
            elif words != "-":
                at = old[link.start - 1][1] if link.start else change.start
                steps.append([Splice(at, at, " " * words.isalpha() + words)])
            else:
                return None
    splices: list[Splice] = []
    for options in steps:
        made = next(filter(None, (_within_piece(block, o) or _around_fixed(block, o) for o in options)), None)
        if not made or (splices and made[0].start < splices[-1].end):
            return None
        splices += made
    return splices or None


def _deletions(block: Block, start: int, end: int) -> list[Splice]:
    """A word goes with the space after it, or else with the one before."""
    if not block.text[start].isalnum():
        return [Splice(start, end, "")]
    spans = [(start, end + 1)] * (block.text[end : end + 1] == " ") + [(start - 1, end)] * (
        block.text[start - 1 : start] == " "
    )
    return [Splice(*span, "") for span in spans]


def _around_fixed(block: Block, change: Splice) -> list[Splice] | None:
    """A word with markup or an entity inside can still change where the differing letters are plain."""
    old = block.text[change.start : change.end]
    head = Prefix.similarity(old, change.text)
    tail = Postfix.similarity(old[head:], change.text[head:])
    if not head and not tail:
        return None
    index = (
        block.piece_before(change.start + head)
        if head + tail == len(old)
        else block.piece_after(change.start + head)
    )
    piece, offset = block.pieces[index], block.offsets[index]
    if not piece.verbatim or change.end - tail > block.offsets[index + 1]:
        return None
    shift = piece.start - offset
    return [
        Splice(
            change.start + head + shift,
            change.end - tail + shift,
            change.text[head : len(change.text) - tail],
        )
    ]

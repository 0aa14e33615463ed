"""Words that typesetting has broken in two. Their halves are not words, so no fix may touch one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gec_cli.english.grammar import CONJUNCTIONS
from gec_cli.english.words import is_word
from gec_cli.text.document import Block, Piece, Role
from gec_cli.text.finding import Splice
from gec_cli.text.tokens import PLACEHOLDER, plain

# At a page break, footnotes, a page number, a running head and a table may stand between the halves.
_MOST_BLOCKS_BETWEEN = 30

_LETTERS = r"[^\W\d_]++"
_HYPHEN = "[-\u2010\u2011\u00ad]"
# In a manuscript, a line's number stands between the halves.
_GAP = re.compile(rf"({_HYPHEN}(?:[ ]++(?:\d{{1,4}}[ ]++)?|\u200b)?|\u200b)")
_CHAIN = re.compile(rf"(?<![^\W\d_]){_LETTERS}(?:{_GAP.pattern}{_LETTERS})+")
_FIRST_HALF = re.compile(rf"(?:{_LETTERS}{_HYPHEN})++\s*+\Z")
_WORD = re.compile(_LETTERS)
_LONGEST_HEAD = 200
_LONGEST_WORD = 60


class AwaitedHalf:
    """Is shown each block in turn, and is true while the second half of a word may yet come."""

    def __init__(self) -> None:
        self._first = ""
        self._blocks_left = 0

    def __bool__(self) -> bool:
        return self._blocks_left > 0

    def passing(self, text: str) -> list[Splice]:
        """The halves at the two ends of this block, as placeholders."""
        halves = []
        start = 0
        if self and (second := self._second_half(text)):
            halves.append(Splice(*second.span(), PLACEHOLDER))
            start, self._blocks_left = second.end(), 0
        self._blocks_left -= 1
        if first := _first_half(text):
            halves.append(Splice(max(first.start(), start), len(text), PLACEHOLDER))
            self._first, self._blocks_left = _WORD.findall(first[0])[-1], _MOST_BLOCKS_BETWEEN
        return halves

    def _second_half(self, text: str) -> re.Match[str] | None:
        """It starts a block in lower case, unless a running head has been read as part of its sentence."""
        for word in _WORD.finditer(text, 0, _LONGEST_HEAD):
            starts_block = word[0].islower() and not text[: word.start()].strip()
            if starts_block or (not is_word(plain(word[0])) and is_word(plain(self._first + word[0]))):
                return word
        return None


def ends_in_half(text: str) -> bool:
    return _first_half(text) is not None


def mended(blocks: list[Block]) -> list[Block]:
    """Each broken word becomes one piece that is kept whole: the word if it is listed, else a placeholder."""
    result = []
    awaited = AwaitedHalf()
    for block in blocks:
        halves = awaited.passing(block.text)
        if halves and block.role == Role.PARAGRAPH:
            block = replace(block, role=Role.ITEM)
        words = sorted([*halves, *_broken_words(block)])
        result.append(_with_whole(block, words) if words else block)
    return result


def _first_half(text: str) -> re.Match[str] | None:
    is_cut = _GAP.fullmatch(text[-3:].rstrip()[-1:])
    return _FIRST_HALF.search(text, max(len(text) - _LONGEST_WORD, 0)) if is_cut else None


def _broken_words(block: Block) -> Iterator[Splice]:
    for chain in _CHAIN.finditer(block.text) if _GAP.search(block.text) else ():
        if reading := _reading(chain[0], _spans_lines(block, chain)):
            yield Splice(*chain.span(), reading)


def _spans_lines(block: Block, chain: re.Match[str]) -> bool:
    space = chain[0].find(" ")
    return space >= 0 and not block.pieces[block.piece_after(chain.start() + space)].verbatim


def _reading(chain: str, spans_lines: bool) -> str | None:
    """None if it is no broken word, but a compound or a word before a dash."""
    parts = _GAP.split(chain)
    halves = [plain(half) for half in parts[::2]]
    are_words = all(map(is_word, halves))
    if not spans_lines and not {"\u00ad ", "\u2010 ", "\u200b"} & set(parts):
        joined = "".join(halves)
        # A soft hyphen inside a line is invisible, and the word is checked as usual.
        return joined if not are_words and "\u00ad" not in chain and is_word(joined) else None
    joined = plain("".join(part for part in parts if part[-1] not in " \u200b"))
    if all(map(is_word, joined.split("-"))):
        return joined
    # In "first- and second-order" the hyphen is suspended.
    if not are_words or not CONJUNCTIONS.isdisjoint(halves[1:]):
        return PLACEHOLDER
    return "-".join(halves) if " " in chain else None


def _with_whole(block: Block, words: list[Splice]) -> Block:
    pieces: list[Piece] = []
    reached = 0
    for start, end, reading in words:
        if start < reached:
            continue
        if reached < start:
            pieces += block.part(reached, start).pieces
        halves = block.part(start, end).pieces
        pieces.append(
            Piece(reading, halves[0].start, halves[-1].end, False, halves[0].opener, halves[-1].closer)
        )
        reached = end
    if reached < len(block.text):
        pieces += block.part(reached, len(block.text)).pieces
    return replace(block, pieces=pieces)

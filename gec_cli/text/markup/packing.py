"""A block's pieces in a quarter of the memory. A large file has millions, and few are looked at again."""

from array import array
from collections.abc import Sequence
from typing import overload

from gec_cli.text.document import Block, Piece

_NUMBERS_EACH = 6
_FEWEST = 3


class _Packed(Sequence[Piece]):
    __slots__ = ("_numbers", "_text")

    def __init__(self, block: Block) -> None:
        self._text = block.text
        numbers: list[int] = []
        offset = 0
        for piece in block.pieces:
            numbers += (offset, *piece[1:])
            offset += len(piece.text)
        self._numbers = array("i", [*numbers, offset])

    def __len__(self) -> int:
        return len(self._numbers) // _NUMBERS_EACH

    @overload
    def __getitem__(self, index: int) -> Piece: ...
    @overload
    def __getitem__(self, index: slice) -> list[Piece]: ...
    def __getitem__(self, index: int | slice) -> Piece | list[Piece]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        at = range(len(self))[index] * _NUMBERS_EACH
        offset, start, end, verbatim, opener, closer, following = self._numbers[at : at + _NUMBERS_EACH + 1]
        return Piece(self._text[offset:following], start, end, bool(verbatim), opener, closer)


def pack(block: Block) -> None:
    if len(block.pieces) >= _FEWEST:
        block.pieces = _Packed(block)

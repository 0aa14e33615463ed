"""From a place in the source back to the prose that the checker read."""

from bisect import bisect_right
from operator import itemgetter

from gec_cli.text.document import Block, Document, Piece
from gec_cli.text.finding import Finding
from gec_cli.text.projection import unpadded
from gec_cli.text.sentences import split


class ProseIndex:
    """A document's pieces in the order of the source, where one block may lie inside another."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._places = sorted(
            (piece.start, number, index)
            for number, block in enumerate(document.blocks)
            for index, piece in enumerate(block.pieces)
        )

    def locate(self, finding: Finding) -> tuple[Block, int, int]:
        """Its block, and its start and end in the block's text."""
        finding = unpadded(finding, self._document.text)
        number, start = self.place_of(finding.start)
        block = self._document.blocks[number]
        if finding.end == finding.start:
            return block, start, start
        last_number, last = self.place_of(finding.end - 1)
        return block, start, last + 1 if last_number == number else len(block.text)

    def sentence_around(self, finding: Finding) -> tuple[int, int]:
        """The start and end, in the source, of the sentence that it starts in."""
        block, start, _ = self.locate(finding)
        sentences = split(block)
        offset, sentence = sentences[max(bisect_right(sentences, start, key=itemgetter(0)) - 1, 0)]
        end = offset + len(sentence.text)
        return block.source_span(offset, offset + 1)[0], block.source_span(end - 1, end)[1]

    def place_of(self, offset: int) -> tuple[int, int]:
        """The number of a block, and an offset in its text."""
        start, number, index = self._place(offset)
        offsets = self._document.blocks[number].offsets
        return number, min(offsets[index] + max(offset - start, 0), offsets[index + 1])

    def piece_at(self, offset: int) -> Piece:
        """The last that starts at or before it."""
        _, number, index = self._place(offset)
        return self._document.blocks[number].pieces[index]

    def _place(self, offset: int) -> tuple[int, int, int]:
        return self._places[max(bisect_right(self._places, offset, key=lambda place: place[0]) - 1, 0)]

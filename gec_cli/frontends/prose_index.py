"""From a finding in the source back to the prose that the checker read."""

from bisect import bisect_right

from gec_cli.text.document import Block, Document
from gec_cli.text.finding import Finding


class ProseIndex:
    def __init__(self, document: Document) -> None:
        self.pieces = sorted(
            ((block, index) for block in document.blocks for index in range(len(block.pieces))),
            key=lambda entry: entry[0].pieces[entry[1]].start,
        )
        self.starts = [block.pieces[index].start for block, index in self.pieces]

    def locate(self, finding: Finding) -> tuple[Block, int, int]:
        """Its block, and its start and end in the block's text."""
        block, start = self._at(finding.start)
        if finding.end == finding.start:
            return block, start, start
        last_block, last = self._at(finding.end - 1)
        return block, start, last + 1 if last_block is block else len(block.text)

    def _at(self, offset: int) -> tuple[Block, int]:
        block, index = self.pieces[max(bisect_right(self.starts, offset) - 1, 0)]
        piece = block.pieces[index]
        return block, block.offsets[index] + min(max(offset - piece.start, 0), len(piece.text))

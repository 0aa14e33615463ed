"""The comments `gec: off`, `gec: on` and `gec: ignore`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby

from gec_cli.text.document import Block, Document
from gec_cli.text.sentences import split

Span = tuple[int, int]

_COMMAND = re.compile(r"[\s%]*+gec:\s*+(off|on|ignore)(?![\w-])", re.IGNORECASE)


class Silencer:
    """Drops each sentence that a comment covers, even in part: half a sentence cannot be judged."""

    def __init__(self, source: str) -> None:
        self._lines = Document(source, [])
        self._commands: list[tuple[int, int, str]] = []

    def note(self, comment: str, start: int, end: int) -> None:
        if command := _COMMAND.match(comment):
            self._commands.append((start, end, command[1].lower()))

    def audible(self, blocks: list[Block]) -> list[Block]:
        if not self._commands:
            return blocks
        spans = sorted([*self._switched_off(), *self._ignored(blocks)])
        starts = [start for start, _ in spans]
        reaches = [0, *accumulate((end for _, end in spans), max)]
        kept = []
        for block in blocks:
            sentences = [(offset, offset + len(sentence.text)) for offset, sentence in split(block)]
            in_source = (block.source_span(*sentence) for sentence in sentences)
            silent = [reaches[bisect_left(starts, end)] > start for start, end in in_source]
            for is_silent, group in groupby(zip(silent, sentences, strict=True), key=lambda pair: pair[0]):
                run = [sentence for _, sentence in group]
                if not is_silent:
                    kept.append(block.part(run[0][0], run[-1][1]))
        return kept

    def _switched_off(self) -> Iterator[Span]:
        since = None
        for start, _, command in sorted(self._commands):
            if command == "off" and since is None:
                since = start
            elif command == "on" and since is not None:
                yield since, start
                since = None
        if since is not None:
            yield since, len(self._lines.text)

    def _ignored(self, blocks: list[Block]) -> Iterator[Span]:
        pieces = sorted(
            (piece.start, block.pieces[-1].end)
            for block in blocks
            for piece in block.pieces
            if not piece.text.isspace()
        )
        for start, end, command in self._commands:
            if command != "ignore":
                continue
            line, following = self._line_at(start), bisect_left(pieces, (start, 0))
            if following and pieces[following - 1][0] >= line[0]:
                yield line
            elif following < len(pieces):
                first, block_end = pieces[following]
                yield end, max(block_end, self._line_at(first)[1])

    def _line_at(self, offset: int) -> Span:
        starts = self._lines.line_starts
        following = bisect_right(starts, offset)
        return starts[following - 1], starts[following] if following < len(starts) else len(self._lines.text)

"""The comments `gec: off`, `gec: on`, `gec: ignore` and `gec: ignore[RULE,...]`."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

from gec_cli.errors import GecError
from gec_cli.text.document import Block, Document
from gec_cli.text.sentences import split

Span = tuple[int, int]

_COMMAND = re.compile(r"[\s%]*+gec:\s*+(off|on|ignore)(?![\w-])(?:\[([^\]]*+)\])?", re.IGNORECASE)
_EVERY_RULE = "*"
# More than there are; every sentence is looked up once for each.
_MOST_RULES = 200


class _Command(NamedTuple):
    start: int
    end: int
    name: str
    rules: list[str]


class _Cover:
    """Spans of the source, which may overlap."""

    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        self._reaches = [0, *accumulate((end for _, end in ordered), max)]

    def touches(self, start: int, end: int) -> bool:
        return self._reaches[bisect_left(self._starts, end)] > start


class Silencer:
    """Drops each sentence that a comment covers, even in part: half a sentence cannot be judged."""

    def __init__(self, source: str) -> None:
        self._lines = Document(source, [])
        self._commands: list[_Command] = []

    def note(self, comment: str, start: int, end: int) -> None:
        if command := _COMMAND.match(comment):
            rules = re.findall(r"[\w-]+", (command[2] or "").lower()) or [_EVERY_RULE]
            self._commands.append(_Command(start, end, command[1].lower(), rules))

    def audible(self, blocks: list[Block]) -> list[Block]:
        if not self._commands:
            return blocks
        spans: dict[str, list[Span]] = defaultdict(list, {_EVERY_RULE: [*self._switched_off()]})
        for span, rules in self._ignored(blocks):
            for rule in rules:
                spans[rule].append(span)
        if len(spans) > _MOST_RULES:
            raise GecError(f"its 'gec: ignore' comments name more than {_MOST_RULES} different rules")
        covers = {rule: _Cover(own) for rule, own in spans.items()}
        kept = []
        for block in blocks:
            sentences = [(offset, offset + len(sentence.text)) for offset, sentence in split(block)]
            in_source = (block.source_span(*sentence) for sentence in sentences)
            silenced = [
                frozenset(rule for rule in covers if covers[rule].touches(*span)) for span in in_source
            ]
            for ignored, group in groupby(zip(silenced, sentences, strict=True), key=lambda pair: pair[0]):
                run = [sentence for _, sentence in group]
                if _EVERY_RULE not in ignored:
                    kept.append(replace(block.part(run[0][0], run[-1][1]), ignored=ignored))
        return kept

    def _switched_off(self) -> Iterator[Span]:
        since = None
        for start, _, command, _ in sorted(self._commands):
            if command == "off" and since is None:
                since = start
            elif command == "on" and since is not None:
                yield since, start
                since = None
        if since is not None:
            yield since, len(self._lines.text)

    def _ignored(self, blocks: list[Block]) -> Iterator[tuple[Span, list[str]]]:
        pieces = sorted(
            (piece.start, block.pieces[-1].end)
            for block in blocks
            for piece in block.pieces
            if not piece.text.isspace()
        )
        for start, end, command, rules in self._commands:
            if command != "ignore":
                continue
            line, following = self._line_at(start), bisect_left(pieces, (start, 0))
            if following and pieces[following - 1][0] >= line[0]:
                yield line, rules
            elif following < len(pieces):
                first, block_end = pieces[following]
                yield (end, max(block_end, self._line_at(first)[1])), rules

    def _line_at(self, offset: int) -> Span:
        starts = self._lines.line_starts
        following = bisect_right(starts, offset)
        return starts[following - 1], starts[following] if following < len(starts) else len(self._lines.text)

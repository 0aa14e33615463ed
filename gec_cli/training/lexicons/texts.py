"""The openly licensed text that lexicons are mined from."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gec_cli.corpora.lines import read_lines
from gec_cli.text.tokens import plain

WORD = re.compile(r"(?<![\w'./\\@$])[^\W\d_]+(?:'[a-z]+)?(?![\w/\\@(]|\.\w)")
"""A word that is no part of a path, an address or an identifier."""

# Technical text is scarce beside the rest, and users check much of it.
_TECHNICAL_WEIGHT = 4


class Source(NamedTuple):
    """Sentences by one set of writers."""

    sentences: list[str]
    weight: int


class Correction(NamedTuple):
    wrong: str
    right: str
    kind: str
    repository: str


@dataclass
class Texts:
    data: Path
    manuals: list[Path]

    @cached_property
    def corrections(self) -> list[Correction]:
        rows = (line.split("\t") for line in read_lines(self.data / "history/train.tsv.xz"))
        return [Correction(plain(row[0]), plain(row[1]), row[2], row[4]) for row in rows]

    @cached_property
    def removed(self) -> Counter[str]:
        """How often a correction took each word out."""
        sides = (
            (set(WORD.findall(wrong)), set(WORD.findall(right))) for wrong, right, _, _ in self.corrections
        )
        return Counter(word for wrong, right in sides for word in wrong - right)

    def native(self, lines: int | None = None) -> Iterator[Source]:
        for path in sorted(self.data.glob("native/*.xz")):
            yield Source([plain(line) for line in islice(read_lines(path), lines)], 1)

    def unedited(self) -> Iterator[Source]:
        """Technical text in which nobody found an error."""
        for path in [self.data / "history/train.settled.txt.xz", *self.manuals]:
            yield Source([plain(line) for line in read_lines(path)], _TECHNICAL_WEIGHT)

    def sources(self, native_lines: int | None = None) -> Iterator[Source]:
        yield from self.native(native_lines)
        yield from self.unedited()
        projects = defaultdict(set)
        for correction in self.corrections:
            projects[correction.repository].add(correction.right)
        for sentences in projects.values():
            yield Source(sorted(sentences), _TECHNICAL_WEIGHT)

"""Sentences beside their corrections, from M2, TSV or parallel files, always as people would type them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gec_cli.corpora.lines import read_lines, read_parallel
from gec_cli.corpora.m2 import M2Sentence, read_m2
from gec_cli.errors import GecError
from gec_cli.text.benchmark_tokens import detokenize, looks_tokenized


class Mark(NamedTuple):
    """Characters of the source that are known to be wrong, with the corpus's name for the error."""

    start: int
    end: int
    type: str


@dataclass(frozen=True, slots=True)
class Pair:
    source: str
    target: str
    marks: tuple[Mark, ...] = ()
    tags: tuple[Mark, ...] = ()
    """Parts of speech, in a treebank's sentence. Nothing is known of the errors in one."""
    proofread: bool = True
    """False where the target may still hold errors."""
    taught: bool = True
    """Whether a student learns it from its teacher too."""

    @property
    def is_wrong(self) -> bool:
        return self.source != self.target or bool(self.marks)


def read_pairs(corpus: str) -> list[Pair]:
    """A corpus is named as `FILE.m2`, `FILE.tsv` or `SOURCE,TARGET`."""
    return [pairs[0] for pairs in read_annotated(corpus, everyone=False)]


def read_annotated(corpus: str, everyone: bool = True) -> list[list[Pair]]:
    """Each sentence as every annotator corrected it, or as the first did."""
    path = Path(corpus)
    if ".m2" in path.suffixes:
        annotated = [
            [pair_from_m2(sentence, annotator) for annotator in (everyone and sentence.annotators) or [0]]
            for sentence in read_m2(path)
        ]
    else:
        is_parallel = "," in corpus and not path.exists()
        rows = read_parallel(*map(Path, corpus.split(",", 1))) if is_parallel else list(_tsv_rows(path))
        annotated = [[pair] for pair in _typed(rows)]
    annotated = [pairs for pairs in annotated if pairs[0].source.strip()]
    if not annotated:
        raise GecError(f"{corpus}: no sentences")
    return annotated


def pair_from_m2(sentence: M2Sentence, annotator: int = 0) -> Pair:
    source, spans = detokenize(sentence.tokens)
    last = len(spans) - 1
    marks = tuple(
        Mark(spans[min(edit.start, last)][0], spans[min(max(edit.end - 1, edit.start), last)][1], edit.type)
        for edit in sentence.edits(annotator)
        if spans
    )
    return Pair(source, detokenize(sentence.corrected(annotator))[0], marks)


def _tsv_rows(path: Path) -> Iterator[list[str]]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            if line.count("\t") != 1:
                raise GecError(f"{path}:{number}: expected a sentence, one tab and its correction")
            yield line.split("\t")


def _typed(rows: Sequence[Sequence[str]]) -> list[Pair]:
    if sum(looks_tokenized(target) for _, target in rows) * 2 > len(rows):
        rows = [[detokenize(side.split())[0] for side in row] for row in rows]
    return [Pair(source.strip(), target.strip()) for source, target in rows]

"""Treebanks in CoNLL-U, read as typed tokens with their part-of-speech tags."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gec_cli.corpora.lines import read_lines
from gec_cli.corpora.pairs import Mark, Pair
from gec_cli.errors import GecError
from gec_cli.text.benchmark_tokens import detokenize


class Tagged(NamedTuple):
    token: str
    universal_tag: str
    tag: str


def read_treebank(path: Path) -> list[list[Tagged]]:
    """A contraction stays whole, as the tokeniser leaves it, and has the tags of its first word."""
    sentences = [sentence for sentence in _sentences(path) if sentence]
    if not sentences:
        raise GecError(f"{path}: no sentences")
    return sentences


def tagged_pairs(path: Path) -> Iterator[Pair]:
    """Each sentence as it would be typed, with its tags."""
    for sentence in read_treebank(path):
        text, spans = detokenize([word.token for word in sentence])
        tags = tuple(Mark(*span, word.tag) for span, word in zip(spans, sentence, strict=True))
        yield Pair(text, text, tags=tags)


def _sentences(path: Path) -> Iterator[list[Tagged]]:
    sentence: list[Tagged] = []
    contraction, words_inside = "", range(0)
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            yield sentence
            sentence, words_inside = [], range(0)
        elif not line.startswith("#"):
            try:
                index, form, _, universal_tag, tag, _, _, _, _, _ = line.split("\t")
                if "-" in index:
                    first, last = map(int, index.split("-"))
                    contraction, words_inside = form, range(first, last + 1)
                elif "." not in index and int(index) not in words_inside[1:]:
                    token = contraction if int(index) in words_inside else form
                    sentence.append(Tagged(token, universal_tag, universal_tag if tag == "_" else tag))
            except ValueError:
                raise GecError(f"{path}:{number}: not a valid CoNLL-U line") from None
    yield sentence

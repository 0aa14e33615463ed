"""People's own text, as they typed it: documentation, papers and learners' essays."""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from gec_cli.corpora.lines import read_lines
from gec_cli.corpora.pairs import read_pairs

_LANGUAGE_EDITS = ("grammar", "punctuation", "word choice")
_LEARNERS = {"dev": ("wi/dev.m2", "fce/dev.m2"), "test": ("fce/test.m2", "conll/test2014.m2")}


class Passage(NamedTuple):
    """A paper's abstract or introduction, and where one editor mended its language."""

    editor: str
    text: str
    edits: list[tuple[int, int]]


def passages(data: Path) -> Iterator[Passage]:
    with tarfile.open(data / "tetra/papers.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            paper = etree.parse(archive.extractfile(member), etree.XMLParser(recover=True)).getroot()
            for section in paper.iter("abstract", "introduction"):
                text, edits = "", []
                for piece in section:
                    words = " ".join((piece.text or "").split()).replace("\\\\", "\n\n")
                    text += " " * bool(text and words and words[0] not in ",.;:)" and text[-1] != "(")
                    if any(kind in piece.get("type", "") for kind in _LANGUAGE_EDITS):
                        edits.append((len(text), len(text) + len(words)))
                    text += words
                yield Passage(paper.get("editor"), text, edits)


def texts(data: Path, part: str) -> dict[str, list[str]]:
    """By genre. Each text is a sentence or a passage."""
    found = {
        "corrected documentation": [row.split("\t")[0] for row in read_lines(data / f"history/{part}.tsv")],
        "settled documentation": list(read_lines(data / f"history/{part}.settled.txt")),
        "learners": [pair.source for name in _LEARNERS[part] for pair in read_pairs(str(data / name))[::3]],
    }
    if part == "dev":
        found["papers"] = [passage.text for passage in passages(data) if passage.editor == "A"]
    return found

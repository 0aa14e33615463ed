"""Automatic word classes (AWC): the file of them, and the table that labels text."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from gec_cli.confusion.keys import ABSENT, find, normal_form, word_keys
from gec_cli.corpora.lines import read_lines
from gec_cli.english.files import lexicon_text
from gec_cli.errors import GecError

SHIPPED = "word-classes.tsv"
_UNKNOWN = np.iinfo(np.uint16).max


class WordClasses(NamedTuple):
    keys: np.ndarray
    classes: np.ndarray
    """From 1, since 0 pads the sentences."""

    @classmethod
    def of(cls, classes: dict[str, int]) -> "WordClasses":
        keys, first = np.unique(word_keys(classes), return_index=True)
        return cls(keys, np.fromiter(classes.values(), np.uint16)[first] + 1)

    def label(self, keys: np.ndarray) -> np.ndarray:
        rows = find(self.keys, keys)
        return np.where(rows == ABSENT, _UNKNOWN, self.classes[rows])


def read_classes(path: Path | None = None) -> dict[str, int]:
    """The shipped classes, unless a file is named."""
    classes = {}
    for number, line in enumerate(read_lines(path) if path else lexicon_text(SHIPPED).split("\n"), 1):
        word, _, label = line.partition("\t")
        if word and label.isdecimal() and int(label) < _UNKNOWN - 1:
            classes[word] = int(label)
        elif line.strip():
            raise GecError(f"{path}:{number}: expected a word, one tab and a class number")
    if not classes:
        raise GecError(f"{path}: no word classes")
    return classes


def format_classes(classes: dict[str, int]) -> str:
    return "".join(f"{word}\t{label}\n" for word, label in classes.items())


def class_members(classes: dict[str, int], word_or_number: str) -> list[str]:
    wanted = int(word_or_number) if word_or_number.isdecimal() else classes.get(normal_form(word_or_number))
    members = [word for word, label in classes.items() if label == wanted]
    if not members:
        raise GecError(f"{word_or_number}: no such word or class")
    return members

"""Learners' sentences, and the corrections in them that stay within a confusion set."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gec_cli.confusion.keys import normal_form
from gec_cli.confusion.layers import Annotator, Text
from gec_cli.confusion.sets import ConfusionSet
from gec_cli.confusion.slots import Sites
from gec_cli.corpora.pairs import Pair
from gec_cli.text.alignment import align
from gec_cli.text.tokens import tokenize


class Fix(NamedTuple):
    """One word, or none, that became another word or none."""

    sentence: int
    position: int
    old: str
    new: str


class Learners(NamedTuple):
    text: Text
    fixes: list[Fix]

    @classmethod
    def of(cls, pairs: Iterable[Pair], annotator: Annotator) -> "Learners":
        sentences, fixes = [], []
        for number, pair in enumerate(pairs):
            sentences.append(words_of(pair.source))
            if pair.source != pair.target:
                fixes += _fixes(number, sentences[-1], words_of(pair.target))
        return cls(annotator.annotate(sentences), fixes)

    def errors(self, confusion_set: ConfusionSet) -> tuple[np.ndarray, np.ndarray]:
        """Where in the text the set's errors are, and which of its words is right there."""
        words, sites = confusion_set.words, Sites(self.text, confusion_set)
        fixes = [fix for fix in self.fixes if fix.old in words and fix.new in words]
        indices = np.array([self.text.starts[fix.sentence] + fix.position for fix in fixes], np.int64)
        targets = np.array([words.index(fix.new) for fix in fixes], np.int8)
        is_insertion = np.array([not fix.old for fix in fixes], bool)
        reachable = ~is_insertion | np.isin(indices, sites.gaps)
        return indices[reachable], targets[reachable]


def words_of(sentence: str) -> list[str]:
    return [token.text for token in tokenize(sentence)]


def _fixes(number: int, source: Sequence[str], target: Sequence[str]) -> list[Fix]:
    source, target = list(map(normal_form, source)), list(map(normal_form, target))
    links = align(source, target)
    is_uneven = [link.end - link.start != link.target_end - link.target_start for link in links]
    fixes = []
    for index, link in enumerate(links):
        old, new = source[link.start : link.end], target[link.target_start : link.target_end]
        # Beside another added or dropped word, it is part of a rewrite, which no classifier could make.
        stands_alone = not any(is_uneven[max(index - 1, 0) : index] + is_uneven[index + 1 : index + 2])
        if old != new and stands_alone:
            fixes.append(Fix(number, link.start, " ".join(old), " ".join(new)))
    return fixes

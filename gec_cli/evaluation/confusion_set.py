"""Narrows M2 scoring to one confusion set, as Grundkiewicz and Junczys-Dowmunt score their classifiers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from gec_cli.corpora.m2 import M2Edit, M2Sentence
from gec_cli.evaluation.inputs import paired
from gec_cli.evaluation.maxmatch import maxmatch_counts


def confusion_set_counts(
    sentences: Sequence[M2Sentence],
    hypotheses: Sequence[Sequence[str]],
    words: Collection[str],
    annotator: int | None = None,
) -> np.ndarray:
    """M2 counts of the edits that turn one of the words, or nothing, into another or nothing."""
    members = {*words, ""}
    narrowed = [
        _narrow_output(gold.tokens, output, members) for gold, output in paired(sentences, hypotheses)
    ]
    return maxmatch_counts([_narrow_gold(sentence, members) for sentence in sentences], narrowed, annotator)


def _narrow_gold(sentence: M2Sentence, members: set[str]) -> M2Sentence:
    def narrow(edit: M2Edit) -> M2Edit:
        old = " ".join(sentence.tokens[edit.start : edit.end])
        return replace(edit, corrections=tuple(new for new in edit.corrections if _within(old, new, members)))

    annotators = {
        annotator: [edit for edit in map(narrow, edits) if edit.corrections]
        for annotator, edits in sentence.annotators.items()
    }
    return M2Sentence(sentence.tokens, annotators)


def _narrow_output(source: Sequence[str], output: Sequence[str], members: set[str]) -> list[str]:
    """An edit is a whole run of changed tokens, so an article inside a rewrite counts on neither side."""
    tokens: list[str] = []
    # Not the checker's aligner, which splits such runs, and which may change while a metric must not.
    for _, start, end, new_start, new_end in SequenceMatcher(
        None, source, output, autojunk=False
    ).get_opcodes():
        old, new = source[start:end], output[new_start:new_end]
        tokens += new if _within(" ".join(old), " ".join(new), members) else old
    return tokens


def _within(old: str, new: str, members: set[str]) -> bool:
    return old.lower() in members and new.lower() in members

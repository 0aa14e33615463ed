"""Token-level error detection (Rei and Yannakoudakis, 2016)."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from gec_cli.errors import GecError
from gec_cli.evaluation.inputs import display_name, paired, read_gold, read_text, require_same_count


@dataclass
class LabelledSentence:
    tokens: list[str] = field(default_factory=list)
    wrong: set[int] = field(default_factory=set)
    line: int = 0
    """Where it starts in its TSV file."""


def detection_counts(wrong: Sequence[Set[int]], flagged: Sequence[Set[int]]) -> np.ndarray:
    """True positives, false positives and false negatives, one row for each sentence's token indices."""
    return np.array(
        [(len(gold & found), len(found - gold), len(gold - found)) for gold, found in paired(wrong, flagged)]
    )


def read_labels(path: Path) -> list[LabelledSentence]:
    """Token, tab, `c` or `i`, and perhaps a probability. Blank lines part the sentences."""
    sentences: list[LabelledSentence] = []
    after_blank = True
    for number, line in enumerate(read_text(path), 1):
        if not line.strip():
            after_blank = True
            continue
        token, *columns = line.rstrip().split("\t")
        if not token or len(columns) not in (1, 2) or columns[0] not in ("c", "i"):
            raise GecError(f"{display_name(path)}:{number}: expected a token, a tab, then c or i")
        if after_blank:
            sentences.append(LabelledSentence(line=number))
            after_blank = False
        if columns[0] == "i":
            sentences[-1].wrong.add(len(sentences[-1].tokens))
        # Some copies of the FCE labels escape their quotes.
        sentences[-1].tokens.append('"' if token == '\\"' else token)
    if not sentences:
        raise GecError(f"{display_name(path)}: only blank lines, so there is nothing to score")
    return sentences


def labels_from_m2(path: Path, annotator: int = 0) -> list[LabelledSentence]:
    """Sentences without tokens are left out, since a TSV file cannot show them."""
    return [
        LabelledSentence(sentence.tokens, sentence.wrong_tokens(annotator))
        for sentence in read_gold(path, annotator)
        if sentence.tokens
    ]


def require_same_tokens(
    path: Path, found: Sequence[LabelledSentence], gold_path: Path, gold: Sequence[LabelledSentence]
) -> None:
    # Tokens come before counts: the first difference shows where a sentence went missing.
    for number, (sentence, expected) in enumerate(zip(found, gold, strict=False), 1):
        if sentence.tokens != expected.tokens:
            ours, theirs = _spelled_out(sentence), _spelled_out(expected)
            index = next(index for index, token in enumerate(ours) if token != theirs[index])
            raise GecError(
                f"{display_name(path)}:{sentence.line + index}: found {ours[index]} "
                f"where sentence {number} of {gold_path} has {theirs[index]}"
            )
    require_same_count(path, len(found), gold_path, len(gold))


def _spelled_out(sentence: LabelledSentence) -> list[str]:
    return [*map(repr, sentence.tokens), "the end of the sentence"]

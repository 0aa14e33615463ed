"""What each head should say about each word of a sentence, given its correction."""

from dataclasses import dataclass

from rapidfuzz.distance import OSA

from gec_cli.corpora.pairs import Pair
from gec_cli.detector.operations import MOVES, REWRITES
from gec_cli.english.grammar import BE
from gec_cli.english.inflections import TAGS
from gec_cli.english.words import is_word
from gec_cli.text.alignment import changes
from gec_cli.text.tokens import Token, tokenize


@dataclass
class Label:
    error: bool = False
    operations: tuple[str, ...] = ("keep",)
    """All that give the right word; none where the corpus has no correction."""
    replacement: str | None = None
    missing: str | None = None
    """The first of the words missing before this one; later passes add the rest."""


def label(pair: Pair) -> list[Label]:
    """One label for each token, then one for the end of the sentence."""
    tokens = tokenize(pair.source)
    source, target = [token.text for token in tokens], [token.text for token in tokenize(pair.target)]
    labels = [Label() for _ in range(len(source) + 1)]
    types = _error_types(pair, tokens)
    for link in changes(source, target):
        old, new = source[link.start : link.end], target[link.target_start : link.target_end]
        here = labels[link.start]
        if not old:
            here.missing = here.missing or new[0].lower()
        elif not new:
            here.operations = ("delete",)
        elif len(old) != len(new):
            here.operations = ("merge",) if len(old) == 2 else ("split",)
        else:
            here.operations = _substitution(old[0], new[0], types.get(link.start, ""))
            if here.operations[0] in ("replace", "respell"):
                here.replacement = new[0].lower()
        here.error = True
    _join_moves(source, labels)
    for index, kind in types.items():
        labels[index].error = True
        if kind == "UNK":
            labels[index].operations = ()
    if labels[-1].error and source:
        labels[-2].error = True
    return labels


def _error_types(pair: Pair, tokens: list[Token]) -> dict[int, str]:
    return {
        index: mark.type
        for mark in pair.marks
        for index, token in enumerate(tokens)
        if token.start < mark.end and mark.start < token.end
    }


def _substitution(old: str, new: str, error_type: str) -> tuple[str, ...]:
    if old.lower() in BE and new.lower() in BE and old.lower() != new.lower():
        return ("replace",)
    exact = [name for name, rewrite in REWRITES.items() if rewrite(old) == new]
    names = exact or [
        name for name, rewrite in REWRITES.items() if (rewrite(old) or "").lower() == new.lower()
    ]
    if not exact:
        names = [name for name in names if name not in ("capitalize", "lowercase")]
    # "walks" is a plural or a verb; only the corpus's error type can tell the head which.
    part = TAGS.get(_part_of_speech(error_type), ())
    if names:
        return tuple([name for name in names if name in part] or names)
    if old.isalpha() and not is_word(old) and OSA.distance(old.lower(), new.lower()) <= max(2, len(old) // 2):
        return ("respell",)
    return ("replace",)


def _part_of_speech(error_type: str) -> str:
    """From ERRANT's names (R:NOUN:NUM), FCE's (R:FCE_AGV) or NUCLE's (Nn, SVA, Vform)."""
    is_fce = "FCE_" in error_type
    if "NOUN" in error_type or error_type == "Nn" or (is_fce and error_type.endswith("N")):
        return "NOUN"
    if "VERB" in error_type or error_type.startswith(("SVA", "V")) or (is_fce and error_type.endswith("V")):
        return "VERB"
    return ""


def _join_moves(source: list[str], labels: list[Label]) -> None:
    """A word dropped here and missing nearby is one move, so that it is never half made."""
    for index, word in enumerate(source):
        if labels[index].operations != ("delete",) or not word[0].isalpha():
            continue
        for distance in (*MOVES.values(), -1):
            gap = index + distance + (distance > 0)
            if 0 <= gap < len(labels) and labels[gap].missing == word.lower():
                labels[gap].missing = None
                labels[gap].error = labels[gap].operations != ("keep",)
                labels[index].operations = ("keep",)
                mover, jump = (gap, 1) if distance == -1 else (index, distance)
                labels[mover].operations = (f"move{jump:+}",)
                for crossed in labels[min(index, gap) : max(index + 1, gap)]:
                    crossed.error = True
                break

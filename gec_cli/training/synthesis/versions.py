"""Wrong versions of a sentence, each with the exact edits that repair it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gec_cli.corpora.clusters import Repair, Version
from gec_cli.english.words import capitalize, match_case
from gec_cli.text.alignment import align
from gec_cli.text.tokens import Kind, Token, tokenize
from gec_cli.training.synthesis.sites import Error

_MOST_ERRORS = 3


class Cluster(NamedTuple):
    correct: str
    versions: list[Version]


def aligned_cluster(correct: str, texts: Iterable[str], error_type: str) -> Cluster:
    """The distinct texts whose words differ from the correct ones, with edits found by alignment."""
    versions = []
    for text in dict.fromkeys(texts):
        if text != correct:
            old, new = tokenize(text), tokenize(correct)
            if old and _words(old) != _words(new):
                versions.append(Version(text, list(_repairs(text, old, correct, new, error_type))))
    return Cluster(correct, versions)


def _words(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens]


def _repairs(
    wrong: str, old: list[Token], correct: str, new: list[Token], error_type: str
) -> Iterator[Repair]:
    """Whatever lies between two unchanged words and differs, spaces included, is one repair."""
    unchanged = [
        (before.start, before.end, after.start, after.end)
        for link in align(_words(old), _words(new))
        if link.end - link.start == link.target_end - link.target_start == 1
        for before, after in [(old[link.start], new[link.target_start])]
        if wrong[before.start : before.end] == correct[after.start : after.end]
    ]
    start = correct_start = 0
    for end, resume, correct_end, correct_resume in [*unchanged, (len(wrong), 0, len(correct), 0)]:
        text, replacement = wrong[start:end], correct[correct_start:correct_end]
        if text != replacement:
            if text[:1] == replacement[:1] == " ":
                start, text, replacement = start + 1, text[1:], replacement[1:]
            if text[-1:] == replacement[-1:] == " ":
                end, replacement = end - 1, replacement[:-1]
            yield Repair(start, end, replacement, error_type)
        start, correct_start = resume, correct_resume


def miswrite(correct: str, tokens: list[Token], errors: list[Error], most: int = _MOST_ERRORS) -> Version:
    text, repairs, done = "", [], 0
    for error in sorted(_apart(tokens, errors)[:most]):
        start, end = tokens[error.start].start, tokens[error.end - 1].end
        wrong = match_case(error.text, tokens[error.start].text) if error.keeps_case else error.text
        if not wrong and tokens[error.start].kind == Kind.WORD:
            if error.end == len(tokens) or correct[end] != " ":
                continue
            end += 1
        if error.start == 0 and error.keeps_case:
            end += not wrong
            wrong = capitalize(wrong or correct[end - 1])
        text += correct[done:start]
        # A needless word comes with the right one that follows it, which is no part of the error.
        right = correct[start:end]
        spared = len(right) * wrong.endswith(" " + right)
        if wrong == right + ",":
            repairs.append(Repair(len(text) + len(right), len(text) + len(wrong), "", error.type))
        else:
            repairs.append(Repair(len(text), len(text) + len(wrong) - spared, right[spared:], error.type))
        text += wrong
        done = end
    return Version(text + correct[done:], repairs)


def _apart(tokens: list[Token], errors: list[Error]) -> list[Error]:
    """The errors that are on ordinary words or marks and do not touch: two that do can cancel out."""
    kept: list[Error] = []
    for error in errors:
        on_words = all(token.editable for token in tokens[error.start : error.end])
        if on_words and all(error.end < other.start or other.end < error.start for other in kept):
            kept.append(error)
    return kept

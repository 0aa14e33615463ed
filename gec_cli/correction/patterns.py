"""Whether a change fits a pattern such as "MODALS RB* [to>] VB". `kinds/cases.toml` gives the notation."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from gec_cli.correction.analysis import Analysis
from gec_cli.english import grammar
from gec_cli.english.inflections import tags_of

if TYPE_CHECKING:
    from gec_cli.correction.change import Change

_REACH = 20
type _Word = tuple[str, int]
"""With its position in the sentence, or -1 if it has none."""
type _Test = Callable[[Analysis, str, int], bool]
type _Start = Callable[[Analysis, list[_Word]], bool]
"""Whether the words start in a certain way."""


def fits(change: Change, pattern: str) -> bool:
    analysis, start, end = change.analysis, change.start, change.end
    before, old, new, after = _compiled(pattern)
    return (
        new(analysis, [(word, -1) for whole in change.new for word in grammar.expand(whole)])
        and old(analysis, _words(analysis, start, end))
        and (before is _anything or before(analysis, _words(analysis, max(start - _REACH, 0), start)[::-1]))
        and (after is _anything or after(analysis, _words(analysis, end, end + _REACH)))
    )


def _words(analysis: Analysis, start: int, end: int) -> list[_Word]:
    wholes = enumerate(map(grammar.expand, analysis.words[start:end]), start)
    return [(word, at) for at, whole in wholes for word in whole if word]


@cache
def _compiled(pattern: str) -> list[_Start]:
    before, old, new, after = map(str.split, re.split(r"[\[>\]]", pattern))
    return [_start(items) for items in (before[::-1], [*old, "$"], [*new, "$"], after)]


def _anything(analysis: Analysis, words: list[_Word]) -> bool:
    return True


def _start(items: list[str]) -> _Start:
    if not items:
        return _anything
    if items[0] == "$":
        return lambda analysis, words: not words
    has, rest, repeats = _test(items[0].rstrip("*")), _start(items[1:]), items[0].endswith("*")

    def starts(analysis: Analysis, words: list[_Word]) -> bool:
        if repeats and rest(analysis, words):
            return True
        return bool(words) and has(analysis, *words[0]) and (starts if repeats else rest)(analysis, words[1:])

    return starts


@cache
def _test(label: str) -> _Test:
    if label.startswith("!"):
        return _negated(_test(label[1:]))
    if "|" in label:
        first, others = map(_test, label.split("|", 1))
        return lambda analysis, word, at: first(analysis, word, at) or others(analysis, word, at)
    if "+" in label:
        first, others = map(_test, label.split("+", 1))
        return lambda analysis, word, at: first(analysis, word, at) and others(analysis, word, at)
    if label.startswith("-"):
        return _negated(_test(label[1:]))
    if not label.isupper():
        return lambda analysis, word, at: label in (word, "_")
    if label.startswith("~"):
        return lambda analysis, word, at: label[1:] in tags_of(word)
    if listed := getattr(grammar, label, None):
        return lambda analysis, word, at: word in listed
    # In "can't", the tag is the verb's.
    return lambda analysis, word, at: label == "RB" if word == "not" else analysis.must_be(at, label)


def _negated(has: _Test) -> _Test:
    return lambda analysis, word, at: not has(analysis, word, at)

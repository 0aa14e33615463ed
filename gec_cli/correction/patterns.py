"""Whether a change fits a pattern such as "MODALS RB* [to>] VB". `kinds/cases.toml` gives the notation."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gec_cli.english import grammar
from gec_cli.english.inflections import tags_of

if TYPE_CHECKING:
    from gec_cli.correction.change import Change

_REACH = 20
_Words = list[tuple[str, int]]
"""Each with its position in the sentence, or -1 if it has none."""


def fits(change: Change, pattern: str) -> bool:
    analysis, start, end = change.analysis, change.start, change.end

    def words(span: range) -> _Words:
        return [(word, at) for at in span for word in grammar.expand(analysis.word(at)) if word]

    def has(label: str, word: str, at: int) -> bool:
        if "+" in label:
            return all(has(part, word, at) for part in label.split("+"))
        if label.startswith("-"):
            return not has(label[1:], word, at)
        if not label.isupper():
            return label in (word, "_")
        if label.startswith("~"):
            return label[1:] in tags_of(word)
        # In "can't", the tag is the verb's.
        is_tagged = label == "RB" if word == "not" else analysis.must_be(at, label)
        return is_tagged or word in getattr(grammar, label, ())

    def starts(items: list[str], rest: _Words) -> bool:
        if not items or (items[0].endswith("*") and starts(items[1:], rest)):
            return True
        if items[0] == "$" or not rest:
            return not rest and items[0] == "$"
        is_fit = any(has(label, *rest[0]) for label in items[0].strip("!*").split("|"))
        return is_fit != items[0].startswith("!") and starts(items[not items[0].endswith("*") :], rest[1:])

    before, old, new, after = map(str.split, re.split(r"[\[>\]]", pattern))
    return (
        starts([*new, "$"], [(word, -1) for whole in change.new for word in grammar.expand(whole)])
        and starts([*old, "$"], words(range(start, end)))
        and (not before or starts(before[::-1], words(range(start - _REACH, start))[::-1]))
        and (not after or starts(after, words(range(end, end + _REACH))))
    )

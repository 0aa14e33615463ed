"""A sentence on its way through the passes, with each stretch that differs from where it started."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.correction.edits import Edit
from gec_cli.correction.rendering import render, widened
from gec_cli.text.finding import Splice, splice
from gec_cli.text.tokens import Token, shifted, tokenize

# Two such fixes side by side are one change to a verb phrase, and neither makes sense alone.
_VERB_RULES = {"verb-form", "tense", "agreement"}


class Revision(NamedTuple):
    """The draft's tokens `start:end` stand for the base's `base_start:base_end`."""

    start: int
    end: int
    base_start: int
    base_end: int
    steps: tuple[Change, ...]


class _Stretch(NamedTuple):
    """Tokens of a draft that an earlier pass changed, or that this one will."""

    start: int
    end: int
    steps: tuple[Change, ...]
    grew: int = 0
    grows: int = 0


@dataclass
class Draft:
    base: Analysis
    text: str
    tokens: list[Token]
    revisions: list[Revision] = field(default_factory=list)
    moved: dict[int, int] = field(default_factory=dict)
    """The new place of each token that the last pass left alone, and of the end, by its old place."""

    @classmethod
    def of(cls, base: Analysis) -> "Draft":
        return cls(base, base.sentence.text, base.tokens)

    def revised(self, changes: list[Change]) -> "Draft":
        """The draft after changes to its own tokens, which must not touch each other."""
        stretches = [
            _Stretch(start, end, steps, grew=end - start - (base_end - base_start))
            for start, end, base_start, base_end, steps in self.revisions
        ]
        tokens: list[Token] = []
        moved: dict[int, int] = {}
        splices, done, shift = [], 0, 0
        for change in sorted(changes, key=lambda change: change.start):
            splices.append(made := render(whole := widened(change)))
            new = shifted(tokenize(made.text), made.start + shift)
            moved |= {at: at - done + len(tokens) for at in range(done, whole.start)}
            tokens += shifted(self.tokens[done : whole.start], shift) + new
            done, shift = whole.end, shift + len(made.text) - (made.end - made.start)
            stretches.append(_Stretch(whole.start, whole.end, (change,), grows=len(new) - len(whole.old)))
        moved |= {at: at - done + len(tokens) for at in range(done, len(self.tokens) + 1)}
        tokens += shifted(self.tokens[done:], shift)
        draft = Draft(self.base, splice(self.text, splices), tokens, moved=moved)
        draft.revisions = [one for one in _merged(stretches) if draft.splice(one) is not None]
        return draft

    def change(self, revision: Revision) -> Change:
        """A revision as one change, however many passes it took."""
        if len(steps := revision.steps) == 1:
            return steps[0]
        new = tuple(token.text for token in self.tokens[revision.start : revision.end])
        surest = min(steps, key=lambda step: step.confidence)
        whole = Change(self.base, revision.base_start, revision.base_end, new, surest.confidence)
        # Only the spaces differ, which the words cannot show.
        whole.named = steps[0].kind.name if whole.old == new else ""
        whole.scores = surest.scores
        return whole

    def splice(self, revision: Revision) -> Splice | None:
        """In the base's characters. None if its steps undid each other."""
        text = self.base.sentence.text
        start, end = _with_gaps(text, self.base.tokens, revision.base_start, revision.base_end)
        old, new = text[start:end], self.text[slice(*_with_gaps(self.text, self.tokens, *revision[:2]))]
        head = _shared_space(old, new)
        tail = _shared_space(old[head:][::-1], new[head:][::-1])
        return Splice(start + head, end - tail, new[head : len(new) - tail]) if old != new else None

    def traced(self, edits: list[Edit]) -> Iterator[Edit]:
        """Edits to the draft's text as edits to the base's, but for those that overlap a revision."""
        for edit in edits:
            spans = self._spans
            passed = bisect_right(spans, edit.start, key=lambda span: span[1])
            if passed == len(spans) or spans[passed][0] >= edit.end:
                yield edit.shifted(-spans[passed - 1][2] if passed else 0)

    @cached_property
    def _spans(self) -> list[tuple[int, int, int]]:
        """Each revision's characters in the draft, and how far the text after it has moved."""
        spans, shift = [], 0
        for start, end, text in filter(None, map(self.splice, self.revisions)):
            first, shift = start + shift, shift + len(text) - (end - start)
            spans.append((first, first + len(text), shift))
        return spans


def _merged(stretches: list[_Stretch]) -> Iterator[Revision]:
    groups: list[list[_Stretch]] = []
    reach = -1
    for stretch in sorted(stretches, key=lambda stretch: stretch[:2]):
        if stretch.start > reach or (stretch.start == reach and _stand_alone(groups[-1][-1], stretch)):
            groups.append([])
        groups[-1].append(stretch)
        reach = max(reach, stretch.end)
    grown = growing = 0
    for group in groups:
        start, end = group[0].start, max(stretch.end for stretch in group)
        first, base_first = start + growing, start - grown
        grown += sum(stretch.grew for stretch in group)
        growing += sum(stretch.grows for stretch in group)
        steps = tuple(step for stretch in group for step in stretch.steps)
        yield Revision(first, end + growing, base_first, end - grown, steps)


def _stand_alone(first: _Stretch, second: _Stretch) -> bool:
    """Whether each puts words for words, and so leaves the space between them as it is."""
    steps = first.steps + second.steps
    are_swaps = all(step.old and step.new and step.kind.rule != "punctuation" for step in steps)
    return are_swaps and not {step.kind.rule for step in steps} <= _VERB_RULES


def _with_gaps(text: str, tokens: list[Token], start: int, end: int) -> tuple[int, int]:
    return tokens[start - 1].end if start else 0, tokens[end].start if end < len(tokens) else len(text)


def _shared_space(old: str, new: str) -> int:
    shared = old[: Prefix.similarity(old, new)]
    return len(shared) - len(shared.lstrip())

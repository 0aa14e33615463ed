"""One pass over a sentence: its changes with their verdicts, and which of them can be made together."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter

from rapidfuzz.distance import OSA

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.correction.policy import PLAUSIBLE, Action, Thresholds, Verdict, judge
from gec_cli.correction.policy.scope import in_scope
from gec_cli.correction.policy.wholeness import REACH, are_rivals, leaves_whole
from gec_cli.correction.rendering import render, widened
from gec_cli.english.inflections import are_related
from gec_cli.english.words import is_word
from gec_cli.text.finding import Splice

_MOST_ALTERNATIVES = 3
_WORTH_NAMING = 0.05
_NOUN_RULES = {"article", "preposition", "noun-number"}


class Review:
    def __init__(self, analysis: Analysis, changes: list[Change], thresholds: Thresholds) -> None:
        """`changes` are scored, and the surest is first."""
        self.analysis, self.changes, self.thresholds = analysis, changes, thresholds
        self._by_start: dict[int, list[Change]] = defaultdict(list)
        for change in changes:
            if change.confidence >= _WORTH_NAMING and change.claim != Claim.HINT:
                self._by_start[change.start].append(change)
        self._scopes: dict[Change, bool] = {}

    @cached_property
    def verdicts(self) -> dict[Change, Verdict]:
        """For the changes that are applied or offered, the surest first."""
        verdicts = {}
        for change in self.changes:
            if change.confidence >= self.thresholds.edit and change.claim != Claim.HINT:
                near = [
                    other for other in self.near(change.start, change.end, PLAUSIBLE) if other is not change
                ]
                whole, near = _with_other_half(change, near, self.thresholds.edit)
                if (verdict := judge(whole, self.thresholds, near)).action != Action.DROP:
                    verdicts[whole] = verdict
        return verdicts

    def has_waiting(self, chosen: list[Change]) -> bool:
        """Whether a fix may have been left out to wait for one of these."""
        spans = {(change.start, change.end) for change in chosen}
        return any(
            other.touches(change.start - 1, change.end + 1) or are_rivals(change, other)
            for change in chosen
            for other in self.near(change.start, change.end, self.thresholds.edit)
            if not other.is_mechanical
            and (other.start, other.end) not in spans
            and not (change.start <= other.start < other.end <= change.end)
        )

    def near(self, start: int, end: int, least: float) -> list[Change]:
        """The changes in scope within a few words of these tokens, the surest first."""
        found = self._starting(start - REACH, end + REACH)
        return [change for change in found if change.confidence >= least and self._in_scope(change)]

    def _starting(self, first: int, last: int) -> list[Change]:
        found = [change for at in range(first, last + 1) for change in self._by_start.get(at, ())]
        return sorted(found, key=attrgetter("confidence"), reverse=True)

    def _in_scope(self, change: Change) -> bool:
        if change not in self._scopes:
            self._scopes[change] = in_scope(change)
        return self._scopes[change]

    def others(self, start: int, end: int, chosen: Change | None = None) -> list[Change]:
        """Other fixes for these tokens."""
        found = [
            other
            for other in self._starting(start, max(start, end - 1))
            if other.end <= end
            if not (chosen and (other.start, other.end, other.new) == (chosen.start, chosen.end, chosen.new))
            if other.kind.rule in self.analysis.options.rules
            if self._in_scope(other) and leaves_whole(other)
        ]
        best = chosen or next(iter(found), None)
        return [other for other in found if _is_for_same_fault(other, best, start, end)][:_MOST_ALTERNATIVES]


def _is_for_same_fault(other: Change, best: Change | None, start: int, end: int) -> bool:
    """An added word leaves the wrong one standing, and a misspelling is near the word that is meant."""
    old = " ".join(other.analysis.words[start:end]).lower()
    if old.isalpha() and not is_word(other.analysis.word(start)):
        new = " ".join(other.new).lower()
        return bool(other.old) and (are_related(old, new) or OSA.normalized_similarity(old, new) >= 0.5)
    return bool(other.old) or not (best and best.old)


def splices(changes: list[Change]) -> tuple[Splice, ...]:
    return tuple(render(widened(change)) for change in changes)


def compatible(changes: list[Change]) -> Iterator[Change]:
    """The surest first. One that is beside or at odds with a surer one waits until that has been made."""
    # Gaps and tokens, at 2n and 2n + 1.
    taken: dict[int, Change] = {}
    for change in changes:
        whole = widened(change)
        span = range(2 * whole.start, 2 * whole.end + 1)
        near = {taken.get(at) for at in range(span.start - 2 * REACH, span.stop + 2 * REACH)}
        if not any(at in taken for at in span) and not any(one and are_rivals(change, one) for one in near):
            margin = 2 * change.is_grammar
            taken |= dict.fromkeys(range(span.start - margin, span.stop + margin), change)
            yield change


def _with_other_half(change: Change, near: list[Change], likely: float) -> tuple[Change, list[Change]]:
    """Joins it to the neighbour that is part of the same fix, or without which the sentence breaks."""
    for other in near if change.is_grammar and not (change.claim or change.named) else ():
        first, second = sorted([change, other], key=lambda part: (part.start, part.end))
        if first.end != second.start or not (first.old or second.old) or not other.is_grammar:
            continue
        rules = {change.kind.rule, other.kind.rule}
        belongs = len(rules) == 1 or not rules & _NOUN_RULES or not leaves_whole(other)
        if not leaves_whole(change) or (other.confidence >= likely and belongs):
            joined = Change(change.analysis, first.start, second.end, first.new + second.new)
            joined.confidence, joined.scores = change.confidence, change.scores
            if joined.old != joined.new and leaves_whole(joined) and not are_rivals(change, other):
                return joined, [rest for rest in near if rest is not other]
    return change, near

"""One pass over a sentence: the fixes to make now or, when there are none, what is left to report."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gec_cli.correction.chooser import candidates
from gec_cli.correction.doubts import doubt, doubter_features
from gec_cli.correction.edits import Edit, Proposal, Reading
from gec_cli.correction.engines import Engine
from gec_cli.correction.evidence import probability
from gec_cli.correction.explanations import explain
from gec_cli.correction.rendering import entail, render
from gec_cli.correction.rules import INDEPENDENT_RULES
from gec_cli.correction.safety import keeps_meaning, only_changes_form
from gec_cli.correction.scope import is_open_to_doubt
from gec_cli.correction.wholeness import leaves_whole
from gec_cli.english.words import is_word
from gec_cli.options import Options

# An edit this likely is worth showing, or making as the other half of a surer one.
_PLAUSIBLE = 0.25
# On documentation, edits above this were not harmful, and one in four below 0.6 was.
_SURE = 0.75
_NOUN_RULES = {"article", "preposition", "noun-number"}


class Choice(NamedTuple):
    proposal: Proposal
    rule: str
    confidence: float
    scores: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Reviewer:
    engine: Engine
    edit_threshold: float
    verify_threshold: float
    comma_threshold: float
    """Most commas that could be added are a matter of taste, so one needs more confidence."""
    detect_threshold: float
    options: Options

    @classmethod
    def of(cls, engine: Engine, options: Options) -> "Reviewer":
        edit = engine.thresholds["edit"] if options.threshold is None else options.threshold
        # Whoever asks for surer fixes wants no less sure doubts.
        comma, detect = (max(edit, engine.thresholds.get(name, 0)) for name in ("comma", "detect"))
        verify = engine.thresholds.get("apply", _SURE) if options.threshold is None else edit
        return cls(engine, edit, verify, comma, detect, options)

    def choices(self, reading: Reading) -> list[Choice]:
        """Surest first."""
        scored = [
            Choice(
                candidate.proposal,
                candidate.rule,
                probability(candidate.features, self.engine.chooser),
                tuple(candidate.scores.items()),
            )
            for candidate in candidates(reading)
            if not self._respells_own_word(reading.word(candidate.proposal.start), candidate.rule)
        ]
        return sorted(scored, key=lambda choice: (-choice.confidence, choice.proposal))

    def review(self, reading: Reading, may_fix: bool = True) -> list[Edit]:
        """Safe edits if there are any; if not, unsafe ones and doubts."""
        choices = self.choices(reading)
        edits = list(
            self._edits(reading, [choice for choice in choices if choice.rule in self.options.rules])
        )
        if may_fix and (fixes := [edit for edit in edits if edit.safe]):
            return fixes
        return [edit._replace(safe=False) for edit in edits + list(self._doubts(reading, choices, edits))]

    def _respells_own_word(self, word: str, rule: str) -> bool:
        """The user's own words keep their spelling; their grammar is still checked if they are English."""
        is_own = word.lower().removesuffix("'s") in self.options.words
        return is_own and (
            rule in ("spelling", "capitalization", "word-choice", "other") or not is_word(word)
        )

    def _edits(self, reading: Reading, choices: list[Choice]) -> Iterator[Edit]:
        by_edge = defaultdict(list)
        for choice in choices:
            if choice.confidence >= _PLAUSIBLE and choice.rule not in INDEPENDENT_RULES:
                for edge in {choice.proposal.start, choice.proposal.end}:
                    by_edge[edge].append(choice)
        # Gaps and tokens, at 2n and 2n + 1. Edits near a fix wait for the next pass, which sees it made.
        taken: set[int] = set()
        for choice in choices:
            start, end = choice.proposal[:2]
            if choice.confidence < self.edit_threshold:
                return
            is_optional = choice.proposal.adds_comma and choice.confidence < self.comma_threshold
            if is_optional or not taken.isdisjoint(range(2 * start, 2 * end + 1)):
                continue
            partners = [] if choice.rule in INDEPENDENT_RULES else by_edge[start] + by_edge[end]
            parts = self._with_other_half(reading, choice, partners)
            whole = entail(reading, _joined(parts))
            if not taken.isdisjoint(range(2 * whole.start, 2 * whole.end + 1)):
                continue
            is_one_form = only_changes_form(reading, _joined(parts))
            safe = is_one_form or all(keeps_meaning(reading, part.proposal) for part in parts)
            safe = safe and leaves_whole(reading, whole)
            # Beside a likelier change that cannot be made unasked, this is probably half of it.
            safe = safe and not any(
                other.confidence > choice.confidence * (0.5 if not choice.proposal.words else 1)
                and other not in parts
                and not keeps_meaning(reading, other.proposal)
                for other in partners
            )
            margin = 2 if safe else -(whole.end > whole.start)
            taken.update(range(2 * whole.start - margin, 2 * whole.end + 1 + margin))
            message = "; ".join(explain(reading, part.proposal, part.rule) for part in parts)
            yield Edit(*render(reading, whole), choice.rule, message, choice.confidence, safe, choice.scores)

    def _with_other_half(self, reading: Reading, choice: Choice, partners: list[Choice]) -> list[Choice]:
        """Adds the edit beside it that is part of the same change, or without which the sentence breaks."""
        needs_one = not leaves_whole(reading, entail(reading, choice.proposal))
        for partner in sorted(partners, key=lambda partner: -partner.confidence):
            parts = sorted([choice, partner], key=lambda part: part.proposal[:2])
            first, second = (part.proposal for part in parts)
            adjoins = first.end == second.start and first[:2] != second[:2]
            is_apart = bool({choice.rule, partner.rule} & _NOUN_RULES) and choice.rule != partner.rule
            needs_it = not is_apart or not leaves_whole(reading, entail(reading, partner.proposal))
            wanted = needs_one or (partner.confidence >= self.edit_threshold and needs_it)
            if adjoins and wanted and leaves_whole(reading, entail(reading, _joined(parts))):
                return parts
        return [choice]

    def _doubts(self, reading: Reading, choices: list[Choice], edits: list[Edit]) -> Iterator[Edit]:
        """Words that the detector is sure are wrong, though the chooser is sure of no fix."""
        doubted = {
            index: chance
            for index, features in doubter_features(reading)
            if (chance := probability(features, self.engine.doubter)) >= self.detect_threshold
        }
        if not doubted:
            return
        covered = {
            offset for edit in edits for offset in range(edit.start, edit.end + 2 * (edit.start == edit.end))
        }
        best = {choice.proposal.start: choice for choice in reversed(choices)}
        for index, chance in doubted.items():
            token, choice = reading.tokens[index], best.get(index)
            wants_comma = choice and choice.proposal.adds_comma
            if token.start in covered or wants_comma or not is_open_to_doubt(reading, index):
                continue
            edit = _suggestion(reading, choice) if choice and choice.confidence >= _PLAUSIBLE else None
            if not edit or not covered.isdisjoint(range(edit.start, edit.end + 1)):
                edit = doubt(reading, index, chance, choice.rule if choice else None)
            if (
                edit
                and edit.rule in self.options.rules
                and not self._respells_own_word(token.text, edit.rule)
            ):
                covered.update(range(edit.start, edit.end + 2 * (edit.start == edit.end)))
                yield edit._replace(scores=(*edit.scores, ("doubt", chance)))


def _joined(parts: list[Choice]) -> Proposal:
    first, last = parts[0].proposal, parts[-1].proposal
    return first._replace(end=last.end, words=tuple(word for part in parts for word in part.proposal.words))


def _suggestion(reading: Reading, choice: Choice) -> Edit | None:
    whole = entail(reading, choice.proposal)
    message = explain(reading, choice.proposal, choice.rule)
    return (
        Edit(*render(reading, whole), choice.rule, message, choice.confidence, False, choice.scores)
        if leaves_whole(reading, whole)
        else None
    )

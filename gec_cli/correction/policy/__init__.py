"""Whether a change is applied, only offered or dropped. Checking and tuning both ask here."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from gec_cli.correction.change import Change, Claim
from gec_cli.correction.policy.meaning import risk_to_meaning
from gec_cli.correction.policy.reasons import HeldBack
from gec_cli.correction.policy.scope import in_scope
from gec_cli.correction.policy.wholeness import are_rivals, leaves_whole

PLAUSIBLE = 0.25
"""A change this likely counts as a rival to a surer one, or as its other half."""
SURE = 0.75
"""The threshold for applying, where a model has none. Above it, fixes to documentation did no harm."""


class Thresholds(NamedTuple):
    """The confidence that is needed."""

    edit: float = 0.0
    """To offer a fix."""
    comma: float = 0.0
    """To offer a comma, since most that could be added are a matter of taste."""
    apply: float = 0.0
    detect: float = 0.0
    """To point at a word with no fix."""

    @classmethod
    def of(cls, model: Mapping[str, float], given: float | None = None) -> "Thresholds":
        """A user's threshold stands for both `edit` and `apply`."""
        edit, apply = (model["edit"], model.get("apply", SURE)) if given is None else (given, given)
        return cls(edit, *(max(edit, least) for least in (model.get("comma", 0), apply, model["detect"])))


class Action(Enum):
    APPLY = auto()
    OFFER = auto()
    DROP = auto()


class Verdict(NamedTuple):
    action: Action
    reason: HeldBack | None = None
    """Why it is only offered."""


def judge(change: Change, thresholds: Thresholds = Thresholds(), near: Sequence[Change] = ()) -> Verdict:  # noqa: B008
    """`near` are the other plausible changes around it."""
    is_likely = change.confidence >= (thresholds.comma if change.adds_comma else thresholds.edit)
    rules = change.analysis.options.rules
    if not is_likely or not all(part.kind.rule in rules and in_scope(part) for part in change.parts):
        return Verdict(Action.DROP)
    reason = _held_back(change, thresholds, near)
    return Verdict(Action.OFFER if reason else Action.APPLY, reason)


def _held_back(change: Change, thresholds: Thresholds, near: Sequence[Change]) -> HeldBack | None:
    if change.claim == Claim.OFFER:
        is_slip = change.kind.name == "misspelling" or change.confidence < SURE
        return HeldBack.UNSURE if is_slip else HeldBack.USAGE
    if risk := risk_to_meaning(change):
        return risk
    if not change.is_mechanical and not leaves_whole(change):
        return HeldBack.HALF
    if change.confidence < thresholds.apply:
        return HeldBack.UNSURE
    for other in near if change.claim == Claim.POSSIBLE else ():
        if other.confidence >= change.confidence / 2 and are_rivals(change, other):
            return HeldBack.RIVAL
        is_beside = change.is_grammar and other.is_grammar and other.touches(change.start, change.end)
        if (
            is_beside
            and other.confidence > change.confidence * (1 if change.new else 0.5)
            and risk_to_meaning(other)
        ):
            return HeldBack.HALF
    return None

"""A fix is applied only if it still holds once its sentence has been read with it made."""

from typing import NamedTuple

from gec_cli.correction.change import Change
from gec_cli.correction.choosing import Review
from gec_cli.correction.drafts import Draft, Revision
from gec_cli.correction.policy.meaning import risk_to_meaning
from gec_cli.correction.policy.reasons import HeldBack
from gec_cli.correction.policy.wholeness import are_rivals, must_agree
from gec_cli.correction.scoring import Features, probability, verifier_features


class Check(NamedTuple):
    confidence: float
    scores: tuple[tuple[str, float], ...]
    failure: HeldBack | None = None


def verify(draft: Draft, revision: Revision, review: Review, verifier: Features) -> Check:
    """`review` is of the draft, in which no fix is left to apply."""
    change, (start, end) = draft.change(revision), revision[:2]
    confidence, scores = change.confidence, change.scores
    if all(step.is_mechanical for step in revision.steps):
        return Check(confidence, tuple(scores.items()))
    if error := max(review.analysis.errors(start, end)):
        confidence = probability(verifier_features(confidence, error), verifier)
        scores = scores | {"reread": error}
    left = [other for other in review.near(start, end, review.thresholds.edit) if other.is_grammar]
    failure = None
    # Two harmless steps can make a harmful one: "fith" to "with", and then to nothing.
    if len(revision.steps) > 1 and (risk := risk_to_meaning(change)):
        failure = risk
    elif change.is_grammar and any(other.touches(start, end) or _agree(change, other) for other in left):
        failure = HeldBack.HALF
    elif confidence < review.thresholds.apply:
        failure = HeldBack.STILL_WRONG
    return Check(confidence, tuple(scores.items()), failure)


def _agree(change: Change, other: Change) -> bool:
    """Whether they may be a noun and its determiner or verb, which change number together."""
    return change.kind.rule != other.kind.rule and must_agree(change, other) and not are_rivals(change, other)

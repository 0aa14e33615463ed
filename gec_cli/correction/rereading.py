"""Whether the network must read a sentence again after a pass. Most of what it said before still holds."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.correction.choosing import Review
from gec_cli.correction.drafts import Draft
from gec_cli.correction.policy.wholeness import REACH, number_made
from gec_cli.detector.detector import Prediction

# A word beside a fix that is this likely to be wrong may need another fix now, or none.
_SUSPECTED = 0.6
# The screen would only repeat what the large model already suspected.
_KNOWN = 0.1


class Request(NamedTuple):
    draft: Draft
    watched: set[int] | None
    """If given, a screen that finds these positions right spares the large model its reading."""


type Work[Result] = Generator[Request, Analysis, Result]
"""It yields each draft that the network must read, so that many sentences can share a batch."""


def analyse(
    draft: Draft, review: Review, chosen: list[Change], has_screen: bool, verifies: bool
) -> Work[Analysis]:
    """The draft's analysis, once the changes chosen in this review have been made."""
    earlier = review.analysis
    errors, suspects = earlier.prediction.error, earlier.prediction.suspects
    made = {at for change in chosen for at in _accounts_for(change)}
    beside = _around(made, 1) - made
    if review.has_waiting(chosen) or any(errors[at] >= _SUSPECTED for at in beside if at in suspects):
        return (yield Request(draft, None))
    kept = {was: now for was, now in draft.moved.items() if was not in made}
    # A change of number often calls for another, and a fix that is applied must be seen to hold.
    if any(number_made(change) or (verifies and not change.is_mechanical) for change in chosen):
        near = _around(made, REACH)
        settled = {now for was, now in kept.items() if was not in near or errors[was] >= _KNOWN}
        analysis = yield Request(draft, set(range(len(draft.tokens) + 1)) - settled)
        if not has_screen or analysis.prediction.screened:
            return analysis
    return _carried_over(earlier, draft, kept)


def _around(positions: set[int], reach: int) -> set[int]:
    return {at + step for at in positions for step in range(-reach, reach + 1)}


def _accounts_for(change: Change) -> range:
    """The positions whose error probability it explains. That of a gap is the next token's."""
    return range(change.start - (change.kind.name == "doubled-word"), max(change.end, change.start + 1))


def _carried_over(earlier: Analysis, draft: Draft, kept: dict[int, int]) -> Analysis:
    """What the network said of the tokens that are kept, in their new places. The others count as right."""
    origins = {now: was for was, now in kept.items()}

    def moved[Value](values: list[Value], blank: Value) -> list[Value]:
        known = dict(enumerate(values))
        return [known.get(origins.get(at, -1), blank) for at in range(len(draft.tokens) + 1) if values]

    old = earlier.prediction
    suspects = {kept[at]: suspect for at, suspect in old.suspects.items() if at in kept}
    new = Prediction(moved(old.error, 0.0), suspects, moved(old.screened, 0.0), moved(old.tags, ""))
    suggestions = [
        one._replace(start=kept[one.start], end=kept[one.start] + one.end - one.start)
        for one in earlier.suggestions
        if one.start in kept
    ]
    sentence = earlier.sentence._replace(text=draft.text)
    return replace(earlier, sentence=sentence, tokens=draft.tokens, prediction=new, suggestions=suggestions)

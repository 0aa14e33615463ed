"""A changed sentence is read again anyway, and a fix that still looks wrong there was probably not right."""

from bisect import bisect_right
from dataclasses import replace
from operator import itemgetter

from gec_cli.correction.composer import Change, Draft
from gec_cli.correction.edits import Edit, Reading
from gec_cli.correction.evidence import Features, logit
from gec_cli.text.tokens import tokens_within


def reread(draft: Draft, readings: list[tuple[int, Reading]]) -> Draft:
    """Gives each fix one more score, from the readings of the draft's sentences and their offsets."""
    return replace(draft, changes=[_scored(change, readings) for change in draft.changes])


def _scored(change: Change, readings: list[tuple[int, Reading]]) -> Change:
    """The score is the chance that the new words are wrong, or the word after a deletion."""
    offset, reading = readings[max(bisect_right(readings, change.start, key=itemgetter(0)) - 1, 0)]
    first, last = tokens_within(reading.tokens, change.start - offset, change.end - offset)
    error = max(reading.prediction.error[first : max(last, first + 1)])
    fix = change.edit
    return change._replace(edit=fix._replace(scores=(*fix.scores, ("reread", error)))) if error else change


def verifier_features(fix: Edit) -> Features | None:
    """None for a fix that needs no judgement, or that no detector has read."""
    scores = dict(fix.scores)
    if "reread" not in scores or ("lexicon" in scores and fix.passes == 1):
        return None
    return {
        "bias": 1.0,
        "chooser": logit(fix.confidence),
        "reread": logit(scores["reread"]),
        "several passes": float(fix.passes > 1),
    }

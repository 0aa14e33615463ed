"""A changed sentence is read again anyway, and a fix that still looks wrong there was probably not right."""

import math
from bisect import bisect_right
from dataclasses import replace
from operator import itemgetter

from gec_cli.correction.composer import Change, Draft
from gec_cli.correction.edits import Edit, Reading
from gec_cli.correction.evidence import Features, logit, probability
from gec_cli.correction.rules import INDEPENDENT_RULES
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


def verified(edits: list[Edit], verifier: Features, threshold: float) -> list[Edit]:
    """A fix that is not sure enough once it has been read in its place is only offered.

    So is the grammar that a later pass changed, as that may have been made to agree with it.
    """
    judged, first_failure = [], math.inf
    for edit in edits:
        if features := verifier_features(edit):
            edit = edit._replace(confidence=probability(features, verifier))
            if edit.confidence < threshold:
                edit = edit._replace(safe=False)
                if edit.rule not in INDEPENDENT_RULES:
                    first_failure = min(first_failure, edit.last_pass - edit.passes + 1)
        judged.append(edit)
    return [
        edit._replace(safe=False)
        if edit.last_pass > first_failure and edit.rule not in INDEPENDENT_RULES
        else edit
        for edit in judged
    ]

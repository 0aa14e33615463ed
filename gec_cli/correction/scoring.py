"""Every feature that a confidence is made from. `gec tune` fits their coefficients.

There are three logistic regressions: the chooser, for a change; the verifier, for a fix whose sentence has
been read again; and the doubter, for a word with no likely fix.
"""

from collections.abc import Iterator
from math import exp, log

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.correction.proposers import proposals
from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.english.words import confusables, is_word

Features = dict[str, float]

NEURAL_PROPOSERS = ("heads", "speller", "confusable", "governed")
"""They pass on the heads' probability, so their scores for one change add up."""

# No chooser would take a change with less, so it can only be an alternative.
_LEAST_SCORE = 0.11
# Nothing is quite certain, so that a threshold of 1 lets nothing through.
_MOST_CONFIDENCE = 0.9997
# Below this error probability, no doubter would be sure.
_LEAST_ERROR = 0.3


def scored_changes(analysis: Analysis, chooser: Features) -> list[Change]:
    """Each different change that is proposed, with the chance that it is right. The surest is first."""
    pooled: dict[tuple[int, int, tuple[str, ...], str | None, bool], Change] = {}
    for proposer, change in proposals(analysis):
        # An offer stays apart, so that it cannot hold back a fix that the model is sure of.
        key = change.start, change.end, change.new, change.text, change.claim == Claim.OFFER
        kept = pooled.setdefault(key, change)
        kept.scores[proposer] = kept.scores.get(proposer, 0.0) + change.confidence
        if (change.claim, change.confidence) > (kept.claim, kept.confidence):
            pooled[key], change.scores = change, kept.scores
    changes = [c for c in pooled.values() if c.old != c.new or c.text is not None or c.claim == Claim.HINT]
    for change in changes:
        if is_weighed(change):
            change.confidence = probability(chooser_features(change), chooser)
            if error := max(analysis.errors(change.start, change.end)):
                change.scores["detector"] = error
        change.confidence = min(change.confidence, _MOST_CONFIDENCE)
    return sorted(changes, key=lambda change: (-change.confidence, change.start, change.end, change.new))


def is_weighed(change: Change) -> bool:
    """Whether its confidence is the chooser's."""
    return change.claim == Claim.POSSIBLE and max(change.scores.values()) >= _LEAST_SCORE


def chooser_features(change: Change) -> Features:
    analysis, scores, rule = change.analysis, change.scores, change.kind.rule
    old, new = " ".join(change.old).lower(), " ".join(change.new).lower()
    sounds_alike = new in confusables().get(old, ()) or old.replace("'", "") == new.replace("'", "")
    features = _detector_features(analysis, change.start, change.end) | {
        "heads": logit(sum(scores.get(name, 0) for name in NEURAL_PROPOSERS)),
        "confusable": float(sounds_alike and old != new),
        rule: 1.0,
        "insertion": float(not old),
        "deletion": float(not new),
    }
    if suspect := analysis.prediction.suspects.get(change.start):
        # How sure the heads are that something of this kind is needed, whatever the word.
        features["needed"] = logit(1 - suspect.operations.get("keep", 0) if old else suspect.missing)
    if "classifier" in scores:
        features["classifier"] = logit(scores["classifier"])
    elif rule in ("article", "preposition"):
        features["classifier silent"] = 1.0
    if rule == "punctuation":
        features["comma"] = float(change.adds_comma)
        # Most commas that a model would add or drop are optional; the one after an opening phrase less so.
        features["opening comma"] = float(new == "," and change.start <= analysis.first_word + 2)
    return features


def verifier_features(confidence: float, error: float) -> Features:
    """`error` is the probability that the new words are wrong, or the word after a deletion."""
    return {"bias": 1.0, "chooser": logit(confidence), "reread": logit(error)}


def doubter_features(analysis: Analysis) -> Iterator[tuple[int, Features]]:
    """For each word that the detector suspects, what speaks for its being wrong."""
    for index, suspect in analysis.prediction.suspects.items():
        if (word := analysis.word(index)) and analysis.prediction.error[index] >= _LEAST_ERROR:
            features = _detector_features(analysis, index, index + 1) | {
                "needed": logit(1 - suspect.operations.get("keep", 0) * (1 - suspect.missing)),
                "missing": suspect.missing,
                "comma": suspect.missing * suspect.insertions.get(",", 0),
                "deletion": suspect.operations.get("delete", 0),
                "replacement": suspect.operations.get("replace", 0),
                "mark": float(not word[0].isalpha()),
                "unlisted": float(word.isalpha() and not is_word(word)),
                "function word": float(word.lower() in FUNCTION_WORDS),
            }
            yield index, features


def _detector_features(analysis: Analysis, start: int, end: int) -> Features:
    count, end = len(analysis.prediction.error), max(end, start + 1)
    here, beside = analysis.errors(start, end), analysis.errors(start - 1, end + 1)
    elsewhere = max(analysis.total_error - sum(beside), 0) / max(count - len(beside), 5)
    features = {
        "bias": 1.0,
        "gate": logit(max(here)),
        "doubt beside": sum(beside) - sum(here),
        # A suspect in an otherwise faultless sentence is likelier to be a false positive.
        "doubt elsewhere": log(0.01 + elsewhere),
        "length": log(min(count, 40) / 20),
    }
    if second_opinion := analysis.prediction.screened[start:end]:
        # As a difference, so that the other coefficients still hold when there is no screen.
        features["screen"] = logit(max(second_opinion)) - features["gate"]
    return features


def probability(features: Features, coefficients: Features) -> float:
    return 1 / (1 + exp(-sum([coefficients.get(name, 0.0) * value for name, value in features.items()])))


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return log(chance / (1 - chance))

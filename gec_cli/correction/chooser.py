"""Turns the proposers' scores into one confidence: the chance that an edit is right."""

from math import exp, log
from typing import NamedTuple

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.proposers import proposals
from gec_cli.correction.rules import rule_of
from gec_cli.correction.scope import in_scope

# Below this, no chooser would take a proposal, and it is not worth describing.
_LEAST_CHANCE = 0.11


class Candidate(NamedTuple):
    proposal: Proposal
    rule: str
    scores: dict[str, float]
    features: dict[str, float]


def candidates(reading: Reading) -> list[Candidate]:
    """Each different change that is proposed. Operations that give the same words pool their chances."""
    pooled: dict[tuple[int, int, tuple[str, ...]], tuple[Proposal, dict[str, float]]] = {}
    for feature, proposal in proposals(reading):
        best, chances = pooled.get(proposal[:3], (proposal, {}))
        chances[feature] = chances.get(feature, 0.0) + proposal.chance
        pooled[proposal[:3]] = (proposal if proposal.chance > best.chance else best, chances)
    return [
        _describe(reading, proposal, chances)
        for proposal, chances in pooled.values()
        if max(chances.values()) >= _LEAST_CHANCE and in_scope(reading, proposal)
    ]


def _describe(reading: Reading, proposal: Proposal, chances: dict[str, float]) -> Candidate:
    rule = rule_of(reading, proposal)
    if "lexicon" in chances:
        return Candidate(proposal, rule, chances, {"lexicon": 1.0})
    errors = reading.prediction.error
    here = errors[proposal.start : max(proposal.end, proposal.start + 1)]
    beside = errors[max(proposal.start - 1, 0) : proposal.start + len(here) + 1]
    features = {
        "bias": 1.0,
        "heads": _logit(chances.get("heads", 0) + chances.get("speller", 0)),
        "gate": _logit(max(here)),
        "doubt beside": sum(beside) - sum(here),
        # A doubt in an otherwise faultless sentence is likelier to be a false alarm.
        "doubt elsewhere": log(
            0.01 + max(reading.total_error - sum(beside), 0) / max(len(errors) - len(beside), 5)
        ),
        rule: 1.0,
        "insertion": float(proposal.start == proposal.end),
        "deletion": float(not proposal.words),
    }
    if suspect := reading.prediction.suspects.get(proposal.start):
        # How sure the heads are that something of this kind is needed, whatever the word.
        needed = suspect.missing if proposal.start == proposal.end else 1 - suspect.operations.get("keep", 0)
        features["needed"] = _logit(needed)
    if "classifier" in chances:
        features["classifier"] = _logit(chances["classifier"])
    elif rule in ("article", "preposition"):
        features["classifier silent"] = 1.0
    if rule == "punctuation":
        # Most commas that a model would add or drop are optional; the one after an opening phrase less so.
        features["opening comma"] = float(
            proposal.words == (",",) and proposal.start <= reading.first_word + 2
        )
    return Candidate(proposal, rule, chances | ({"detector": max(here)} if any(errors) else {}), features)


def confidence(candidate: Candidate, coefficients: dict[str, float]) -> float:
    return 1 / (
        1 + exp(-sum(coefficients.get(name, 0.0) * value for name, value in candidate.features.items()))
    )


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return log(chance / (1 - chance))

"""Turns the proposers' scores into one confidence: the chance that an edit is right."""

from typing import NamedTuple

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.evidence import evidence, logit
from gec_cli.correction.proposers import proposals
from gec_cli.correction.rules import rule_of
from gec_cli.correction.scope import in_scope
from gec_cli.english.words import confusables

# Below this, no chooser would take a proposal, and it is not worth describing.
_LEAST_CHANCE = 0.11

NEURAL_PROPOSERS = ("heads", "speller", "confusable", "governed")
"""They pass on the heads' probability, so their chances for one change add up."""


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
    features = evidence(reading, proposal.start, proposal.end) | {
        "heads": logit(sum(chances.get(name, 0) for name in NEURAL_PROPOSERS)),
        "confusable": float(_sounds_alike(reading, proposal)),
        rule: 1.0,
        "insertion": float(proposal.start == proposal.end),
        "deletion": float(not proposal.words),
    }
    if suspect := reading.prediction.suspects.get(proposal.start):
        # How sure the heads are that something of this kind is needed, whatever the word.
        needed = suspect.missing if proposal.start == proposal.end else 1 - suspect.operations.get("keep", 0)
        features["needed"] = logit(needed)
    if "classifier" in chances:
        features["classifier"] = logit(chances["classifier"])
    elif rule in ("article", "preposition"):
        features["classifier silent"] = 1.0
    if rule == "punctuation":
        features["comma"] = float(proposal.adds_comma)
        # Most commas that a model would add or drop are optional; the one after an opening phrase less so.
        features["opening comma"] = float(
            proposal.words == (",",) and proposal.start <= reading.first_word + 2
        )
    error = max(reading.prediction.error[proposal.start : max(proposal.end, proposal.start + 1)])
    return Candidate(proposal, rule, chances | ({"detector": error} if error else {}), features)


def _sounds_alike(reading: Reading, proposal: Proposal) -> bool:
    old, new = (" ".join(words).lower() for words in (reading.old_words(proposal), proposal.words))
    return new in confusables().get(old, ()) or (old != new and old.replace("'", "") == new.replace("'", ""))

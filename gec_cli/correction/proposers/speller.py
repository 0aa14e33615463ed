"""Spellings for an unlisted word that the detector doubts, weighed by likeness and by context."""

from collections.abc import Iterator
from math import exp

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.detector.operations import UNLISTED
from gec_cli.english.inflections import are_related
from gec_cli.english.spelling import near_spellings
from gec_cli.english.words import frequency, is_word, match_case

FEATURE = "speller"

_COST_WEIGHT = 4.5
# About how many times, in all, the words outside the head's vocabulary were counted.
_UNLISTED_TOTAL = 1_500_000
# The weight of the chance that the writer meant none of the near words.
_NONE_OF_THEM = 1e-9


def propose(reading: Reading) -> Iterator[Proposal]:
    for index, suspect in reading.prediction.suspects.items():
        word, chance = reading.word(index), suspect.operations.get("respell", 0.0)
        if chance < 0.02 or not word.replace("'", "").isalpha() or is_word(word):
            continue
        unlisted = suspect.replacements.get(UNLISTED, 0.0) + 0.02
        # "luggages" is nearer to "luggage" than its letters show.
        costs = {
            candidate: cost / 3 if are_related(word.lower(), candidate) else cost
            for candidate, cost in near_spellings(word.lower()).items()
        }
        weights = {
            candidate: exp(-_COST_WEIGHT * cost)
            * (
                suspect.replacements.get(candidate.lower(), 0.0)
                + unlisted * min(frequency(candidate) + 1, 3000) / _UNLISTED_TOTAL
            )
            for candidate, cost in costs.items()
        }
        total = sum(weights.values()) + _NONE_OF_THEM
        for candidate, weight in weights.items():
            if weight > 0.02 * total:
                yield Proposal(
                    index, index + 1, (match_case(candidate, word),), "respell", chance * weight / total
                )

"""Spellings for an unlisted word that the detector doubts, weighed by likeness and by context."""

from collections.abc import Iterator
from math import exp

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.detector.operations import UNLISTED
from gec_cli.english.inflections import are_related
from gec_cli.english.spelling import near_spellings, surprise
from gec_cli.english.words import frequency, is_word, match_case

FEATURE = "speller"

# About how many times, in all, the words outside the head's vocabulary were counted.
_UNLISTED_TOTAL = 1_500_000
# The weight of the chance that the writer meant none of the near words.
_NONE_OF_THEM = 1e-9


def propose(analysis: Analysis) -> Iterator[Change]:
    for index, suspect in analysis.prediction.suspects.items():
        word = analysis.word(index)
        if not word.replace("'", "").isalpha() or is_word(word):
            continue
        # A head that would replace it, and cannot say by what, is asking for its spelling.
        surest = max((chance for new, chance in suspect.replacements.items() if new != UNLISTED), default=0)
        chance = (
            suspect.operations.get("respell", 0) + suspect.operations.get("replace", 0) * (1 - surest) ** 2
        )
        if chance < 0.05:
            continue
        unlisted = suspect.replacements.get(UNLISTED, 0.0) + 0.02
        # "luggages" is nearer to "luggage" than its letters show.
        lower = word.lower()
        costs = {
            candidate: surprise(lower, candidate.lower()) / (3 if are_related(lower, candidate) else 1)
            for candidate in near_spellings(lower)
        }
        weights = {
            candidate: exp(-cost)
            * (
                suspect.replacements.get(candidate.lower(), 0.0)
                + unlisted * min(frequency(candidate) + 1, 3000) / _UNLISTED_TOTAL
            )
            for candidate, cost in costs.items()
        }
        total = sum(weights.values()) + _NONE_OF_THEM
        for candidate, weight in weights.items():
            if weight > 0.02 * total:
                yield Change(
                    analysis, index, index + 1, (match_case(candidate, word),), chance * weight / total
                )

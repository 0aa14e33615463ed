"""A sound-alike that the heads cannot write, where they ask for a word that is not in their vocabulary."""

from collections.abc import Iterator

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.detector.operations import UNLISTED
from gec_cli.english.words import confusables, frequency, match_case

FEATURE = "confusable"

# How seldom a word stands for an unlisted one that is not its sound-alike, against how often for one that is.
_OTHER_MEANINGS = 0.02


def propose(analysis: Analysis) -> Iterator[Change]:
    for index, suspect in analysis.prediction.suspects.items():
        word = analysis.word(index)
        if not (others := confusables().get(word.lower())):
            continue
        weights = {other: _count(other) for other in others if other not in analysis.known_words}
        changed = suspect.operations.get("replace", 0) + suspect.operations.get("respell", 0)
        chance = changed * suspect.replacements.get(UNLISTED, 0)
        for other, weight in weights.items():
            share = weight / (sum(weights.values()) + _OTHER_MEANINGS * frequency(word))
            yield Change(analysis, index, index + 1, (match_case(other, word),), chance * share)


def _count(word: str) -> float:
    """The word list has no forms in 's."""
    return 5 + (frequency(word) or frequency(word.removesuffix("'s")) / 20)

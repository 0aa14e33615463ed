"""The preposition that a verb governs, where the heads see that one is missing and hesitate over which.

"We waited with them" is as good English as "We waited for them", but writers leave out only the second.
"""

from collections.abc import Iterator
from functools import cache

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.english.files import lexicon_rows
from gec_cli.english.grammar import PREPOSITIONS
from gec_cli.english.inflections import inflect

FEATURE = "governed"

# The heads must allow it: in "We waited the station", it is not "for" that is missing.
_PLAUSIBLE = 0.15


@cache
def _governed() -> dict[str, str]:
    return {verb: preposition for preposition, *verbs in lexicon_rows("governed.tsv") for verb in verbs}


def propose(analysis: Analysis) -> Iterator[Change]:
    for index, suspect in analysis.prediction.suspects.items():
        if PREPOSITIONS.isdisjoint(suspect.insertions):
            continue
        verb = analysis.word(index - 1).lower()
        usual = _governed().get(verb) or _governed().get(inflect(verb, "VB") or "")
        if usual and suspect.insertions.get(usual, 0) >= _PLAUSIBLE:
            others = sum(suspect.insertions.get(word, 0) for word in sorted(PREPOSITIONS - {usual}))
            yield Change(analysis, index, index, (usual,), suspect.missing * others)

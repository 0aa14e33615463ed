"""The subject of "Me and Ana went", where the heads divide between ways to mend it that all end alike."""

from collections.abc import Iterator

from gec_cli.correction.conjuncts import with_speaker_last
from gec_cli.correction.edits import Proposal, Reading
from gec_cli.english.grammar import MODALS
from gec_cli.english.inflections import tags_of

FEATURE = "lexicon"

_DOUBTED = 0.3


def propose(reading: Reading) -> Iterator[Proposal]:
    index = reading.first_word
    if reading.word(index) == "Me" and reading.prediction.error[index] >= _DOUBTED:
        proposal = Proposal(index, index + 1, ("I",), "replace", 1.0)
        if (whole := with_speaker_last(reading, proposal)) and _takes_plural(reading.word(whole.end)):
            yield proposal


def _takes_plural(verb: str) -> bool:
    """A title has "is" after it, and a caption "walking"."""
    return verb in MODALS | {"are", "have", "do"} or (verb != "was" and "VBD" in tags_of(verb))

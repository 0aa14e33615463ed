"""What the confusion-set classifiers propose."""

from collections.abc import Iterator

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.english.sounds import by_sound
from gec_cli.english.words import usual_case

FEATURE = "classifier"


def propose(reading: Reading) -> Iterator[Proposal]:
    # They read lower case only, so in capitals they cannot tell a title or a name from prose.
    for start, end, word, chance, *_ in () if reading.is_all_capitals else reading.suggestions:
        old = reading.word(start) if end > start else ""
        words = (usual_case(by_sound(word, reading.word(end)), old),) if word else ()
        yield Proposal(start, end, words, "delete" if not word else "replace" if old else "insert", chance)

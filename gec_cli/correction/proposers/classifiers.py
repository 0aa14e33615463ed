"""What the confusion-set classifiers propose."""

from collections.abc import Iterator

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.english.sounds import by_sound
from gec_cli.english.words import usual_case

FEATURE = "classifier"


def propose(analysis: Analysis) -> Iterator[Change]:
    # They read lower case only, so in capitals they cannot tell a title or a name from prose.
    for start, end, word, chance, *_ in () if analysis.is_all_capitals else analysis.suggestions:
        old = analysis.word(start) if end > start else ""
        words = (usual_case(by_sound(word, analysis.word(end)), old),) if word else ()
        yield Change(analysis, start, end, words, chance)

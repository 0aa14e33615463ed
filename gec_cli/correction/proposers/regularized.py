"""An irregular verb with a regular ending, such as "spended": no context makes it right."""

from collections.abc import Iterator

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.rules import governing_word
from gec_cli.english.grammar import BE, HAVE
from gec_cli.english.inflections import inflect
from gec_cli.english.spelling import near_spellings, spelling_cost
from gec_cli.english.words import frequency, is_word

FEATURE = "lexicon"


def propose(reading: Reading) -> Iterator[Proposal]:
    for index, word in enumerate(reading.words):
        if word.endswith("ed") and word.islower() and not is_word(word):
            governor = governing_word(reading, index)
            tag = "VBN" if governor in HAVE | BE else "VBD"
            form = inflect(word, tag)
            if form and not form.endswith("ed") and (tag == "VBN" or not governor) and not _has_rival(word):
                yield Proposal(index, index + 1, (form,), tag, 1.0)


def _has_rival(word: str) -> bool:
    """ "rided" may be a slip for "raided", which is for the model to judge."""
    near = (other for other in near_spellings(word) if other.endswith("ed") and frequency(other) > 20)
    return any(spelling_cost(word, other.lower()) <= 1 for other in near)

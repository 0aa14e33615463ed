"""An irregular verb with a regular ending, such as "spended": no context makes it right."""

from collections.abc import Iterator

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.rules import governing_word
from gec_cli.english.grammar import BE, HAVE
from gec_cli.english.inflections import inflect
from gec_cli.english.words import is_word

FEATURE = "lexicon"


def propose(reading: Reading) -> Iterator[Proposal]:
    # "rided" may be a slip for "raided", so the heads must at least lean the same way.
    for index, suspect in reading.prediction.suspects.items():
        word = reading.word(index)
        if word.endswith("ed") and word.islower() and not is_word(word):
            governor = governing_word(reading, index)
            tag = "VBN" if governor in HAVE | BE else "VBD"
            form = inflect(word, tag)
            leans = (
                suspect.operations.get("VBD", 0) + suspect.operations.get("VBN", 0)
                > suspect.operations.get("respell", 0) / 4
            )
            if form and not form.endswith("ed") and leans and (tag == "VBN" or not governor):
                yield Proposal(index, index + 1, (form,), tag, 1.0)

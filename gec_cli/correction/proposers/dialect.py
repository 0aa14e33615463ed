"""The other dialect's spellings, for a user who has chosen one."""

from collections.abc import Iterator

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.english.spelling import dialect_spellings
from gec_cli.english.words import match_case

FEATURE = "lexicon"


def propose(reading: Reading) -> Iterator[Proposal]:
    if reading.dialect:
        spellings = dialect_spellings(reading.dialect)
        for index, word in enumerate(reading.words):
            # "Pearl Harbor" is spelt so everywhere.
            if word.lower() in spellings and (word.islower() or reading.starts_sentence(index)):
                yield Proposal(index, index + 1, (match_case(spellings[word.lower()], word),), "dialect", 1.0)

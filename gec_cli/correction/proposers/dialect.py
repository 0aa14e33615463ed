"""The other dialect's spellings, for a user who has chosen one."""

from collections.abc import Iterator

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.english.spelling import dialect_spellings
from gec_cli.english.words import match_case

FEATURE = "lexicon"


def propose(analysis: Analysis) -> Iterator[Change]:
    if analysis.options.dialect:
        spellings = dialect_spellings(analysis.options.dialect)
        for index, word in enumerate(analysis.words):
            # "Pearl Harbor" is spelt so everywhere.
            if word.lower() in spellings and (word.islower() or analysis.starts_sentence(index)):
                yield Change(
                    analysis,
                    index,
                    index + 1,
                    (match_case(spellings[word.lower()], word),),
                    claim=Claim.CERTAIN,
                    named="dialect-spelling",
                )

"""Errors that need no judgement, and so open the gate by themselves."""

from collections.abc import Iterator

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.correction.policy.names import is_variable
from gec_cli.english.grammar import ARTICLES, FUNCTION_WORDS, PREPOSITIONS
from gec_cli.english.inflections import tags_of
from gec_cli.english.spelling import listed_misspellings
from gec_cli.english.words import match_case
from gec_cli.text.tokens import Kind

FEATURE = "lexicon"

# Articles do stand before these few function words: "a few", "an inside job".
_MAY_FOLLOW_AN_ARTICLE = frozenset("few little much more most inside outside".split())


def propose(analysis: Analysis) -> Iterator[Change]:
    misspellings = listed_misspellings()
    for index, word in enumerate(analysis.words):
        lower = word.lower()
        # "im" and "ive" are also names and foreign words, so the detector must agree.
        may_be_meant = len(word) < 4 and lower != "teh" and analysis.prediction.error[index] < 0.8
        if lower in misspellings and (not word.isupper() or analysis.is_all_capitals) and not may_be_meant:
            yield Change(
                analysis,
                index,
                index + 1,
                tuple(match_case(misspellings[lower], word).split()),
                claim=Claim.CERTAIN,
            )
        elif lower in PREPOSITIONS and analysis.word(index + 1) == lower:
            # "log in in the morning" is right, so the detector must agree.
            if min(analysis.prediction.error[index : index + 2]) > 0.5:
                yield Change(analysis, index + 1, index + 2, (), claim=Claim.CERTAIN)
        elif (
            lower in ARTICLES
            and (word.islower() or analysis.starts_sentence(index) or analysis.is_all_capitals)
            and analysis.is_spaced(index + 1)
        ):
            if analysis.word(index + 1) == lower and (lower != "a" or analysis.word(index + 2).isalpha()):
                yield Change(analysis, index + 1, index + 2, (), claim=Claim.CERTAIN)
            elif lower != "the" and (right := _other_by_sound(analysis, index + 1)):
                yield Change(
                    analysis,
                    index,
                    index + 1,
                    (right.upper() if analysis.is_all_capitals else match_case(right, word),),
                    claim=Claim.CERTAIN,
                )


def _other_by_sound(analysis: Analysis, index: int) -> str | None:
    """Only before what can start a noun phrase: in "a and b" or "if a equals b", "a" is no article."""
    word = analysis.word(index).lower()
    right = analysis.article_before(analysis.word(index))
    if right in (None, analysis.word(index - 1).lower()):
        return None
    if analysis.tokens[index].kind != Kind.WORD or word in FUNCTION_WORDS - _MAY_FOLLOW_AN_ARTICLE:
        return None
    tags = tags_of(word)
    following = analysis.word(index + 1).lower()
    modifies = (
        tags & {"RB", "VBN", "VBG"}
        and following not in FUNCTION_WORDS
        and tags_of(following) & {"NN", "JJ", "VBN"}
    )
    if any(is_variable(analysis, near) for near in range(index - 6, index + 6)):
        return None
    starts_phrase = (bool(tags & {"NN", "JJ"}) and "VBZ" not in tags) or modifies
    # "bread an butter": the heads can see that another word was meant.
    suspect = analysis.prediction.suspects.get(index - 1)
    others = (
        sum(chance for new, chance in suspect.replacements.items() if new not in ARTICLES) if suspect else 0
    )
    meant_another = suspect and others * suspect.operations.get("replace", 0) > 0.4
    return right if starts_phrase and not meant_another else None

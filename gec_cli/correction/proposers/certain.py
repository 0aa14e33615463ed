"""Errors that need no judgement, and so open the gate by themselves."""

from collections.abc import Iterator

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.names import is_variable
from gec_cli.english.grammar import ARTICLES, FUNCTION_WORDS, PREPOSITIONS
from gec_cli.english.inflections import tags_of
from gec_cli.english.spelling import listed_misspellings
from gec_cli.english.words import match_case
from gec_cli.text.tokens import Kind

FEATURE = "lexicon"

# Articles do stand before these few function words: "a few", "an inside job".
_MAY_FOLLOW_AN_ARTICLE = frozenset("few little much more most inside outside".split())


def propose(reading: Reading) -> Iterator[Proposal]:
    misspellings = listed_misspellings()
    for index, word in enumerate(reading.words):
        lower = word.lower()
        # "im" and "ive" are also names and foreign words, so the detector must agree.
        may_be_meant = len(word) < 4 and lower != "teh" and reading.prediction.error[index] < 0.8
        if lower in misspellings and (not word.isupper() or reading.is_all_capitals) and not may_be_meant:
            yield Proposal(
                index, index + 1, tuple(match_case(misspellings[lower], word).split()), "respell", 1.0
            )
        elif lower in PREPOSITIONS and reading.word(index + 1) == lower:
            # "log in in the morning" is right, so the detector must agree.
            if min(reading.prediction.error[index : index + 2]) > 0.5:
                yield Proposal(index + 1, index + 2, (), "delete", 1.0)
        elif (
            lower in ARTICLES
            and (word.islower() or reading.starts_sentence(index) or reading.is_all_capitals)
            and reading.is_spaced(index + 1)
        ):
            if reading.word(index + 1) == lower and (lower != "a" or reading.word(index + 2).isalpha()):
                yield Proposal(index + 1, index + 2, (), "delete", 1.0)
            elif lower != "the" and (right := _other_by_sound(reading, index + 1)):
                yield Proposal(
                    index,
                    index + 1,
                    (right.upper() if reading.is_all_capitals else match_case(right, word),),
                    "replace",
                    1.0,
                )


def _other_by_sound(reading: Reading, index: int) -> str | None:
    """Only before what can start a noun phrase: in "a and b" or "if a equals b", "a" is no article."""
    word = reading.word(index).lower()
    right = reading.article_before(reading.word(index))
    if right in (None, reading.word(index - 1).lower()):
        return None
    if reading.tokens[index].kind != Kind.WORD or word in FUNCTION_WORDS - _MAY_FOLLOW_AN_ARTICLE:
        return None
    tags = tags_of(word)
    following = reading.word(index + 1).lower()
    modifies = (
        tags & {"RB", "VBN", "VBG"}
        and following not in FUNCTION_WORDS
        and tags_of(following) & {"NN", "JJ", "VBN"}
    )
    if any(is_variable(reading, near) for near in range(index - 6, index + 6)):
        return None
    starts_phrase = (bool(tags & {"NN", "JJ"}) and "VBZ" not in tags) or modifies
    # "bread an butter": the heads can see that another word was meant.
    suspect = reading.prediction.suspects.get(index - 1)
    others = (
        sum(chance for new, chance in suspect.replacements.items() if new not in ARTICLES) if suspect else 0
    )
    meant_another = suspect and others * suspect.operations.get("replace", 0) > 0.4
    return right if starts_phrase and not meant_another else None

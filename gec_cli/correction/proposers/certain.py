"""Errors that need no judgement, and so open the gate by themselves."""

from collections.abc import Iterator

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.english.grammar import ARTICLES, FUNCTION_WORDS
from gec_cli.english.inflections import tags_of
from gec_cli.english.sounds import indefinite_article
from gec_cli.english.spelling import listed_misspellings
from gec_cli.english.words import match_case
from gec_cli.text.tokens import Kind

FEATURE = "lexicon"

# Articles do stand before these few function words: "a few", "an inside job".
_MAY_FOLLOW_AN_ARTICLE = frozenset("few little much more most inside outside".split())
_LETTERED = frozenset(
    "vitamin plan type option letter part point grade class group variable case side item".split()
)


def propose(reading: Reading) -> Iterator[Proposal]:
    misspellings = listed_misspellings()
    for index, word in enumerate(reading.words):
        lower = word.lower()
        if lower in misspellings and not word.isupper():
            yield Proposal(
                index, index + 1, tuple(match_case(misspellings[lower], word).split()), "respell", 1.0
            )
        elif (
            lower in ARTICLES
            and (word.islower() or reading.starts_sentence(index))
            and reading.is_spaced(index + 1)
        ):
            if reading.word(index + 1) == lower and (lower != "a" or reading.word(index + 2).isalpha()):
                yield Proposal(index + 1, index + 2, (), "delete", 1.0)
            elif lower != "the" and (right := _by_sound(reading, index + 1)) and right != lower:
                yield Proposal(index, index + 1, (match_case(right, word),), "replace", 1.0)


def _by_sound(reading: Reading, index: int) -> str | None:
    """Only before what can start a noun phrase: in "a and b" or "if a equals b", "a" is no article."""
    word = reading.word(index).lower()
    if not word or reading.tokens[index].kind != Kind.WORD or word in FUNCTION_WORDS - _MAY_FOLLOW_AN_ARTICLE:
        return None
    doubted = max(reading.prediction.error[index - 1 : index + 1]) > 0.5
    is_label = reading.word(index - 2).lower() in _LETTERED
    could_be_verb = not tags_of(word) or "VBZ" in tags_of(word)
    return indefinite_article(reading.word(index)) if doubted or not (is_label or could_be_verb) else None

"""Words written twice, and the few that English does double."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from gec_cli.english.grammar import (
    ARTICLES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    MODALS,
    QUESTION_WORDS,
    SUBJECT_PRONOUNS,
)
from gec_cli.english.inflections import tags_of
from gec_cli.english.words import is_common_word

# "had had", "said that that is", "gave her her coat", and those doubled for emphasis.
_MAY_DOUBLE = frozenset("had that her you do so many much very really more this there".split())
_ADVERBS_TOO = frozenset("in on off out up down over".split())
_PARTICLES = _ADVERBS_TOO | frozenset("to for with about through by".split())
_OBJECTS = frozenset("it them him her me us you this that".split())


class Doubling(Enum):
    WRONG = auto()
    LIKELY_WRONG = auto()
    MAY_BE_RIGHT = auto()


def doublings(words: Sequence[str]) -> Iterator[tuple[int, int, Doubling]]:
    """The span of each word, or pair of words, that repeats the one before it."""
    for index in range(1, len(words)):
        word = words[index]
        if word == words[index - 1].lower() and word.isalpha():
            if (index == 1 or word == words[index - 1]) and (doubling := _doubling(words, index)):
                yield index, index + 1, doubling
        elif index > 2 and word == words[index - 2] and words[index - 1] == words[index - 3]:
            pair = words[index - 1 : index + 1]
            is_chain = words[index + 1 : index + 2] == pair[:1] or not {"and", "by", "or"}.isdisjoint(pair)
            if FUNCTION_WORDS.issuperset(pair) and not is_chain:
                yield index - 1, index + 1, Doubling.LIKELY_WRONG


def _doubling(words: Sequence[str], index: int) -> Doubling | None:
    word, earlier = words[index], [word.lower() for word in words[max(index - 8, 0) : index - 1]]
    before, after = "".join(earlier[-1:]), "".join(words[index + 1 : index + 2])
    if word in (before, after) or not is_common_word(word) or (len(word) == 1 and not after.isalpha()):
        return None
    if (
        word in _MAY_DOUBLE
        or before == "-"
        or (word in ("is", "was") and QUESTION_WORDS.intersection(earlier))
    ):
        return Doubling.MAY_BE_RIGHT
    if word in _PARTICLES and _ends_with_verb(earlier):
        # "log in in the morning", "the page referred to to find it"
        return Doubling.MAY_BE_RIGHT if word in _ADVERBS_TOO else Doubling.LIKELY_WRONG
    is_mentioned = word in CONJUNCTIONS | MODALS and (before in DETERMINERS or after in CONJUNCTIONS)
    if is_mentioned or word in ("as", "it", "can", "will"):
        # "the and and or operators", "a tin can can rust"; "as as example" has "an" mistyped.
        return Doubling.LIKELY_WRONG
    if word in FUNCTION_WORDS or word == "also":
        return Doubling.WRONG
    return _content_word_doubling(word, before)


def _ends_with_verb(words: list[str]) -> bool:
    earlier, last = ["", "", *words][-2:]
    is_verb = any(tag.startswith("VB") for tag in tags_of(last)) and earlier not in ARTICLES
    return is_verb or last in _OBJECTS


def _content_word_doubling(word: str, before: str) -> Doubling:
    tags = tags_of(word)
    if len(word) < 3 or not tags or (tags & {"JJ", "RB"} and len(word) < 7):
        return Doubling.MAY_BE_RIGHT
    # "Let the process process it" is right, but a plural noun takes no verb in -s.
    if "VBZ" in tags or not tags & {"NN", "NNS", "VBD"} or before in SUBJECT_PRONOUNS | MODALS:
        return Doubling.WRONG
    return Doubling.MAY_BE_RIGHT if {"NN", "VB"} <= tags else Doubling.LIKELY_WRONG

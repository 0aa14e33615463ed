"""Whether a fix keeps the meaning, as it must to be made unasked."""

import re
from collections import Counter

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.english.grammar import (
    ARTICLES,
    BE,
    DO,
    FUNCTION_WORDS,
    HAVE,
    NEGATIONS,
    NUMBERS,
    PREPOSITIONS,
    UNITS,
    expand,
)
from gec_cli.english.inflections import are_related, tags_of
from gec_cli.english.spelling import differ_by_dialect, listed_misspellings, spelling_cost
from gec_cli.english.words import confusables, frequency, is_common_word, is_word, word_counts
from gec_cli.text.alignment import changes
from gec_cli.text.language import foreign_words

_OPPOSING_PREPOSITIONS = frozenset(
    "above below before after against behind beyond despite up down inside outside over under off out".split()
)
_LIGHT_WORDS = (
    ARTICLES
    | (PREPOSITIONS - _OPPOSING_PREPOSITIONS)
    | BE
    | HAVE
    | DO
    | frozenset("will would it they them there this that these those which who whom what and than".split())
)
"""Words that carry grammar more than meaning: they may come and go."""
_INTERCHANGEABLE = [
    (PREPOSITIONS - _OPPOSING_PREPOSITIONS) | {"than"},
    BE | HAVE | DO | {"will", "would"},
] + [
    frozenset(group.split())
    for group in (
        "i me my mine myself",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "we us our ours ourselves",
        "it its itself they them their theirs themselves",
        "the my your his her its our their",
        "much many",
        "less fewer",
        "little few",
        "other others another",
        "some any",
        "who whom whose which that what where",
        "a an the this that these those",
        "it this that there they them",
        "that than",
        "of have",
        "can could",
        "may might",
    )
]
_PERSONAL = frozenset("my your his her our".split())
_BARE_NEGATIONS = re.compile(
    r"(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|should|would|must|ai)nt"
)
# Of two words, the first starts with a negative prefix and the second with another letter.
_NEGATIVE_PREFIX = re.compile(r"(?=(.))(?:un|in|im|ir|il|dis|non|mis)\S{4,} (?!\1|e[nm])")


def keeps_meaning(reading: Reading, proposal: Proposal) -> bool:
    old, new = reading.old_words(proposal), list(proposal.words)
    if not keeps_facts(old, new) or _joins_or_splits_number(reading, proposal):
        return False
    lower_old, lower_new = [word.lower() for word in old], [word.lower() for word in new]
    if proposal.operation == "move":
        return not any(
            _is_negation(word) or _is_name(reading, index)
            for index, word in enumerate(lower_old, proposal.start)
        )
    for link in changes(lower_old, lower_new):
        index = proposal.start + link.start
        before, after = lower_old[link.start : link.end], lower_new[link.target_start : link.target_end]
        if any(
            _is_name(reading, n, after) or _is_unit(reading, n) for n in range(index, index + len(before))
        ):
            return False
        if len(before) == len(after) == 1 and not _is_same_word(reading, index, before[0], after[0]):
            return False
        if not after and not _is_dispensable(reading, index):
            return False
        if not before and after[0][0].isalpha() and after[0] not in _LIGHT_WORDS:
            return False
    return True


def keeps_facts(old: list[str], new: list[str]) -> bool:
    """Whether the negations and numbers are the same."""

    def facts(words: list[str]) -> Counter[str]:
        spelt = [listed_misspellings().get(word, word) for word in map(str.lower, words)]
        numbers = [
            word
            for word in spelt
            if word.removesuffix("s") in NUMBERS - {"second"} or word == "second" or word[0].isdigit()
        ]
        return Counter(
            numbers + [word if word in NEGATIONS else "not" for word in spelt if _is_negation(word)]
        )

    return facts(old) == facts(new)


def _is_negation(word: str) -> bool:
    return word in NEGATIONS or "not" in expand(word) or _BARE_NEGATIONS.fullmatch(word) is not None


def _is_number(word: str) -> bool:
    return word[:1].isdigit() or word.lower() in NUMBERS


def _joins_or_splits_number(reading: Reading, proposal: Proposal) -> bool:
    between = _is_number(reading.word(proposal.start - 1)) and _is_number(reading.word(proposal.end))
    return between and (not proposal.words or proposal.start == proposal.end) and proposal.words != ("-",)


def _is_unit(reading: Reading, index: int) -> bool:
    word = reading.word(index).lower()
    return _is_number(reading.word(index - 1)) and (
        word in UNITS or (word.isalpha() and len(word) < 5 and not is_word(word))
    )


def _is_name(reading: Reading, index: int, becomes: list[str] | None = None) -> bool:
    word = reading.word(index)
    lower, counts = word.lower(), word_counts()
    if not word[0].isalpha() or word.partition("'")[0] == "I" or lower in listed_misspellings():
        return False
    if word.islower():
        return is_word(word) and not is_common_word(word)
    if not reading.starts_sentence(index):
        # In a sentence that is all capitals, any word but the smallest could be a name.
        return not (reading.sentence.text.isupper() and lower in FUNCTION_WORDS)
    if expand(lower)[0] in FUNCTION_WORDS:
        return False
    # An unlisted first word is a name, unless it is one slip from a very common word.
    if not is_word(word):
        meant = becomes[0] if becomes and len(becomes) == 1 else ""
        is_opener = meant in FUNCTION_WORDS or meant.endswith(("ly", "ing")) or frequency(meant) > 3000
        return not (
            is_opener
            and len(word) > 5
            and spelling_cost(lower, meant) <= 1
            and reading.word(index + 1)[:1].isupper() is False
        )
    in_full_name = reading.word(index + 1).istitle() and reading.word(index + 1) != "I"
    return in_full_name or counts.get(word, 0) * 8 > counts.get(lower, 0)


def _is_same_word(reading: Reading, index: int, old: str, new: str) -> bool:
    """Whether `new` is a form, a close spelling or a listed confusable of `old`, or both are only grammar."""
    if (
        not old[0].isalpha()
        or old.replace("'", "") == new.replace("'", "")
        or listed_misspellings().get(old) == new
    ):
        return True
    stems = old.removesuffix("'s"), new.removesuffix("'s")
    if (
        stems[0] == stems[1]
        or are_related(*stems)
        or new in confusables().get(old, ())
        or differ_by_dialect(old, new)
    ):
        return True
    if not is_word(old):
        if len(old) < 4 and new not in FUNCTION_WORDS:
            # Likelier an abbreviation than a slip.
            return False
        neighbours = [reading.word(index - 1).lower(), reading.word(index + 1).lower()]
        in_foreign_phrase = old in foreign_words() or any(
            word in foreign_words() and not frequency(word) > 300 for word in neighbours
        )
        turns_round = _NEGATIVE_PREFIX.match(old + " " + new) or _NEGATIVE_PREFIX.match(new + " " + old)
        return spelling_cost(old, new) <= 1 + len(old) / 8 and not in_foreign_phrase and not turns_round
    if min(len(old), len(new)) > 3 and spelling_cost(old, new) <= 1 and not {old, new} & FUNCTION_WORDS:
        return True
    differing = set(expand(old)) ^ set(expand(new))
    if differing in ({"to", "from"}, {"since", "until"}):
        return False
    return any(differing <= group for group in _INTERCHANGEABLE) and len(differing & _PERSONAL) < 2


def _is_dispensable(reading: Reading, index: int) -> bool:
    word, following = reading.word(index).lower(), reading.word(index + 1).lower()
    doubled = word in (reading.word(index - 1).lower(), following)
    compared_twice = word in ("more", "most") and bool(tags_of(following) & {"JJR", "JJS"})
    return not word[0].isalpha() or word in _LIGHT_WORDS or doubled or compared_twice

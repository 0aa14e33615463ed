"""Whether a fix keeps the meaning, as it must to be made unasked."""

import re
from collections import Counter

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.names import is_name
from gec_cli.correction.questions import drops_do_support, without_do_support
from gec_cli.english.grammar import (
    ARTICLES,
    BE,
    DO,
    FUNCTION_WORDS,
    HAVE,
    MID_ADVERBS,
    NEGATIONS,
    NUMBERS,
    PLURAL_QUANTIFIERS,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    UNITS,
    expand,
)
from gec_cli.english.inflections import DEGREE_TAGS, are_related, is_plural, paradigms, tags_of
from gec_cli.english.spelling import (
    differ_by_dialect,
    listed_misspellings,
    near_spellings,
    spelling_cost,
    surprise,
)
from gec_cli.english.words import confusables, frequency, is_word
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
# "Although it rained, but we went."
_SAID_BY = {
    **dict.fromkeys(("but", "yet"), ("although", "though")),
    **dict.fromkeys(("so", "therefore"), ("because",)),
}
_LONG_WORD = 7
_INTENSIFIERS = frozenset("very so many much really far long too again bye no".split())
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
            _is_negation(word) or is_name(reading, index)
            for index, word in enumerate(lower_old, proposal.start)
        )
    if drops_do_support(reading, proposal):
        return without_do_support(reading, proposal) is not None
    if only_changes_form(reading, proposal):
        return True
    for link in changes(lower_old, lower_new):
        index = proposal.start + link.start
        before, after = lower_old[link.start : link.end], lower_new[link.target_start : link.target_end]
        if any(
            is_name(reading, n, "".join(after)) or _is_unit(reading, n)
            for n in range(index, index + len(before))
        ):
            return False
        if len(before) == len(after) == 1 and not _is_same_word(reading, index, before[0], after[0]):
            return False
        if not after and not _is_dispensable(reading, index):
            return False
        if not before and after[0][0].isalpha() and after[0] not in _LIGHT_WORDS:
            return False
        if _changes_quantity(before + after, reading.word(index + len(before)).lower()):
            return False
    return True


def only_changes_form(reading: Reading, proposal: Proposal) -> bool:
    """One word's form as two, or the reverse: "is" as "has been", "most small" as "smallest"."""
    match [word.lower() for word in reading.old_words(proposal)], [word.lower() for word in proposal.words]:
        case [old], ["more" | "most", new]:
            return not is_word(old) and are_related(old, new)
        case ["more" | "most", old], [new]:
            is_graded = bool(tags_of(new) & DEGREE_TAGS) and are_related(old, new)
            return is_graded and _is_degree(reading, proposal.start)
        case [old], [helper, "been"]:
            return helper in HAVE and old in BE
    return False


def _is_degree(reading: Reading, index: int) -> bool:
    """Whether this "more" or "most" grades its adjective: not "more strong tea", or "more long than wide"."""
    before, word, _, after, next_but_one = (reading.word(index + n).lower() for n in range(-1, 4))
    if after == "than":
        return next_but_one in FUNCTION_WORDS or "JJ" not in tags_of(next_but_one)
    has_article = before in ("a", "an") or (before, word) == ("the", "most")
    return has_article or not after.isalpha() or after in FUNCTION_WORDS


def _repeats_opener(reading: Reading, index: int) -> bool:
    """Whether this linking word only repeats the one that opened the clause before it."""
    # With more commas it may join two others: "Although it is old, but sound, it is slow."
    if reading.word(index - 1) != "," or reading.words.count(",") > 1:
        return False
    clause = [word.lower() for word in reading.words[reading.first_word : index] if word.lower() != "even"]
    opener, following = "".join(clause[:1]), reading.word(index + 1).lower()
    # "Although it was cold we went out, but" has had its main clause, and "so few" and "but one" count.
    has_main_clause = clause[1:2] == ["of"] or not SUBJECT_PRONOUNS.isdisjoint(clause[2:])
    counts = _is_number(following) or following in ("few", "many", "much", "little")
    return opener in _SAID_BY[reading.word(index).lower()] and not has_main_clause and not counts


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
    return (
        word in NEGATIONS
        or "not" in expand(word)
        or _BARE_NEGATIONS.fullmatch(word.replace("'", "")) is not None
    )


def _is_number(word: str) -> bool:
    return word[:1].isdigit() or word.lower() in NUMBERS


def _joins_or_splits_number(reading: Reading, proposal: Proposal) -> bool:
    between = _is_number(reading.word(proposal.start - 1)) and _is_number(reading.word(proposal.end))
    return between and (not proposal.words or proposal.start == proposal.end) and proposal.words != ("-",)


def _changes_quantity(words: list[str], following: str) -> bool:
    """ "A few" is not "few", and "about ten" is not "ten"."""
    rounds = _is_number(following) and not {"about", "around", "near"}.isdisjoint(words)
    return rounds or (words == ["a"] and following in ("few", "little"))


def _is_unit(reading: Reading, index: int) -> bool:
    word = reading.word(index).lower()
    return _is_number(reading.word(index - 1)) and (
        word in UNITS or (word.isalpha() and len(word) < 5 and not is_word(word))
    )


def _is_same_word(reading: Reading, index: int, old: str, new: str) -> bool:
    """Whether `new` is a form, a close spelling or a listed confusable of `old`, or both are only grammar."""
    if new.endswith("'s") and is_plural(old) and old not in confusables():
        # "the boys bikes" may be one boy's or several boys'.
        counted = reading.word(index - 1).lower() in PLURAL_QUANTIFIERS
        return not counted and not is_plural(reading.word(index + 1).lower())
    if not old[0].isalpha() or old.replace("'", "") == new.replace("'", ""):
        return True
    stem, new_stem = listed_misspellings().get(old, old).lower().removesuffix("'s"), new.removesuffix("'s")
    is_listed = new in confusables().get(old, ()) or differ_by_dialect(old, new)
    if stem == new_stem or are_related(stem, new_stem) or is_listed:
        return True
    if not is_word(old):
        return _is_close_spelling(reading, index, old, new)
    if min(len(old), len(new)) > 3 and spelling_cost(old, new) <= 1 and not {old, new} & FUNCTION_WORDS:
        return True
    differing = set(expand(old)) ^ set(expand(new))
    if differing in ({"to", "from"}, {"since", "until"}):
        return False
    if sum(not differing.isdisjoint(verb) for verb in (BE, HAVE, DO)) > 1:
        # As auxiliaries they are grammar; as main verbs, "it is" and "it has" say different things.
        return _leads_to_verb(reading, index) or "there" in (reading.word(index - 1).lower(), expand(old)[0])
    return any(differing <= group for group in _INTERCHANGEABLE) and len(differing & _PERSONAL) < 2


def _is_close_spelling(reading: Reading, index: int, old: str, new: str) -> bool:
    if len(old) < 4 and new not in FUNCTION_WORDS:
        # Likelier an abbreviation than a slip.
        return False
    if _extends(old, new):
        return False
    neighbours = [reading.word(index - 1).lower(), reading.word(index + 1).lower()]
    if old in foreign_words() or any(
        word in foreign_words() and frequency(word) < 300 for word in neighbours
    ):
        return False
    if _NEGATIVE_PREFIX.match(f"{old} {new}") or _NEGATIVE_PREFIX.match(f"{new} {old}"):
        return False
    forms = {form for paradigm in paradigms(new) for forms in paradigm.values() for form in forms}
    cost = min(spelling_cost(old, form) for form in forms | {new})
    # A long word can have several slips, and still be recognised.
    sounds_alike = len(old) > 5 and min(surprise(old, form) for form in forms | {new}) <= 3.5 + 0.6 * len(old)
    # "thre" is as near to "three" as to "the".
    rivals = (word for word in near_spellings(old) if word != new)
    facts = (word for word in rivals if _is_number(word) or _is_negation(word) or _is_opposite(word, new))
    is_close = cost <= (2 if len(old) > 8 else 1.5) or sounds_alike
    return is_close and not any(spelling_cost(old, word.lower()) <= cost for word in facts)


def _extends(word: str, stem: str) -> bool:
    """Jargon adds letters at either end of a short word: "dword", "tracee". Slips there are of few kinds."""
    slips = {stem[0] + stem, stem + stem[-1], stem + "e", stem + "s"} - {stem.removesuffix("e") + "ee"}
    return len(stem) < _LONG_WORD and (word.startswith(stem) or word.endswith(stem)) and word not in slips


def _is_opposite(word: str, other: str) -> bool:
    """As "asymmetric" is of "symmetric", and "meaningless" of "meanings"."""
    is_prefixed = len(other) > 5 and (word == "a" + other or other == "a" + word)
    return is_prefixed or (word.endswith("less") and "less" not in other and other.startswith(word[:-4]))


def _leads_to_verb(reading: Reading, index: int) -> bool:
    """Whether the auxiliary here has its verb just after it, or after a subject or an adverb."""
    for word in (reading.word(index + offset).lower() for offset in (1, 2, 3)):
        if word in BE or any(tag.startswith("VB") for tag in tags_of(word)):
            return True
        if word not in SUBJECT_PRONOUNS | MID_ADVERBS and not word.endswith("ly"):
            break
    return False


def _is_dispensable(reading: Reading, index: int) -> bool:
    before, word, following = (reading.word(index + offset).lower() for offset in (-1, 0, 1))
    if word in (before, following):
        return word not in _INTENSIFIERS
    if word in _SAID_BY:
        return _repeats_opener(reading, index)
    if word in ("more", "most"):
        # "more younger staff" is about how many.
        return bool(tags_of(following) & DEGREE_TAGS) and not is_plural(reading.word(index + 2).lower())
    if word in BE | HAVE | DO:
        return _leads_to_verb(reading, index) or before in BE
    if word == "to" and (is_plural(following) or following in ("many", "much") or not following.isalpha()):
        # It may be a slip for "two" or "too".
        return False
    is_prefix = word != "a" and len(following) > 2 and frequency(word + following) > 5
    return not word[0].isalpha() or (word in _LIGHT_WORDS and not is_prefix)

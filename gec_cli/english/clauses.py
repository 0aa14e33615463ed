"""Where clauses start, as far as the words show without a tagger. The words are in lower case."""

from collections.abc import Sequence

from gec_cli.english.grammar import CONJUNCTIONS, MID_ADVERBS, MODALS, PREPOSITIONS, QUESTION_WORDS, expand
from gec_cli.english.inflections import tags_of

FINITE = MODALS | frozenset("am is are was were has have had does did cannot".split())
SUBORDINATORS = frozenset("if when whenever although though while whereas because unless once since".split())
CLAUSE_LINKS = (
    (CONJUNCTIONS - {"and", "or"})
    | QUESTION_WORDS
    | SUBORDINATORS
    | {"that", "as", "until", "before", "after"}
)
"""After one of these, a verb need not be the main one."""
REPORTING = frozenset(
    """say says said think thinks thought believe believes believed seem seems seemed appears appeared suppose
    hope know knows knew guess argue argues argued added adds wrote writes explained explains told found turns
    turned claims claimed asked admit confess""".split()
)
"""Another clause may stand beside these with no link: "The plan works, we think."."""

_ONLY_SUBJECTS = frozenset("i we he she they".split())
_SUBJECTS_OR_OBJECTS = frozenset("it you there this".split())


def may_be_finite(word: str, subject: str) -> bool:
    if expand(word)[0] in FINITE:
        return True
    return not tags_of(word).isdisjoint({"VBZ"} if subject == "this" else {"VB", "VBZ", "VBD"})


def has_finite_verb(words: Sequence[str]) -> bool:
    """Whether one of them can only be a verb with a tense."""

    def is_verb(place: int) -> bool:
        before, word = words[place - 1 : place + 1]
        if expand(word)[0] in FINITE or (before in _ONLY_SUBJECTS and may_be_finite(word, before)):
            return before != "to"
        if place == 1 and before in ("it", "this") and may_be_finite(word, before):
            return True
        return tags_of(word) & {"VBZ", "NNS"} == {"VBZ"} and before not in PREPOSITIONS

    return any(map(is_verb, range(1, len(words))))


def pronoun_starts_clause(words: Sequence[str], place: int) -> bool:
    subject = words[place]
    if (subject not in _ONLY_SUBJECTS and subject not in _SUBJECTS_OR_OBJECTS) or place + 2 >= len(words):
        return False
    verb = words[place + 1 + (words[place + 1] in MID_ADVERBS)]
    if subject in _ONLY_SUBJECTS:
        return may_be_finite(verb, subject)
    return expand(verb)[0] in FINITE and words[place - 1] not in PREPOSITIONS

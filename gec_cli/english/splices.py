"""Two plain sentences joined by a comma alone."""

from collections.abc import Sequence
from itertools import pairwise

from gec_cli.english.grammar import CONJUNCTIONS, MID_ADVERBS, MODALS, PREPOSITIONS, QUESTION_WORDS
from gec_cli.english.inflections import tags_of

_FINITE = MODALS | frozenset("am is are was were has have had does did cannot".split())
_PRONOUNS = frozenset("this it we they he she i".split())
_SUBJECT_STARTS = _PRONOUNS | frozenset("the these our there".split())
# These make a clause part of another: "The more it rains, ...", "The moment he left, ..."
_LINKS = (
    CONJUNCTIONS
    | QUESTION_WORDS
    | frozenset(
        """that as despite since once unless until after before more less moment time day not never
        only""".split()
    )
)
# "The plan works, we think."
_REPORTING = frozenset(
    """say says said think thinks thought believe believes believed seem seems seemed appears appeared suppose
    hope know knows knew guess argue argues argued added adds wrote writes explained explains told found turns
    turned claims claimed asked admit confess""".split()
)
_LINKING_ADVERBS = frozenset("however therefore consequently nevertheless".split())
_SHORTEST_CLAUSE = 4


def spliced_comma(words: Sequence[str]) -> int | None:
    """The place of a sentence's first comma, if a whole clause stands on each side of it."""
    if "," not in words or words[0].lower() not in _SUBJECT_STARTS or words[-1] != ".":
        return None
    lower = [word.lower() for word in words]
    comma = lower.index(",")
    first, second = lower[:comma], lower[comma + 1 :]
    if second[0] in _LINKING_ADVERBS:
        second = second[1 + (second[1] == ",") :]
    if min(len(first), len(second) - 1) < _SHORTEST_CLAUSE or second[0] not in _PRONOUNS:
        return None
    verb = second[1 + (second[1] in MID_ADVERBS)]
    is_clause = _is_finite(verb, second[0]) and _REPORTING.isdisjoint(second[:5] + first)
    # A further comma may make it a list of clauses, or an aside.
    is_plain = _LINKS.isdisjoint(first) and not {",", '"', "(", ":", ";", "—"}.intersection(first + second)
    is_plain = is_plain and not any(pair[0] == "and" and pair[1] in _PRONOUNS for pair in pairwise(second))
    return comma if is_clause and is_plain and _has_main_verb(first) else None


def _is_finite(word: str, subject: str) -> bool:
    tags = tags_of(word)
    if subject == "this":
        return word in _FINITE or "VBZ" in tags
    return word in _FINITE or bool(tags & {"VB", "VBZ", "VBD"})


def _has_main_verb(clause: list[str]) -> bool:
    def is_verb(place: int) -> bool:
        before, word = clause[place - 1 : place + 1]
        if word in _FINITE or (place == 1 and before in _PRONOUNS and _is_finite(word, before)):
            return before != "to"
        return "VBZ" in tags_of(word) and "NNS" not in tags_of(word) and before not in PREPOSITIONS

    return any(map(is_verb, range(1, len(clause))))

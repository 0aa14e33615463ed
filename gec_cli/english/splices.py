"""Two plain sentences joined by a comma alone."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from gec_cli.english.clauses import CLAUSE_LINKS, FINITE, REPORTING, has_finite_verb, may_be_finite
from gec_cli.english.grammar import CONJUNCTIONS, MID_ADVERBS, PREPOSITIONS, QUESTION_WORDS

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
_LINKING_ADVERBS = frozenset("however therefore consequently nevertheless".split())
_SHORTEST_CLAUSE = 4


def spliced_comma(words: Sequence[str]) -> int | None:
    """The place of a comma that stands for a full stop or a semicolon."""
    return _before_however(words) or _between_plain_clauses(words)


def _before_however(words: Sequence[str]) -> int | None:
    """ "However" is no conjunction, so it cannot join two main clauses, whatever else they hold."""
    if "however" not in words or words[-1] != "." or words[(comma := words.index("however") - 1)] != ",":
        return None
    lower = [word.lower() for word in words]
    first, second = lower[:comma], lower[comma + 2 + (lower[comma + 2] == ",") :]
    if comma < _SHORTEST_CLAUSE or first[-1] in FINITE or not REPORTING.isdisjoint(first[-3:]):
        return None
    # After a semicolon or a colon, only what follows it counts.
    parts = re.split(r"[;:]", " ".join(first))[-1].split(",")
    has_first = any(_is_main_clause(part.split()) for part in parts)
    return comma if has_first and second[0] in _SUBJECT_STARTS and _is_main_clause(second) else None


def _is_main_clause(words: list[str]) -> bool:
    head = list(takewhile(lambda word: word not in CLAUSE_LINKS and word != ",", words))
    return bool(head) and head[0] not in PREPOSITIONS and has_finite_verb(head)


def _between_plain_clauses(words: Sequence[str]) -> int | None:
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
    is_clause = may_be_finite(verb, second[0]) and REPORTING.isdisjoint(second[:5] + first)
    # A further comma may make it a list of clauses, or an aside.
    is_plain = _LINKS.isdisjoint(first) and not {",", '"', "(", ":", ";", "—"}.intersection(first + second)
    is_plain = is_plain and not any(pair[0] == "and" and pair[1] in _PRONOUNS for pair in pairwise(second))
    return comma if is_clause and is_plain and has_finite_verb(first) else None

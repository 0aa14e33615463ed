"""Where clauses start, from lower-case words and their Penn tags."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gec_cli.english.grammar import (
    CONJUNCTIONS,
    DETERMINERS,
    MODALS,
    QUESTION_WORDS,
    SUBJECT_PRONOUNS,
    expand,
)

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

_TENSED = ("VBZ", "VBP", "VBD", "MD")
_SUBJECT_STARTS = ("DT", "PRP", "EX")
_INSIDE_SUBJECT = ("NN", "JJ", "CD", "HYPH")


class Tagged(NamedTuple):
    word: str
    tag: str
    is_finite: bool


@lru_cache(maxsize=2_000)
def _tagged(word: str, tag: str) -> Tagged:
    # A contraction such as "it's" has its first word's tag.
    word, last = word.lower(), expand(word)[-1]
    return Tagged(word, tag, tag in _TENSED or (last != word and last in FINITE))


def with_tags(words: Sequence[str], tags: Sequence[str]) -> list[Tagged]:
    return list(map(_tagged, words, tags))


def main_verbs(words: list[Tagged]) -> Iterator[int]:
    """The places of the verbs with a tense that no linking word accounts for."""
    waiting = 0
    for place, one in enumerate(words):
        if one.word in CLAUSE_LINKS and one.tag not in ("DT", "RB", "CC"):
            # "When mending a pump" and "if needed" have no such verb.
            waiting += not any(after.tag in ("VBG", "VBN") for after in words[place + 1 : place + 2])
        elif one.is_finite and not (place and words[place - 1].tag == "CC"):
            if not waiting:
                yield place
            waiting = max(waiting - 1, 0)


def subject_of(words: list[Tagged], verb: int) -> int | None:
    """Where the subject before this verb starts, if a pronoun or a determiner shows it."""
    place = verb if words[verb].tag in _SUBJECT_STARTS else verb - 1
    while place > 0 and words[place].tag == "RB":
        place -= 1
    while place > 0 and words[place].tag.startswith(_INSIDE_SUBJECT):
        place -= 1
    return place if place >= 0 and words[place].tag.startswith(_SUBJECT_STARTS) else None


def is_concessive(words: Sequence[str], tags: Sequence[str]) -> bool:
    """Whether "However" opens a clause of its own, as in "However you do it(,) the result is the same"."""
    if words[0].lower() != "however":
        return False
    # Where another word links the two clauses, "However" does not.
    if "," in words[:-1]:
        *clause, _, opener = map(str.lower, words[: words.index(",") + 2])
        is_linked = not (SUBORDINATORS | CONJUNCTIONS).isdisjoint(clause)
        return not is_linked and len(clause) > 1 and opener in DETERMINERS | SUBJECT_PRONOUNS
    tagged = with_tags(words, tags)
    is_linked = any(one.tag in ("CC", ",", ":") or one.word in REPORTING for one in tagged)
    return not is_linked and len(list(main_verbs(tagged))) > 1

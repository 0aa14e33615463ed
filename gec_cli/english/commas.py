"""Commas that a sentence's grammar calls for, or rules out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from gec_cli.english.clauses import (
    CLAUSE_LINKS,
    FINITE,
    REPORTING,
    SUBORDINATORS,
    has_finite_verb,
    pronoun_starts_clause,
)
from gec_cli.english.grammar import (
    BE,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    QUESTION_WORDS,
    SUBJECT_PRONOUNS,
)
from gec_cli.english.inflections import tags_of

# Not "thus", "then" or "now", which often go without a comma.
_OPENING_LINK = re.compile(
    r"(however|moreover|furthermore|nevertheless|nonetheless|consequently|additionally|meanwhile|conversely"
    r"|therefore|unfortunately|for (example|instance)|in (addition|contrast|conclusion|summary|particular)"
    r"|in fact|in other words|as a (result|consequence)|on the (other hand|contrary)|by contrast) (?=\w)"
)
_ASIDE = re.compile(r"(however|for example|for instance) ")
_OPENERS = SUBORDINATORS | PREPOSITIONS | {"according", "based", "given", "using"}
_SELECTING = frozenset("any every all only first last best way".split())
_BREAKS = frozenset(', ; : " — – i.e. e.g.'.split())
_SHORTEST_SENTENCE = 5
_LONG_PHRASE = 6
_SHORT_PREDICATE = 10


class Fault(NamedTuple):
    """The comma at `place` is needless, or one is missing before the word there."""

    place: int
    kind: str
    reason: str


def comma_faults(words: Sequence[str]) -> Iterator[Fault]:
    places = _outside_brackets(words)
    lower = [words[place].lower() for place in places]
    # Headings, list items and questions have a grammar of their own.
    if len(lower) < _SHORTEST_SENTENCE or lower[-1] not in (".", ":") or not words[0][0].isupper():
        return
    for rule in (_opening_link, _opening_clause, _respectively, _half_aside, _needless):
        for fault in rule(lower):
            yield fault._replace(place=places[fault.place])


def _outside_brackets(words: Sequence[str]) -> Sequence[int]:
    if "(" not in words and "[" not in words:
        return range(len(words))
    places, depth = [], 0
    for place, word in enumerate(words):
        depth += word in ("(", "[")
        # In "such as (Lee, 2001)", the bracket stands for the example.
        if not depth or (word in ("(", "[") and words[place - 1] == "as"):
            places.append(place)
        elif word in (")", "]"):
            depth -= 1
    return places


def _opening_link(words: list[str]) -> Iterator[Fault]:
    if not (match := _OPENING_LINK.match(" ".join(words[:5]))):
        return
    place = match[0].count(" ")
    after = words[place]
    if words[0] == "however":
        # "However hard we try", "However it is done, ..."
        goes_on = after in ("much", "many") or bool(tags_of(after) & {"JJ", "RB"}) or after.endswith("ly")
        goes_on = goes_on or _ends_before_main_clause(words)
    else:
        # "In addition to this", "In particular cases"
        may_qualify = words[place - 1] in ("particular", "summary", "example")
        goes_on = after in ("to", "of", "with") or (may_qualify and after not in FUNCTION_WORDS)
    if not goes_on and "," not in words[place : place + 3]:
        reason = f"A comma sets off an opening '{match[1].capitalize()}' from the sentence that it introduces"
        yield Fault(place, "introductory-comma", reason)


def _ends_before_main_clause(words: list[str]) -> bool:
    if "," not in words:
        return False
    after = words.index(",") + 1
    return words[after] in DETERMINERS | SUBJECT_PRONOUNS and SUBORDINATORS.isdisjoint(words[:after])


def _opening_clause(words: list[str]) -> Iterator[Fault]:
    """Only a pronoun shows for certain where the main clause starts."""
    if words[0] not in _OPENERS or _OPENING_LINK.match(" ".join(words[:5])):
        return
    for place in range(2, len(words)):
        if pronoun_starts_clause(words, place):
            break
        if words[place] in _BREAKS or words[place] in CLAUSE_LINKS:
            return
    else:
        return
    opening, rest = words[:place], words[place:]
    if opening[-1] in ("and", "or", "-") or _may_be_inside(opening, rest):
        return
    if words[0] in SUBORDINATORS:
        if place > 3:
            yield Fault(place, "introductory-comma", "A comma shows where an opening clause ends")
    elif not has_finite_verb(opening) and sum(map(str.isalpha, opening)) >= _LONG_PHRASE:
        yield Fault(place, "introductory-comma", "A comma shows where a long opening phrase ends")


def _may_be_inside(opening: list[str], rest: list[str]) -> bool:
    """Whether the clause may belong to the opening, as in "From the moment we arrived, we worked"."""
    if "," in rest or not REPORTING.isdisjoint(opening) or not _SELECTING.isdisjoint(opening[-3:]):
        return True
    return has_finite_verb(list(takewhile(lambda word: word not in CLAUSE_LINKS | {"and"}, rest[2:])))


def _respectively(words: list[str]) -> Iterator[Fault]:
    if "respectively" not in words:
        return
    place = words.index("respectively")
    if "and" in words[:place] and words[place - 1] not in _BREAKS and words[place + 1] in (".", ",", ";"):
        yield Fault(place, "missing-comma", "A comma sets off 'respectively' from the list that it follows")


def _half_aside(words: list[str]) -> Iterator[Fault]:
    for start in range(2, len(words) - 3):
        if words[start] not in ("however", "for"):
            continue
        if not (match := _ASIDE.match(" ".join(words[start : start + 3]))):
            continue
        end = start + match[0].count(" ")
        before, after = words[start - 1], words[end]
        reason = f"Inside a clause, '{match[1]}' takes a comma on both sides"
        if before in FINITE and after == ",":
            yield Fault(start, "missing-comma", reason)
        elif before == "," and after in FINITE:
            yield Fault(end, "missing-comma", reason)


def _needless(words: list[str]) -> Iterator[Fault]:
    commas = [place for place, word in enumerate(words) if word == ","]
    if not commas:
        return
    # Any other comma may be one of a pair, or part of a list.
    first, last = commas[0], commas[-1]
    if reason := _ends_too_early(words[:first], words[first + 1 :]):
        yield Fault(first, "needless-comma", reason)
    if reason := _follows_link(words[:last], words[last + 1 :]):
        yield Fault(last, "needless-comma", reason)


def _ends_too_early(before: list[str], after: list[str]) -> str | None:
    """Why the sentence's first comma is wrong, if it is."""
    if len(before) < 2 or len(after) < 4 or before[0] in _OPENERS or not _BREAKS.isdisjoint(before):
        return None
    if after[0] == "that" and _opens_lone_clause(before, after):
        return "No comma comes before a 'that' clause that completes or defines what it follows"
    if (
        after[0] in FINITE
        and after[1] not in SUBJECT_PRONOUNS
        and _is_subject(before)
        and not _lists_verbs(after)
    ):
        return "No single comma comes between a subject and its verb"
    if after[0] == "and" and "," not in after and _shares_subject(before, after[1:]):
        return "No comma is needed between two verbs that share a subject"
    return None


def _opens_lone_clause(before: list[str], after: list[str]) -> bool:
    """Not "that is, ...", "that way", one of a list of clauses, or one after an adverb that is set off."""
    if len(before) < 3 or "that" in before + after[1:] or "," in after[:4]:
        return False
    if before[-1] == "however" or any(a == "," and b in FINITE for a, b in pairwise(after)):
        return False
    if not CLAUSE_LINKS.isdisjoint(before[1:]) or before[0] in QUESTION_WORDS:
        return False
    if after[1] in FINITE or "VBZ" in tags_of(after[1]):
        # It may be the subject of a new sentence: "It rained, that is why we stayed."
        is_passive = after[1] not in ("is", "was") or "VBN" in tags_of(after[2])
        return is_passive and after[1] != "means" and has_finite_verb(before) and _ends_in_noun(before)
    return after[1] not in ("much", "little", "being") and (
        after[1] in FUNCTION_WORDS or "NN" not in tags_of(after[1])
    )


def _ends_in_noun(words: list[str]) -> bool:
    tags = tags_of(words[-1])
    return words[-1] not in FUNCTION_WORDS and "JJ" not in tags and not tags.isdisjoint({"NN", "NNS"})


def _is_subject(words: list[str]) -> bool:
    """A noun phrase: no word but its last could be a verb."""
    if words[0] in CONJUNCTIONS or words[0] in SUBJECT_PRONOUNS or "VB" in tags_of(words[0]):
        return False
    pairs = pairwise(words[:-1])
    may_have_verb = any(
        previous not in DETERMINERS | PREPOSITIONS
        and word not in FUNCTION_WORDS
        and tags_of(word) & {"VBZ", "VBD"}
        for previous, word in pairs
    )
    return not may_have_verb and not has_finite_verb(words) and words[-1] not in ("however", "example")


def _lists_verbs(words: list[str]) -> bool:
    return any(a == "," and b in ("and", "or") for a, b in pairwise(words))


def _shares_subject(before: list[str], after: list[str]) -> bool:
    """Two plain verbs in one form. After a long or complex first half, a comma helps the reader."""
    if len(before) > _SHORT_PREDICATE or "and" in before + after or not CLAUSE_LINKS.isdisjoint(before):
        return False
    if not FINITE.isdisjoint(before) or after[0] in FUNCTION_WORDS:
        return False
    tags = tags_of(after[0])
    if before[0] in ("we", "i", "they"):
        return "VB" in tags_of(before[1]) and "VB" in tags and ("NN" not in tags or after[1] in DETERMINERS)
    return tags == {"VBZ"} and any("VBZ" in tags_of(word) for word in before[1:])


def _follows_link(before: list[str], after: list[str]) -> str | None:
    """Why the sentence's last comma is wrong, if it is."""
    if before[-2:] == ["such", "as"]:
        return "No comma comes between 'such as' and its examples"
    if len(after) < 4 or not before or after[0] in CONJUNCTIONS or not _BREAKS.isdisjoint(after):
        return None
    is_link = before in (["but"], ["whereas"], ["because"]) or before[-2:] == ["is", "because"]
    if before[-1] == "that" and len(before) > 2:
        # After most verbs, "that" may be a pronoun: "If you did that, ..."
        is_passive = before[-3] in BE and "VBN" in tags_of(before[-2])
        is_link = (is_passive or before[-2] in ("is", "was")) and before[0] not in _OPENERS
    return f"No comma comes between '{before[-1]}' and the clause that it opens" if is_link else None

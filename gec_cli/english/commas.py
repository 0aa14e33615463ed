"""Commas that a sentence's grammar calls for, or rules out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gec_cli.english.clauses import (
    CLAUSE_LINKS,
    FINITE,
    REPORTING,
    SUBORDINATORS,
    Tagged,
    is_concessive,
    main_verbs,
    subject_of,
    with_tags,
)
from gec_cli.english.grammar import (
    BE,
    CONJUNCTIONS,
    FUNCTION_WORDS,
    PREPOSITIONS,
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
_BREAKS = frozenset(', ; : " — – i.e. e.g.'.split())
_SHORTEST_SENTENCE = 5
_LONG_PHRASE = 6
_LONGEST_ADDRESS = 4
_SHORT_PREDICATE = 10


class Fault(NamedTuple):
    """The comma at `place` is needless, or one is missing before the word there."""

    place: int
    kind: str
    reason: str


def comma_faults(words: Sequence[str], tags: Sequence[str]) -> Iterator[Fault]:
    """With no `tags`, only what the words alone show."""
    places = _outside_brackets(words)
    lower = [words[place].lower() for place in places]
    # Headings, list items and questions have a grammar of their own.
    if len(lower) < _SHORTEST_SENTENCE or lower[-1] not in (".", ":") or not words[0][0].isupper():
        return
    tags = [tags[place] for place in places] if tags else ()
    faults = [*_respectively(lower), *_half_aside(lower), *_after_link(lower)]
    if not is_concessive(lower, tags):
        faults += _opening_link(lower)
    if tags and ("," in lower or lower[0] in _OPENERS):
        tagged = with_tags(lower, tags)
        faults += [*_opening_clause(lower, tagged), *_ends_too_early(lower, tagged)]
    yield from (fault._replace(place=places[fault.place]) for fault in faults)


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
        # "However hard we try"
        goes_on = after in ("much", "many") or bool(tags_of(after) & {"JJ", "RB"}) or after.endswith("ly")
    else:
        # "In addition to this", "In particular cases"
        may_qualify = words[place - 1] in ("particular", "summary", "example", "fact", "contrast")
        is_completed = after in ("to", "of", "with") or words[: place + 1] == ["unfortunately", "for"]
        goes_on = is_completed or (may_qualify and after not in FUNCTION_WORDS)
    if not goes_on and "," not in words[place : place + 3]:
        reason = f"A comma sets off an opening '{match[1].capitalize()}' from the sentence that it introduces"
        yield Fault(place, "introductory-comma", reason)


def _opening_clause(words: list[str], tagged: list[Tagged]) -> Iterator[Fault]:
    if words[0] not in _OPENERS or _OPENING_LINK.match(" ".join(words[:5])):
        return
    # A second main verb shows that the first may be the opening's: "From the moment we came, we worked".
    verbs = list(main_verbs(tagged))
    if not verbs and words[0] in ("after", "before"):
        # It is a preposition.
        verbs = [1 + verb for verb in main_verbs(tagged[1:])]
    if len(verbs) != 1 or not (place := subject_of(tagged, verbs[0])):
        return
    opening = words[:place]
    goes_on = tagged[place - 1].tag in ("IN", "TO", "CC", "VB") or opening[-1] in ("then", "-")
    if goes_on or not (_BREAKS | REPORTING).isdisjoint(opening):
        return
    if words[0] in SUBORDINATORS and place > 3:
        yield Fault(place, "introductory-comma", "A comma shows where an opening clause ends")
    elif sum(map(str.isalpha, opening)) >= _LONG_PHRASE:
        yield Fault(place, "introductory-comma", "A comma shows where a long opening phrase ends")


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


def _ends_too_early(words: list[str], tagged: list[Tagged]) -> Iterator[Fault]:
    """Of the first comma. Any other may be one of a pair, or part of a list."""
    comma = words.index(",") if "," in words else 0
    before, after = tagged[:comma], tagged[comma + 1 :]
    if len(before) < 2 or len(after) < 4 or words[0] in _OPENERS or not _BREAKS.isdisjoint(words[:comma]):
        return
    if after[0].word == "that" and _opens_lone_clause(before, after):
        reason = "No comma comes before a 'that' clause that completes or defines what it follows"
    elif list(main_verbs(tagged))[:1] == [comma + 1] and _is_subject(before, after):
        reason = "No single comma comes between a subject and its verb"
    elif after[0].word == "and" and words.count(",") == 1 and _shares_subject(before, after[1:]):
        reason = "No comma is needed between two verbs that share a subject"
    else:
        return
    yield Fault(comma, "needless-comma", reason)


def _opens_lone_clause(before: list[Tagged], after: list[Tagged]) -> bool:
    """Not "that is, ...", "that way", one of a list of clauses, or one after an adverb that is set off."""
    words = [one.word for one in after]
    if len(before) < 3 or "that" in words[1:] or "," in words[:4] or before[-1].word == "however":
        return False
    if any(one.word in CLAUSE_LINKS for one in before) or not any(one.is_finite for one in before):
        return False
    if after[1].is_finite:
        # It may be the subject of a new sentence: "It rained, that is why we stayed."
        is_passive = words[1] not in ("is", "was") or after[2].tag == "VBN"
        return is_passive and words[1] != "means" and before[-1].tag.startswith("NN")
    return after[0].tag == "IN"


def _is_subject(before: list[Tagged], after: list[Tagged]) -> bool:
    """A noun phrase, before a verb that is no participle, asks no question and is not one of a list."""
    is_phrase = before[0].tag.startswith(("DT", "NN", "JJ", "PRP$")) and before[-1].tag != "RB"
    # A short phrase before a base form may be an address: "My friends, come in".
    is_present = after[0].tag == "VBZ" or (after[0].tag == "VBP" and len(before) > _LONGEST_ADDRESS)
    is_verb = is_present or after[0].word in FINITE - {"have"}
    is_listed = any(first.word == "," and second.tag == "CC" for first, second in pairwise(after))
    return is_phrase and is_verb and after[1].word not in SUBJECT_PRONOUNS and not is_listed


def _shares_subject(before: list[Tagged], after: list[Tagged]) -> bool:
    """Two plain verbs in one form. After a long or complex first half, a comma helps the reader."""
    if len(before) > _SHORT_PREDICATE or any(one.word == "and" for one in before + after):
        return False
    if any(one.word in FINITE | CLAUSE_LINKS for one in [*before, after[0]]):
        return False
    return after[0].is_finite and [one.tag for one in before if one.is_finite] == [after[0].tag]


def _after_link(words: list[str]) -> Iterator[Fault]:
    """Of the last comma."""
    if "," in words:
        last = len(words) - 1 - words[::-1].index(",")
        if reason := _follows_link(words[:last], words[last + 1 :]):
            yield Fault(last, "needless-comma", reason)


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

"""Two sentences joined by a comma alone."""

from collections.abc import Sequence

from gec_cli.english.clauses import CLAUSE_LINKS, REPORTING, Tagged, main_verbs, subject_of, with_tags

_LINKING_ADVERBS = frozenset("however therefore consequently nevertheless".split())
# These make a clause part of another: "The more it rains, ...", "The moment he left, ..."
_LINKS = CLAUSE_LINKS | frozenset("and or despite more less moment time day not never only".split())
_SHORTEST_CLAUSE = 4


def spliced_comma(words: Sequence[str], tags: Sequence[str]) -> int | None:
    """The place of a comma that stands for a full stop or a semicolon."""
    if not tags or "," not in words or words[-1] != ".":
        return None
    tagged = with_tags(words, tags)
    has_however = "however" in words and words[words.index("however") - 1] == ","
    comma = words.index("however") - 1 if has_however else words.index(",")
    first, second = tagged[:comma], tagged[comma + 1 :]
    if second[0].word in _LINKING_ADVERBS:
        second = second[1 + (second[1].word == ",") :]
    if min(len(first), len(second) - 1) < _SHORTEST_CLAUSE or first[-1].is_finite or second[0].word == "that":
        return None
    verb = next(main_verbs(second), None)
    if verb is None or subject_of(second, verb) != 0 or next(main_verbs(first), None) is None:
        return None
    if not REPORTING.isdisjoint(one.word for one in (first[-3:] if has_however else first + second[:5])):
        return None
    # "However" is no conjunction, so it cannot join two main clauses, whatever else they hold.
    return comma if has_however or _are_plain(first, second) else None


def _are_plain(first: list[Tagged], second: list[Tagged]) -> bool:
    """A further comma or clause may make it a list of clauses, or an aside."""
    has_marks = any(one.word in set(',"(:;—') for one in first + second)
    is_linked = any(one.word in _LINKS for one in first) or len(list(main_verbs(second))) > 1
    return not has_marks and not is_linked and subject_of(first, next(main_verbs(first))) == 0

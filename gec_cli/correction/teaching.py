"""The reason in a message: the most particular one that the words around the change support."""

from functools import cache

from rapidfuzz.distance import OSA

from gec_cli.correction.change import Change
from gec_cli.correction.kinds import CASES, KINDS
from gec_cli.correction.patterns import fits
from gec_cli.english.grammar import ARTICLES, FUNCTION_WORDS, PREPOSITIONS
from gec_cli.english.inflections import classes_of
from gec_cli.english.speller import pair_count

_VAGUE_KINDS = frozenset(
    """wrong-word omitted-word missing-link wrong-mark auxiliary-choice needless-word needless-preposition
    needless-auxiliary wrong-verb-form preposition-after-word wrong-preposition missing-preposition""".split()
)
# Usage chooses among these; others, such as "before", are chosen for their meaning.
_INTERCHANGED = frozenset("about at by for from in into of on to with".split())
_OFTEN = 30


def reason_for(change: Change) -> str:
    """For a fix of several words that no case covers, that of its main part."""
    part = max(change.parts, key=_weight)
    if reason := _case(change, part.kind.name) or (part is not change and _case(part, part.kind.name)):
        return reason
    return (
        KINDS["wrong-preposition"].reason if part.kind.name == "preposition-after-word" else part.kind.reason
    )


def _weight(part: Change) -> tuple[int, ...]:
    is_content = not FUNCTION_WORDS.issuperset(map(str.lower, part.old + part.new))
    # These bring other changes with them: "two-week" loses its -s, and a new sentence has a new start.
    rank = part.is_grammar + 2 * (part.kind.name in ("compound-hyphen", "comma-splice"))
    return rank, part.kind.rule != "article", part.kind.name not in _VAGUE_KINDS, is_content


def _case(change: Change, kind: str) -> str | None:
    old, new = " ".join(change.old).lower(), " ".join(change.new).lower()
    words = {"before": change.before.lower(), "old": old, "new": new, "after": change.after.lower()}
    for case, reason in _cases(kind):
        pattern, _, evidence = case.partition(" if: ")
        if fits(change, pattern) and (not evidence or _EVIDENCE[evidence](**words)):
            return reason.format(**words, New=new.capitalize(), Before=change.before.capitalize())
    return None


@cache
def _cases(kind: str) -> list[tuple[str, str]]:
    return [case for kinds, cases in CASES.items() if kind in kinds.split() for case in cases.items()]


def _is_usual_after(before: str, old: str, new: str, after: str) -> bool:
    """Whether native text puts `new` after this word more often than all other prepositions together."""
    if (old and old not in _INTERCHANGED) or (count := pair_count(before, new)) < _OFTEN:
        return False
    rivals = sum(pair_count(before, other) for other in PREPOSITIONS - {new})
    # Many verbs are right with no preposition too, as "apply the rule" shows.
    bare = 0 if old else sum(pair_count(before, article) for article in ARTICLES)
    return count >= rivals + bare


def _is_usual_before(before: str, old: str, new: str, after: str) -> bool:
    """The same for the word after it, as in "by default"."""
    count, rivals = pair_count(new, after), (pair_count(other, after) for other in PREPOSITIONS - {new})
    return new in _INTERCHANGED and count >= _OFTEN and count >= 2 * sum(rivals)


def _takes_direct_object(before: str, old: str, new: str, after: str) -> bool:
    """After a verb such as "think", an article opens a clause, as "that" does."""
    rival = max(pair_count(before, old), pair_count(before, "that"))
    return old in _INTERCHANGED and sum(pair_count(before, word) for word in ARTICLES) >= max(
        _OFTEN, 4 * rival
    )


def _is_other_class(before: str, old: str, new: str, after: str) -> bool:
    """Two words of one family, where the new one can only be what the old one cannot."""
    was, now = classes_of(old), classes_of(new)
    return len(new) > 4 and old[:5] == new[:5] and len(now) == 1 and bool(was) and not was & now


def _is_slip(before: str, old: str, new: str, after: str) -> bool:
    return (old + new).isalpha() and OSA.distance(old, new) == 1


_EVIDENCE = {
    "usual after": _is_usual_after,
    "usual before": _is_usual_before,
    "direct object": _takes_direct_object,
    "other class": _is_other_class,
    "slip": _is_slip,
}

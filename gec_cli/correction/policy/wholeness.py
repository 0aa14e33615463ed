"""Whether a fix is whole, and whether two fixes are rival ways to mend one error."""

from itertools import pairwise

from gec_cli.correction.change import Change
from gec_cli.correction.classifying import SINGULAR_DETERMINERS
from gec_cli.english.grammar import (
    ARTICLES,
    BE,
    DO,
    HAVE,
    MODALS,
    PLURAL_QUANTIFIERS,
    SUBJECT_PRONOUNS,
    expand,
)
from gec_cli.english.inflections import DEGREE_TAGS, is_plural, tags_of

REACH = 4
"""In words, how far apart two parts of one fix, or two rivals, are looked for."""

_FINITE = (BE | MODALS | {"has", "does", "did"}) - {"be", "been", "being"}
# The forms that a verb can have after each.
_FORMS_AFTER = (
    dict.fromkeys(MODALS | DO, frozenset({"VB"}))
    | dict.fromkeys(HAVE, frozenset({"VBN"}))
    | dict.fromkeys(BE, frozenset({"VBN", "VBG"}))
)
_SINGULAR = {"singular-subject", "singular-needed", "singular-after-determiner", "missing-indefinite-article"}
_PLURAL = {"plural-subject", "plural-needed", "plural-after-quantity", "article-with-plural"}


def are_rivals(change: Change, other: Change) -> bool:
    """Whether making one leaves no place for the other: "the dog bark" is "dogs bark" or "dog barks"."""
    if (change.start, change.end) == (other.start, other.end):
        # A full stop and a semicolon mend a splice equally well.
        return change.new != other.new and {change.kind.name, other.kind.name} != {"comma-splice"}
    return must_agree(change, other) and number_made(change) != number_made(other)


def must_agree(change: Change, other: Change) -> bool:
    """Whether both set the number of what may be one subject, with its determiner and its verb."""
    first = min(change, other, key=lambda one: one.start)
    # What follows a verb is not its subject, except after "there".
    is_verb = first.kind.name in ("singular-subject", "plural-subject")
    return bool(number_made(change) and number_made(other)) and not is_verb


def number_made(change: Change) -> str | None:
    """The number that it gives a noun, its determiner or its verb."""
    if change.kind.name in ("determiner-agreement", "there-is-or-are"):
        return "plural" if change.new[0].lower() in ("these", "those", "are", "were") else "singular"
    return "singular" if change.kind.name in _SINGULAR else "plural" if change.kind.name in _PLURAL else None


def leaves_whole(change: Change) -> bool:
    """Whether every pair of neighbours that it makes could be English."""
    analysis, before, after = change.analysis, change.before, change.after
    pair = change.start if after == "and" else change.start - 2
    if change.kind.name == "pronoun-case" and [analysis.lower(pair + n) for n in (0, 1)] == ["me", "and"]:
        # "I and my friends" is no better than "Me and my friends".
        return False
    if change.kind.rule in ("verb-form", "tense", "agreement") and change.old and change.new:
        forms = _FORMS_AFTER.get(analysis.governor(change.start))
        if forms and forms.isdisjoint(tags_of(change.new[0].lower())):
            return False
    if change.kind.name == "direct-question":
        return True
    old = set(pairwise(_expanded(before, *change.old, after)))
    return not any(
        _clash(*pair) for pair in pairwise(_expanded(before, *change.new, after)) if pair not in old
    )


def _expanded(*words: str) -> list[str]:
    # "'s" and "'d" each stand for two verbs, so nothing is known of what may follow them.
    parts = [(word.lower(),) if word.endswith(("'s", "'d")) else expand(word) for word in words]
    return [part for word in parts for part in word if part not in ("not", "")]


def _clash(first: str, second: str) -> bool:
    if not first[0].isalnum() or not second[0].isalnum():
        return (first in ",;:" or first in ARTICLES) and second in ",;:.!?"
    tags = tags_of(second)
    if first in ARTICLES and second in ARTICLES:
        return True
    if first in SINGULAR_DETERMINERS and first not in ("this", "one"):
        return is_plural(second) and "JJ" not in tags
    if first in PLURAL_QUANTIFIERS and first not in ("both", "these", "those"):
        return bool(tags) and tags <= {"NN", "NNS", "VB"} and not is_plural(second) and second != "people"
    if first in ("more", "most"):
        return bool(tags) and tags <= DEGREE_TAGS
    if first in _FORMS_AFTER or first == "to" or (first.endswith("'s") and len(expand(first)) > 1):
        # Only a modal can have no noun after it.
        is_verb = bool(tags) and all(
            tag.startswith("VB") or (first in MODALS and tag == "NNS") for tag in tags
        )
        is_doubled = first in BE and second == "been"
        return second in _FINITE or is_doubled or (is_verb and tags.isdisjoint(_FORMS_AFTER.get(first, tags)))
    needs_helper = "VBG" in tags or ("VBN" in tags and tags.isdisjoint({"VB", "VBD"}))
    return first == second or (first in SUBJECT_PRONOUNS - {"you", "it"} and needs_helper)

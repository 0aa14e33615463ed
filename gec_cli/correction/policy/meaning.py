"""Whether a fix keeps the meaning, which it must do to be made unasked."""

from collections.abc import Sequence

from gec_cli.correction.analysis import NOUN_PHRASE, VERB, Analysis
from gec_cli.correction.change import Change
from gec_cli.correction.policy.names import is_name, rests_on_name
from gec_cli.correction.policy.reasons import HeldBack
from gec_cli.correction.policy.respelling import is_close_spelling
from gec_cli.english.grammar import (
    ARTICLES,
    BE,
    DETERMINERS,
    DO,
    FUNCTION_WORDS,
    HAVE,
    NEGATIONS,
    NUMBERS,
    PLURAL_QUANTIFIERS,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    UNITS,
    expand,
)
from gec_cli.english.inflections import are_related, is_plural, tags_of
from gec_cli.english.misspellings import listed_misspellings
from gec_cli.english.spelling import differ_by_dialect
from gec_cli.english.words import confusables, frequency, is_word

_OPPOSING_PREPOSITIONS = frozenset(
    "above below before after against behind beyond despite up down inside outside over under off out".split()
)
_LIGHT_PREPOSITIONS = PREPOSITIONS - _OPPOSING_PREPOSITIONS
_LIGHT_WORDS = ARTICLES | _LIGHT_PREPOSITIONS | BE | HAVE | DO | set("it there that which who and".split())
"""Words that carry grammar more than meaning: they may come and go."""
_INTERCHANGEABLE = [_LIGHT_PREPOSITIONS | {"than"}, BE | HAVE | DO, ARTICLES] + [
    frozenset(group.split())
    for group in "other others another, will would, can could, may might, it there, that than".split(",")
]
# These only give the same words another form or place.
_SAME_WORDS = frozenset(
    """pronoun-case pronoun-reference relative-pronoun quantifier determiner-agreement have-not-of one-word
    two-words missing-apostrophe perfect-tense gerund infinitive speaker-last
    do-in-indirect-question""".split()
)
_INTENSIFIERS = frozenset("very so many much really far long too again bye no".split())
_BARE_NEGATIONS = {
    f"{verb}nt" for verb in DO | set("is are was were has have had ca wo could should would must ai".split())
}


def risk_to_meaning(change: Change) -> HeldBack | None:
    old, new = _spelt(change.old), _spelt(change.new)
    if _negations(old) != _negations(new):
        return HeldBack.NEGATION
    if _numbers(old) != _numbers(new):
        return HeldBack.NUMBER
    return next(filter(None, map(_risk, change.parts)), None)


def _risk(change: Change) -> HeldBack | None:
    analysis, kind, span = change.analysis, change.kind, range(change.start, change.end)
    old, new = " ".join(change.old).lower(), " ".join(change.new).lower()
    if change.text is not None and change.is_mechanical:
        return None
    if _changes_quantity(change) or any(_is_unit(analysis, index) for index in span):
        return HeldBack.NUMBER
    if kind.rule == "word-order" and _negations(_spelt(change.old)):
        return HeldBack.NEGATION
    if _rests_on_placeholder(change):
        return HeldBack.PLACEHOLDER
    keeps_names = kind.rule == "capitalization" or kind.name in ("speaker-last", "do-in-indirect-question")
    if rests_on_name(change) or (not keeps_names and any(is_name(analysis, index, new) for index in span)):
        return HeldBack.NAME
    if _is_classifiers_word_choice(change, old, new):
        return HeldBack.OTHER_WORD
    if kind.name in _SAME_WORDS or kind.rule in ("word-order", "capitalization"):
        return None
    if not new:
        return None if _is_dispensable(change, old) else HeldBack.CONTENT
    if not old:
        return HeldBack.CONTENT if new[0].isalnum() and new not in _LIGHT_WORDS else None
    return None if _is_same_word(change, old, new) else HeldBack.OTHER_WORD


def _is_classifiers_word_choice(change: Change, old: str, new: str) -> bool:
    """They see only a few words around it, which cannot settle what the writer meant."""
    is_alone = change.scores.keys() - {"detector"} == {"classifier"}
    return is_alone and bool(old and new) and not {old, new} <= FUNCTION_WORDS


def _spelt(words: Sequence[str]) -> list[str]:
    """A short misspelling may stand for several words: "nto" for "not" or "into"."""
    meant = (listed_misspellings().get(w, w) if len(w) > 3 else w for w in map(str.lower, words))
    return [part for word in meant for part in word.split()]


def _negations(words: Sequence[str]) -> list[str]:
    negative = [w for w in words if expand(w)[-1] in NEGATIONS or w.replace("'", "") in _BARE_NEGATIONS]
    return sorted(word if word in NEGATIONS else "not" for word in negative)


def _numbers(words: Sequence[str]) -> list[str]:
    return sorted(w for w in words if _is_number(w) or (w != "seconds" and w.removesuffix("s") in NUMBERS))


def _is_number(word: str) -> bool:
    return word[:1].isdigit() or word.lower() in NUMBERS


def _changes_quantity(change: Change) -> bool:
    """ "A few" is not "few", "about ten" is not "ten", and "5, 200" is not "5 200"."""
    words = [word.lower() for word in change.old + change.new]
    if not _is_number(change.after):
        return words == ["a"] and change.after in ("few", "little")
    between = _is_number(change.before) and not (change.old and change.new) and words != ["-"]
    return between or not {"about", "around", "near"}.isdisjoint(words)


def _is_unit(analysis: Analysis, index: int) -> bool:
    word = analysis.lower(index)
    is_short = word.isalpha() and len(word) < 5 and not is_word(word) and word not in listed_misspellings()
    return _is_number(analysis.word(index - 1)) and (word in UNITS or is_short)


def _rests_on_placeholder(change: Change) -> bool:
    """A formula may be one thing or a list of them, and a citation one paper or several."""
    analysis, kind = change.analysis, change.kind
    if kind.name in ("there-is-or-are", "determiner-agreement"):
        return analysis.is_placeholder(change.end)
    if kind.rule == "noun-number":
        return analysis.is_placeholder(change.start - 1) or analysis.is_placeholder(change.end)
    if kind.rule != "agreement":
        return False
    # Any placeholder in the clause may be the subject, but for one that only describes it.
    for index in range(change.start - 1, max(change.start - 12, -1), -1):
        opens = analysis.word(index) == "," and analysis.word(index + 1) in DETERMINERS
        if opens or analysis.lower(index) in SUBJECT_PRONOUNS or analysis.must_be(index, *VERB):
            break
        describes = analysis.lower(index - 1) in PREPOSITIONS or (
            index + 1 < change.start and analysis.may_be(index + 1, "NN")
        )
        if analysis.is_placeholder(index) and not describes:
            return True
    return False


def _is_same_word(change: Change, old: str, new: str) -> bool:
    """Whether `new` is a form, a close spelling or a listed confusable of `old`, or both are only grammar."""
    if _may_be_possessive(change, old):
        return False
    if change.kind.name == "comparison":
        return _grades(change) if " " in old else not is_word(old)
    if change.kind.name == "possessive-apostrophe" and is_plural(old):
        # "the boys bikes" may be one boy's or several boys'.
        return change.before.lower() not in PLURAL_QUANTIFIERS and not is_plural(change.after.lower())
    if not old[0].isalpha() or old.replace("'", "") == new.replace("'", ""):
        return True
    stem, new_stem = listed_misspellings().get(old, old).lower().removesuffix("'s"), new.removesuffix("'s")
    is_listed = new in confusables().get(old, ()) or differ_by_dialect(old, new)
    if stem == new_stem or are_related(stem, new_stem) or is_listed:
        return True
    if not is_word(old):
        return is_close_spelling(change.analysis, change.start, old, new)
    differing = set(expand(old)) ^ set(expand(new))
    if differing in ({"to", "from"}, {"since", "until"}):
        return False
    if sum(not differing.isdisjoint(verb) for verb in (BE, HAVE, DO)) > 1:
        # As auxiliaries they are grammar; as main verbs, "it is" and "it has" say different things.
        return _leads_to_verb(change) or "there" in (change.before.lower(), expand(old)[0])
    return any(differing <= group for group in _INTERCHANGEABLE)


def _may_be_possessive(change: Change, old: str) -> bool:
    """As in a fragment, "its lines", or with the noun left out, "as long as the reference's"."""
    after = change.after.lower()
    if change.kind.name == "needless-apostrophe":
        return not after[:1].isalnum() and change.before.lower() not in PLURAL_QUANTIFIERS
    tags = tags_of(after)
    is_noun = (
        bool(tags & {"NN", "NNS"}) and not tags & {"JJ", "RB", "VBG", "VBN"} and after not in FUNCTION_WORDS
    )
    is_named = after == '"' or change.analysis.is_placeholder(change.end)
    return change.kind.name == "contraction-or-possessive" and "'" not in old and (is_noun or is_named)


def _grades(change: Change) -> bool:
    """Whether its "more" or "most" grades the adjective: not "more strong tea", or "more long than wide"."""
    before, after = change.before.lower(), change.after.lower()
    if not tags_of(change.new[0].lower()) & {"JJR", "JJS"}:
        return False
    if after == "than":
        return not change.analysis.may_be(change.end + 1, "JJ")
    has_article = before in ("a", "an") or (before, change.old[0]) == ("the", "most")
    return has_article or not after.isalpha() or after in FUNCTION_WORDS


def _leads_to_verb(change: Change) -> bool:
    """Whether this auxiliary has its verb just after it, or after a pronoun or an adverb."""
    return change.analysis.may_be(change.analysis.skip(change.end, 1, "RB", "PRP"), "VB")


def _is_dispensable(change: Change, word: str) -> bool:
    analysis, after = change.analysis, change.after.lower()
    match change.kind.name:
        case "doubled-word":
            return word not in _INTENSIFIERS
        case "double-comparative":
            # "more younger staff" is about how many.
            return not is_plural(analysis.lower(change.end + 1))
        case "double-conjunction":
            return _follows_opening_clause(change)
        case "needless-comma":
            # It may end an address, before a command: "My friends, do not forget".
            return not (analysis.may_be(change.end, "VB") and "VB" in tags_of(after))
    if word in DO and analysis.may_be(change.end, *NOUN_PHRASE):
        # The verb would have to take over its tense.
        return False
    if word in BE | HAVE | DO:
        return _leads_to_verb(change) or change.before.lower() in BE
    if word == "to" and (is_plural(after) or after in ("many", "much") or not after.isalpha()):
        # It may be a slip for "two" or "too".
        return False
    is_prefix = word != "a" and len(after) > 2 and frequency(word + after) > 5
    return not word[0].isalnum() or (word in _LIGHT_WORDS and not is_prefix)


def _follows_opening_clause(change: Change) -> bool:
    """Not in "Although it was cold we went out, but", or "Although it is old, but sound, it is slow"."""
    words, after = change.analysis.words, change.after.lower()
    clause = [word.lower() for word in words[: change.start] if word.isalpha() and word.lower() != "even"]
    has_main_clause = clause[1:2] == ["of"] or not SUBJECT_PRONOUNS.isdisjoint(clause[2:])
    counts = _is_number(after) or after in ("few", "many", "much", "little")
    return words.count(",") == 1 and not has_main_clause and not counts

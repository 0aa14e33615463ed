"""The reason in a message. A fix may be only a guess, so each is a truth about English in general."""

from rapidfuzz.distance import Levenshtein

from gec_cli.correction.change import Change
from gec_cli.correction.kinds.uses import USES
from gec_cli.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    FUNCTION_WORDS,
    HAVE,
    MID_ADVERBS,
    MODALS,
    PLURAL_QUANTIFIERS,
    PREPOSITIONS,
    expand,
)
from gec_cli.english.inflections import are_related, tags_of
from gec_cli.english.speller import pair_count

MARKS = {
    ",": "comma",
    ".": "full stop",
    ";": "semicolon",
    ":": "colon",
    "?": "question mark",
    "!": "exclamation mark",
    "-": "hyphen",
    "'": "apostrophe",
}

_PREPOSITION_KINDS = {"preposition-after-word", "wrong-preposition", "missing-preposition"}
# What the new word is for says more than these kinds' own reasons do.
_BROAD_KINDS = _PREPOSITION_KINDS | set(
    "wrong-word omitted-word missing-link wrong-mark auxiliary-choice".split()
)
_VAGUE_KINDS = _BROAD_KINDS | {
    "needless-word",
    "needless-preposition",
    "needless-auxiliary",
    "wrong-verb-form",
}
_VERB_FORMS = {
    "VBG": "The -ing form follows 'be' or a preposition, or adds an action to a clause that has its verb",
    "VBZ": "The -s form is the present tense after a singular subject",
    "VB": "The base form follows 'to' or a modal verb, and is the present after 'I', 'you' or a plural",
    "VBN": "A past participle follows 'have' or 'be', or describes what undergoes an action",
    "VBD": "The past tense stands alone, with no 'have' or 'be' before it",
}
_WORD_CLASSES = {
    "NN": "a noun, which names something",
    "VB": "a verb, which says what happens",
    "JJ": "an adjective, which describes a noun",
    "RB": "an adverb, which describes a verb or an adjective",
}
# Usage chooses among these; others, such as "before", are chosen for their meaning.
_INTERCHANGED = frozenset("about at by for from in into of on to with".split())
_FINITE = MODALS | {"am", "is", "are", "was", "were", "has", "does", "did"}
_OFTEN = 30


def reason_for(change: Change) -> str:
    """For a fix of several words, that of its main part."""
    if len(change.parts) > 1 and (helper := _added_helper(change)):
        return _use(helper) or change.kind.reason
    part = max(change.parts, key=_weight)
    return _particular_reason(part) or part.kind.reason


def _added_helper(change: Change) -> str | None:
    """A new auxiliary settles the form of the verb after it, as in "have enjoyed" for "enjoy"."""
    old, new = ([part for word in words for part in expand(word)] for words in (change.old, change.new))
    return next(
        (
            word
            for word in new
            if word in AUXILIARIES and not any(are_related(word, o) or word == o for o in old)
        ),
        None,
    )


def _weight(part: Change) -> tuple[int, ...]:
    is_content = not FUNCTION_WORDS.issuperset(map(str.lower, part.old + part.new))
    # Joining words into one modifier is what takes a noun's -s away, as in "two-week".
    rank = part.is_grammar + 2 * (part.kind.name == "compound-hyphen")
    return rank, part.kind.rule != "article", part.kind.name not in _VAGUE_KINDS, is_content


def _particular_reason(change: Change) -> str | None:
    kind, old, new = change.kind.name, " ".join(change.old).lower(), " ".join(change.new).lower()
    if kind in _PREPOSITION_KINDS and _is_usual_after(change.before.lower(), old, new):
        return f"The usual phrase is '{change.before.lower()} {new}'"
    if kind in _PREPOSITION_KINDS and new in _INTERCHANGED and _is_usual_before(change.after.lower(), new):
        return f"The usual phrase is '{new} {change.after.lower()}'"
    if kind == "wrong-word" and Levenshtein.distance(old, new) == 1 and old.isalpha() and new.isalpha():
        return "They differ by one letter, and a slip that makes a real word is easy to miss"
    if kind in _BROAD_KINDS and new:
        return _use(expand(new)[0]) or _word_class(old, new)
    match kind:
        case "singular-subject" | "plural-subject" if _may_be_noun(change, old, new):
            return "A final -s makes a noun plural, but a verb singular"
        case "singular-needed" if new in PLURAL_QUANTIFIERS:
            return f"After a number, '{new}' takes no -s and no 'of'"
        case "passive-participle" if old.endswith("ing"):
            return "The past participle says what is felt or undergone, and the -ing form what causes it"
        case "gerund-after-preposition" if change.before.lower() == "to":
            return "Where 'to' is a preposition, as in 'look forward to', the verb takes -ing"
        case "wrong-verb-form" if expand(old)[0] == new:
            return f'"{change.old[0]}" is short for two words, and the second is a verb'
        case "wrong-verb-form":
            return next((use for tag, use in _VERB_FORMS.items() if tag in tags_of(new)), None)
        case "past-tense" if expand(new)[0] == "had" and _leads_to_participle(change):
            return "'Had' and a past participle tell of what came before another past time"
        case "needless-auxiliary" if change.after.lower() in _FINITE or change.before.lower() in MODALS:
            return "A clause has only one verb that shows tense, and each helper settles the next verb's form"
        case "needless-auxiliary" if old in HAVE and _leads_to_participle(change):
            return "The perfect links two times; for one finished time, the simple past needs no 'have'"
        case "word-form":
            return _word_class(old, new)
        case "adverb-position" if adverbs := sorted(MID_ADVERBS.intersection(new.split())):
            return f"'{adverbs[0].capitalize()}' usually goes after a helper verb, and before the main verb"
    return None


def _is_usual_after(word: str, old: str, new: str) -> bool:
    """Whether native text puts `new` after this word more often than all other prepositions together."""
    if word in FUNCTION_WORDS or not word.isalpha() or (old and old not in _INTERCHANGED):
        return False
    count = pair_count(word, new)
    rivals = sum(pair_count(word, other) for other in PREPOSITIONS - {new})
    # Many verbs are right with no preposition too, as "apply the rule" shows.
    bare = 0 if old else sum(pair_count(word, article) for article in ARTICLES)
    return count >= _OFTEN and count > rivals + bare


def _is_usual_before(word: str, new: str) -> bool:
    """The same for the word after it, as in "by default"."""
    rivals = sum(pair_count(other, word) for other in PREPOSITIONS - {new})
    return word not in FUNCTION_WORDS and word.isalpha() and pair_count(new, word) >= max(_OFTEN, 2 * rivals)


def _leads_to_participle(change: Change) -> bool:
    analysis = change.analysis
    return "VBN" in tags_of(analysis.lower(analysis.skip(change.end, 1, "RB")))


def _use(word: str) -> str | None:
    name = f"A {MARKS[word]}" if word in MARKS else f"'{word.capitalize()}'"
    return f"{name} {USES[word]}" if word in USES else None


def _word_class(old: str, new: str) -> str | None:
    """For two words of one family, where the new one can only be what the old one cannot."""
    was, now = ({tag[:2] for tag in tags_of(word)} for word in (old, new))
    if len(new) > 4 and old[:5] == new[:5] and len(now) == 1 and was and not was & now:
        return f"'{new.capitalize()}' is {_WORD_CLASSES[now.pop()]}"
    return None


def _may_be_noun(change: Change, old: str, new: str) -> bool:
    """The heads' view alone does not show that "previous researches" holds a verb."""
    analysis, before = change.analysis, change.start - 1
    is_described = analysis.must_be(before, "JJ") or analysis.lower(before) in ARTICLES
    return is_described and any(tags_of(word) & {"NN", "NNS"} for word in (old, new))

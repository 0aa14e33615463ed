"""A change's kind, from its words and their neighbours. With too little evidence, a vaguer kind is named."""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING

from gec_cli.correction.analysis import GERUND_GOVERNORS, VERB
from gec_cli.correction.kinds import KINDS
from gec_cli.correction.patterns import fits
from gec_cli.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    BE,
    CONJUNCTIONS,
    DO,
    HAVE,
    MODALS,
    PLURAL_QUANTIFIERS,
    PREPOSITIONS,
    QUESTION_WORDS,
    SUBJECT_PRONOUNS,
    expand,
)
from gec_cli.english.inflections import (
    DEGREE_TAGS,
    are_related,
    classes_of,
    inflect,
    is_plural,
    paradigms,
    tags_of,
)
from gec_cli.english.words import confusables, is_word

if TYPE_CHECKING:
    from gec_cli.correction.change import Change

SINGULAR_DETERMINERS = frozenset("a an one each every this another".split())
_POSSESSIVES = frozenset("my your his her its our their".split())
_OBJECT_PRONOUNS = frozenset("me him us them".split())
_AGREEING = [{"am", "is", "are"}, {"was", "were"}, {"has", "have"}, {"does", "do"}]
_TIMES = {
    "at": ("o'clock", "noon", "night"),
    "on": tuple(f"{day}day{s}" for day in "mon tues wednes thurs fri satur sun".split() for s in ("", "s")),
    "in": tuple("uary march april may june july august ember ober".split()),
}
"""How the names of times end, by the preposition that they take."""
_SECOND_DETERMINERS = frozenset("all any both each this these those another".split())
_SWAPS = {
    pair: kind.name
    for kind in reversed(KINDS.values())
    for words in kind.swaps.split(",")
    for pair in permutations(words.split(), 2)
}
_CAUSES = "make|makes|made|making|let|lets|letting"
_SPLICE = "VB|AUXILIARIES _* [_>_] _* VB|AUXILIARIES"
_VERB_PATTERNS = {
    f"{_CAUSES} DT|PRP|NN* NN|PRP RB* [_>~VB]": "base-after-verb",
    "!DT|JJ help|helps|helped|helping DT|PRP|NN* [!AUXILIARIES>~VB]": "base-after-verb",
    "MODALS|to RB* VB _* and|or RB* [!AUXILIARIES>~VB]": "parallel-verb",
    "VBG _* and|or RB* [_>~VBG]": "parallel-verb",
    "VB|IN+-while [_>~VBG]": "gerund",
    "$ [_>~VBG]": "gerund",
    "$ he|she|it [~VBZ>~VB]": "wrong-verb-form",
    # A participle may describe the noun beside it: "the required files", "a link sent to them".
    "ARTICLES|JJ|PRP$ [!AUXILIARIES>~VBN] NN|JJ": "wrong-verb-form",
    "DT JJ|NN* NN [~VB>~VBN] PREPOSITIONS": "wrong-verb-form",
}


def classify(change: Change) -> str | None:
    """None for several words that are best taken one by one."""
    old, new = [word.lower() for word in change.old], [word.lower() for word in change.new]
    if old == new:
        return _case(change)
    if len(old) > 1 and set(old) == set(new) and list(dict.fromkeys(old)) != list(dict.fromkeys(new)):
        return _order(change)
    if "".join(old) == "".join(new):
        return "one-word" if len(new) < len(old) else "two-words"
    size = len(old)
    if not new and size > 1 and old == [change.analysis.lower(change.start - size + n) for n in range(size)]:
        return "doubled-word"
    match old, new:
        case ([], [mark]) | ([mark], []) | ([mark], [_]) if not mark[0].isalnum():
            return _mark(change, "".join(old), "".join(new))
        case [], [word]:
            return _missing(change, word)
        case [word], []:
            return _extra(change, word)
        case [word], [other]:
            return _swap(change, word, other)
        case ([word], ["more" | "most", other]) | (["more" | "most", word], [other]):
            return "comparison" if are_related(word, other) else None
        case [word], [helper, "been"] if word in BE and helper in HAVE:
            return "perfect-tense"
        case ["a" | "an", word], [other] if inflect(word, "NNS") == other:
            return "plural-needed"
        case ["to", word], [other] if inflect(word, "VBG") == other:
            return "gerund"
        case [word], ["to", other] if are_related(word, other):
            return "infinitive"
    return None


def _case(change: Change) -> str:
    if change.new[0].islower():
        return "needless-capital"
    if expand(change.new[0])[0] == "i":
        return "capital-i"
    return "sentence-capital" if change.analysis.starts_sentence(change.start) else "name-capital"


def _order(change: Change) -> str:
    analysis, opener = change.analysis, change.new[0].lower()
    asks = any(analysis.lower(change.start - back) in QUESTION_WORDS for back in (1, 2, 3))
    if expand(opener)[0] in AUXILIARIES and analysis.words[-1] == "?" and (asks or not change.start):
        return "direct-question"
    if asks and change.old[0].lower() in AUXILIARIES and not analysis.may_be(change.start + 1, "RB"):
        return "indirect-question"
    moved = change.start if change.old[0].lower() == change.new[-1].lower() else change.end - 1
    is_adverb = analysis.must_be(moved, "RB") or (len(change.old) == 2 and analysis.must_be(moved + 1, "RB"))
    return "adverb-position" if is_adverb else "misplaced-word"


def _mark(change: Change, old: str, new: str) -> str:
    analysis = change.analysis
    if (old, new) == ("", ","):
        if change.after.lower() in ("but", "so", "and", "yet") and analysis.may_be(change.end + 1, "PRP"):
            return "comma-before-conjunction"
        opener = analysis.first_word
        opens = analysis.may_be(opener, "IN", "RB", "WRB", "TO") and "," not in analysis.words[: change.start]
        is_done = analysis.may_be(change.end, "PRP", "DT", "EX") or change.start == opener + 1
        return "introductory-comma" if opens and is_done else "missing-comma"
    if old == "," and new in ("", ".", ";"):
        if new and change.after:
            return "comma-splice" if fits(change, _SPLICE) else "wrong-mark"
        return "end-mark" if new else "needless-comma"
    if old and "?" in (old, new) and not change.after:
        return "question-mark"
    added = {"-": "compound-hyphen", "'": "possessive-apostrophe", ".": "end-mark", "?": "end-mark"}
    return added.get(new, "wrong-mark") if not old else "wrong-mark"


def _missing(change: Change, word: str) -> str:
    analysis, after = change.analysis, change.after.lower()
    if word == "the":
        is_superlative = after in ("same", "first", "best") or analysis.must_be(change.end, "JJS", "RBS")
        kind = "article-before-superlative" if is_superlative else "missing-definite-article"
        return "article-with-name" if _is_before_name(change) else kind
    if word in ARTICLES:
        return "missing-indefinite-article"
    if word == "to" and analysis.may_be(change.end, "VB") and "VB" in tags_of(after) and after != "home":
        return "infinitive"
    if word in PREPOSITIONS:
        return "missing-preposition"
    leads = analysis.may_be(analysis.skip(change.end, 1, "RB"), *VERB) and change.before not in PREPOSITIONS
    if word in SUBJECT_PRONOUNS | {"there"} and leads:
        return "missing-subject"
    if word in _OBJECT_PRONOUNS | {"it", "you"} and analysis.may_be(change.start - 1, "VB"):
        return "missing-object"
    if word in BE - {"be", "been", "being"}:
        return "missing-verb"
    return "missing-link" if word in CONJUNCTIONS | {"that", "who", "which"} else "omitted-word"


def _extra(change: Change, word: str) -> str:
    analysis, before, after = change.analysis, change.before.lower(), change.after.lower()
    if word in (before, after):
        return "doubled-word"
    if word in ARTICLES:
        is_doubled = change.after in _SECOND_DETERMINERS or (word, change.after) == ("a", "one")
        if is_doubled or {before, after} & (ARTICLES | _POSSESSIVES - {"her"}):
            return "two-determiners"
        if word == "the":
            return "article-with-name" if _is_before_name(change) else "needless-definite-article"
        noun = analysis.skip(change.end, 1, "JJ", "RB")
        if not analysis.must_be(noun, "NN") or analysis.may_be(noun + 1, "NN"):
            return "needless-indefinite-article"
        if is_plural(analysis.lower(noun)):
            return "article-with-plural"
        is_counted = inflect(analysis.lower(noun), "NNS")
        return "needless-indefinite-article" if is_counted else "article-with-uncountable"
    if word == "to" and analysis.may_be(change.end, "VB") and after != "home":
        return "bare-infinitive"
    if word in PREPOSITIONS:
        return "needless-preposition"
    if word in ("more", "most") and tags_of(after) & DEGREE_TAGS:
        return "double-comparative"
    openers = {"but": ("although", "though"), "so": ("because",)}.get(word, ())
    if before == "," and any(analysis.lower(analysis.first_word + n) in openers for n in (0, 1)):
        return "double-conjunction"
    return "needless-auxiliary" if fits(change, "[BE|HAVE|DO>] VB") else "needless-word"


def _is_before_name(change: Change) -> bool:
    """Not in "the English teacher", where the article is the teacher's."""
    analysis = change.analysis
    head = change.end
    while analysis.may_be(head, "NNP") or (
        analysis.word(head).istitle() and not analysis.starts_sentence(head)
    ):
        head += 1
    return head > change.end and change.after[0].isalpha() and not analysis.must_be(head, "NN")


def _swap(change: Change, old: str, new: str) -> str:
    if "'" in old + new and (kind := _apostrophe(old, new)):
        return kind
    if not is_word(old):
        return _unlisted(change, old, new)
    if kind := _SWAPS.get((old, new)):
        return kind
    if {old, new} <= ARTICLES:
        return "indefinite-for-definite" if new == "the" else "definite-for-indefinite"
    if {old, new} <= PREPOSITIONS:
        if old in _TIMES and change.after.lower().endswith(_TIMES.get(new, ())):
            return "preposition-of-time"
        follows_word = change.analysis.must_be(change.start - 1, "VB", "JJ") and change.before not in BE
        return "preposition-after-word" if follows_word else "wrong-preposition"
    if (old, new) == ("of", "have"):
        return "have-not-of"
    differing = set(expand(old)) ^ set(expand(new))
    if differing <= AUXILIARIES and differing:
        was, now = ("".join(differing.intersection(expand(word))) for word in (old, new))
        if any(differing <= forms for forms in (BE, HAVE, DO)):
            return _verb(change, was, now)
        return "modal-tense" if differing <= MODALS else "auxiliary-choice"
    if are_related(old, new):
        return _inflection(change, old, new)
    if new in confusables().get(old, ()):
        return "confused-word"
    is_family = min(len(old), len(new)) > 4 and (old in new[:-1] or new in old[:-1])
    was_class, classes = classes_of(old), classes_of(new)
    return "word-form" if is_family and was_class and was_class.isdisjoint(classes) else "wrong-word"


def _apostrophe(old: str, new: str) -> str | None:
    pronouns = {"its", "your", "their", "whose"}
    if {old, new} & pronouns and new in confusables().get(old, ()):
        return "contraction-or-possessive"
    if old == new.replace("'", "") and (len(expand(new)) > 1 or new == "let's"):
        return "missing-apostrophe"
    if len(expand(old)) > 1 or len(expand(new)) > 1 or "let's" in (old, new):
        return "confused-word" if old.replace("'", "") == new.replace("'", "") and is_word(old) else None
    stem, new_stem = old.removesuffix("'s"), new.removesuffix("'s")
    if stem == new_stem or old.replace("'", "") == new.replace("'", "") or are_related(stem, new_stem):
        return "possessive-apostrophe" if new != new_stem else "needless-apostrophe"
    return None


def _unlisted(change: Change, old: str, new: str) -> str:
    """Most are slips. Some are a regular ending on a word that takes none."""
    if old.endswith("ed") and new in (inflect(old, "VBD"), inflect(old, "VBN")) and not new.endswith("ed"):
        return "irregular-verb"
    if old.endswith("s") and new == inflect(old, "NNS") and not new.endswith("s"):
        return "uncountable-noun" if old.startswith(new) else "irregular-plural"
    is_graded = old.endswith(("er", "est")) and change.before.lower() in ("more", "most", "less", "least")
    return "comparison" if is_graded and new == inflect(old, "JJ") else "misspelling"


def _inflection(change: Change, old: str, new: str) -> str:
    was, now = tags_of(old), tags_of(new)
    are_nouns = any(
        {old, new} <= {*forms.get("NN", ()), *forms.get("NNS", ())} for forms in paradigms(old)
    ) and (("NN" in was and "NNS" in now) or ("NNS" in was and "NN" in now))
    are_verbs = all(any(tag.startswith("VB") for tag in tags) for tags in (was, now))
    if fits(change, "PRP$+-her|JJ+-following+-above [~VBZ+-~NNS>~NN]"):
        # The dictionary knows "researches" only as a verb.
        return "uncountable-noun"
    if are_nouns and not (are_verbs and change.analysis.may_be(change.start, "VB")):
        return _number(change, old, new)
    if (was | now) & DEGREE_TAGS:
        return "comparison"
    if are_verbs:
        return _verb(change, old, new)
    if "RB" in now and (new.endswith("ly") or new == "well"):
        return "adverb-needed"
    return "adjective-needed" if "RB" in was and "JJ" in now else "word-form"


def _number(change: Change, old: str, new: str) -> str:
    analysis, before = change.analysis, change.before.lower()
    counts = before in PLURAL_QUANTIFIERS
    if old.endswith("s") and new == inflect(old, "NNS") and not new.startswith(old):
        return "uncountable-noun" if old.startswith(new) else "irregular-plural"
    if new == inflect(old, "NN") and new != inflect(old, "NNS"):
        is_head = not analysis.must_be(change.end, "NN")
        if counts and is_head:
            return "uncountable-noun"
        return "singular-after-determiner" if before in SINGULAR_DETERMINERS else "singular-needed"
    opener = analysis.skip(change.start - 1, -1, "DT", "PRP$", "JJ", "RB")
    if analysis.lower(opener) == "of" and analysis.lower(opener - 1) in ("one", "each"):
        return "one-of-plural"
    return "plural-after-quantity" if counts else "plural-needed"


def _verb(change: Change, old: str, new: str) -> str:
    analysis, was, now = change.analysis, tags_of(old), tags_of(new)
    governor = analysis.governor(change.start)
    is_base = "VB" in now and new not in ("am", "are")
    for governors, is_its_form, kind in (
        (MODALS, is_base, "base-after-modal"),
        (DO, is_base, "base-after-do"),
        ({"to"}, is_base, "base-after-to"),
        (HAVE, "VBN" in now, "perfect-participle"),
        (BE, "VBN" in now, "passive-participle"),
        (BE, "VBG" in now, "progressive"),
        (GERUND_GOVERNORS, "VBG" in now, "gerund-after-preposition"),
    ):
        if governor in governors and is_its_form:
            return kind
    if kind := next((kind for pattern, kind in _VERB_PATTERNS.items() if fits(change, pattern)), ""):
        return "wrong-verb-form" if governor and kind == "gerund" else kind
    subject = analysis.skip(change.start - 1, -1, "RB")
    agrees = any({old, new} <= forms for forms in _AGREEING)
    has_subject = not governor and subject >= 0 and analysis.lower(subject) not in _OBJECT_PRONOUNS
    if (agrees and not governor) or (has_subject and all(tags & {"VB", "VBZ"} for tags in (was, now))):
        if "there" in (analysis.lower(subject), expand(change.old[0])[0]):
            return "there-is-or-are"
        if old not in ("be", "being", "been"):
            return "singular-subject" if new == "was" or "VBZ" in now else "plural-subject"
    if not has_subject or "VBG" in was | now or {old, new} & {"be", "been"} or was | now <= {"VBD", "VBN"}:
        return "wrong-verb-form"
    if new == "were" or "VBD" in now:
        return "wrong-verb-form" if analysis.must_be(change.start, "VBN", "JJ") else "past-tense"
    return (
        "present-tense" if (old == "were" or "VBD" in was) and "VBN" not in now - was else "wrong-verb-form"
    )

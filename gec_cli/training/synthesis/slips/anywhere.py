"""Slips that need no special context. They teach that any word can be wrong."""

import string
from functools import lru_cache
from random import Random

from gec_cli.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    BE,
    FUNCTION_WORDS,
    PREPOSITIONS,
)
from gec_cli.english.inflections import are_related, inflect
from gec_cli.english.spelling import differ_by_dialect
from gec_cli.english.words import word_counts
from gec_cli.training.synthesis.sites import Error, Site
from gec_cli.training.synthesis.slips.registry import slip

_ENDINGS = (
    *"e y al ic ical ly ally ive ion ation ment ness ity ance ence ant ent ful ous er or ed ing".split(),
    *("ty", "ce", "t", "cy", "able", "ability", "ize", "ism", "ist", ""),
)
_STRAY_WORDS = "the the the a a to to of is is are be that in it for and have will with as on".split()
_USUAL_PREPOSITIONS = "in in of of for to on at with by from about as".split()
_ALIKE = [
    group.split()
    for group in (
        "which who that what where",
        "it they",
        "it them",
        "its their",
        "it there this",
        "other another others",
        "is has",
        "are have",
        "will would",
        "can could",
        "is was",
        "are were",
        "has had",
        "as like than",
        "much many",
        "some any",
        "no not",
        "less fewer",
    )
]
_IN_USE = 40


def _in_use(word: str) -> bool:
    return word_counts().get(word, 0) >= _IN_USE


@lru_cache(maxsize=50_000)
def _neighbours(word: str) -> list[str]:
    """Other words that one slip of the fingers gives."""
    cuts = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
    typed = {head + tail[1:] for head, tail in cuts} | {head + tail[1::-1] + tail[2:] for head, tail in cuts}
    typed |= {
        head + letter + rest
        for head, tail in cuts
        for letter in string.ascii_lowercase
        for rest in (tail, tail[1:])
    }
    return sorted(
        other
        for other in typed - {word}
        if _in_use(other) and len(other) > 1 and (other[0] == word[0] or len(word) < 5)
        if not differ_by_dialect(word, other)
    )


@lru_cache(maxsize=50_000)
def _derived(word: str) -> list[str]:
    """Words of the same stem, as "importance" is to "important"."""
    stems = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
    others = {stem + ending for stem in stems if len(stem) > 3 for ending in _ENDINGS}
    return sorted(other for other in others - {word} if _in_use(other))


@slip(0.045)
def real_word(site: Site, random: Random) -> Error | None:
    if not site.written[site.position].islower() or random.random() > 0.3:
        return None
    others = _neighbours(site.word) if site.word.isalpha() else []
    weights = [word_counts()[other] ** 0.7 for other in others]
    return site.becomes(random.choices(others, weights)[0], "SPELL") if others else None


@slip(0.04)
def derived_form(site: Site, random: Random) -> Error | None:
    others = _derived(site.word) if site.tags() and site.written[site.position].islower() else []
    others = [other for other in others if not are_related(site.word, other) or random.random() < 0.3]
    return site.becomes(random.choice(others), "MORPH") if others else None


@slip(0.05)
def noun_number(site: Site, random: Random) -> Error | None:
    if not site.written[site.position].islower() or not site.tags() & {"NN", "NNS"}:
        return None
    # After "the" either number is often right.
    if "the" in (site.at(-1), site.at(-2)) and random.random() < 0.75:
        return None
    singular = inflect(site.word, "NN")
    return site.becomes(
        singular or (inflect(site.word, "NNS") if random.random() < 0.2 else None), "NOUN:NUM"
    )


@slip(0.04)
def verb_form(site: Site, random: Random) -> Error | None:
    is_verb = site.word in ("be", "been", "being") or (
        site.tags() & {"VB", "VBZ", "VBD", "VBN", "VBG"} and not site.tags() & {"NN", "NNS"}
    )
    tag = random.choice(["VB", "VB", "VBZ", "VBN", "VBG"])
    return site.becomes(inflect(site.word, tag), "VERB:FORM") if is_verb else None


@slip(0.05)
def missing_article(site: Site, random: Random) -> Error | None:
    if site.word not in ARTICLES or not site.at(1)[:1].isalpha():
        return None
    return site.becomes("", "DET") if "NNS" not in site.tags(1) or random.random() < 0.3 else None


@slip(0.02)
def stray_article(site: Site, random: Random) -> Error | None:
    before = site.at(-1)
    starts_phrase = before in PREPOSITIONS | {"", ",", "that"} or site.tags(-1) == {"VB"}
    if starts_phrase and site.tags() & {"NN", "NNS", "JJ"} and "VB" not in site.tags():
        is_plain = site.written[site.position].islower() or not site.position
        return (
            site.becomes(f"{random.choice(['the', 'the', 'the', 'a'])} {site.word}", "DET")
            if is_plain
            else None
        )
    return None


@slip(0.025)
def any_preposition(site: Site, random: Random) -> Error | None:
    other = random.choice(_USUAL_PREPOSITIONS)
    is_infinitive = site.word == "to" and "VB" in site.tags(1)
    return site.becomes(other, "PREP") if site.word in PREPOSITIONS - {other} and not is_infinitive else None


@slip(0.02)
def kindred_word(site: Site, random: Random) -> Error | None:
    others = [other for group in _ALIKE if site.word in group for other in group if other != site.word]
    return site.becomes(random.choice(others), "OTHER") if others else None


@slip(0.045)
def missing_small_word(site: Site, random: Random) -> Error | None:
    is_needed = site.word in PREPOSITIONS | AUXILIARIES | {"it", "you", "we", "and", "which", "who", "there"}
    return site.becomes("", "OTHER") if is_needed and site.at(-1) != "-" and site.at(1).isalpha() else None


@slip(0.03)
def leftover_word(site: Site, random: Random) -> Error | None:
    """What an edit left behind: "the a file", "can also can", "is are"."""
    if not site.written[site.position].islower() or site.at(-1) in ("", "-"):
        return None
    draw = random.random()
    if draw < 0.2 and site.at(-2) in FUNCTION_WORDS:
        stray = site.at(-2)
    elif draw < 0.6 and (
        kin := next((kind for kind in (ARTICLES, BE, PREPOSITIONS) if site.word in kind), None)
    ):
        stray = random.choice([word for word in _STRAY_WORDS if word in kin])
    elif draw > 0.75:
        stray = random.choice(_STRAY_WORDS)
    else:
        return None
    return site.becomes(f"{stray} {site.word}", "OTHER")


@slip(0.012)
def swapped_words(site: Site, random: Random) -> Error | None:
    following = site.written[site.position + 1] if site.at(1) else ""
    # An adverb is right in most places.
    is_free = "RB" in site.tags() | site.tags(1) or site.word == following
    if site.written[site.position].islower() and following.isalpha() and following.islower() and not is_free:
        return site.becomes(f"{following} {site.word}", "WO", 2)
    return None

"""Slips of prepositions and word order."""

import re
from random import Random

from gec_cli.english.grammar import (
    AUXILIARIES,
    BE,
    DETERMINERS,
    MODALS,
    PREPOSITIONS,
    QUESTION_WORDS,
    SUBJECT_PRONOUNS,
)
from gec_cli.training.synthesis.habits import (
    BOUND_PREPOSITIONS,
    NEEDLESS_PREPOSITIONS,
)
from gec_cli.training.synthesis.sites import Error, Site
from gec_cli.training.synthesis.slips.registry import OBJECT_STARTS, lemma_of, slip

# The others can lead a noun phrase: "which of these books".
_BEFORE_SUBJECT = QUESTION_WORDS - {"which", "whom", "whose"}
_ASKING = frozenset(
    """know knows knew wonder wondered wondering me us ask asked him her sure idea explain understand
    remember tell told see decide decided forgot forget asks asking wonders you them learn""".split()
)


@slip(0.18)
def bound_preposition(site: Site, random: Random) -> Error | None:
    if site.word not in PREPOSITIONS:
        return None
    wrong = BOUND_PREPOSITIONS.get((site.at(-1), site.word)) or BOUND_PREPOSITIONS.get(
        (lemma_of(site.at(-1)), site.word)
    )
    return site.becomes(random.choice(wrong).strip("-"), "PREP") if wrong else None


@slip(0.12)
def needless_preposition(site: Site, random: Random) -> Error | None:
    extra = site.word in OBJECT_STARTS | {"home"} and NEEDLESS_PREPOSITIONS.get(lemma_of(site.at(-1)))
    return (
        site.becomes(f"{extra} {site.word}", "PREP")
        if extra and site.written[site.position].islower()
        else None
    )


@slip(0.16)
def preposition_of_time(site: Site, random: Random) -> Error | None:
    time = r"\w+day|january|february|april|june|july|august|\w+ber|(19|20)\d\d|night|noon|midnight|\d+:\d\d"
    if site.word in ("in", "on", "at") and re.fullmatch(time, site.at(1)):
        return site.becomes(random.choice([word for word in ("in", "on", "at") if word != site.word]), "PREP")
    if site.word == "for" and site.at(2) in ("years", "months", "weeks", "days", "hours"):
        return site.becomes(random.choice(["since", "since", "during"]), "PREP")
    return None


@slip(1.0)
def inverted_indirect_question(site: Site, random: Random) -> Error | None:
    asked = [n for n in (1, 2, 3) if site.at(-n) in _BEFORE_SUBJECT and site.at(-n - 1) in _ASKING]
    if not asked or site.word not in SUBJECT_PRONOUNS | DETERMINERS:
        return None
    for length in (1,) if site.word in SUBJECT_PRONOUNS else (2, 3, 4):
        subject, verb = " ".join(site.written[site.position : site.position + length]), site.at(length)
        if verb in BE | MODALS:
            return Error(
                site.position, site.position + length + 1, f"{verb} {subject}", "WO", keeps_case=False
            )
        is_plain_verb = length == 1 or (length == 2 and site.at(3) in (".", "?"))
        if is_plain_verb and (tags := site.tags(length) & {"VB", "VBZ", "VBD"}):
            auxiliary = {"VB": "do", "VBZ": "does", "VBD": "did"}[min(tags)]
            return Error(
                site.position,
                site.position + length + 1,
                f"{auxiliary} {subject} {lemma_of(verb)}",
                "WO",
                keeps_case=False,
            )
    return None


@slip(0.12)
def misplaced_word(site: Site, random: Random) -> Error | None:
    question = site.position == 1 and site.at(-1) in _BEFORE_SUBJECT and site.word in AUXILIARIES
    adverb = site.word in ("always", "never", "usually") and site.tags(1) and site.at(2) in OBJECT_STARTS
    if (question and site.at(1) in SUBJECT_PRONOUNS) or (adverb and site.position):
        return Error(
            site.position,
            site.position + 2,
            f"{site.written[site.position + 1]} {site.word}",
            "WO",
            keeps_case=False,
        )
    return None

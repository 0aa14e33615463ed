"""Slips of punctuation and spacing."""

from random import Random

from gec_cli.english.grammar import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS, SUBJECT_PRONOUNS
from gec_cli.english.words import frequency
from gec_cli.training.synthesis.sites import Error, Site
from gec_cli.training.synthesis.slips.registry import slip

_SUBORDINATORS = frozenset("if when although though while since because after before once unless as".split())
_LONGEST_OPENING = 4
_COMMON = 30


def _mark_after(site: Site, text: str) -> Error:
    return Error(site.position + 1, site.position + 2, text, "PUNCT", keeps_case=False)


@slip(0.09)
def no_comma_after_opening(site: Site, random: Random) -> Error | None:
    is_first = site.at(1) == "," and "," not in site.words[: site.position]
    is_opening = site.position < _LONGEST_OPENING or site.words[0] in _SUBORDINATORS
    return _mark_after(site, "") if is_first and is_opening else None


@slip(0.02)
def dropped_comma(site: Site, random: Random) -> Error | None:
    # Before "and" and "or", a comma is a matter of taste.
    return _mark_after(site, "") if site.at(1) == "," and site.at(2) not in ("and", "or") else None


@slip(0.025)
def needless_comma(site: Site, random: Random) -> Error | None:
    parts_subject = site.at(1) in AUXILIARIES and site.tags() & {"NN", "NNS"}
    parts_clause = (site.at(1) in ("that", "what", "whether", "how") and site.tags()) or site.word in (
        "although",
        "because",
        "but",
        "that",
    )
    if site.at(1).isalpha() and (parts_subject or parts_clause or random.random() < 0.02):
        word = site.written[site.position]
        return Error(site.position, site.position + 1, word + ",", "PUNCT", keeps_case=False)
    return None


@slip(0.6)
def comma_splice(site: Site, random: Random) -> Error | None:
    starts_clause = site.at(2) in SUBJECT_PRONOUNS | {"this", "these", "there", "however", "therefore", "the"}
    return _mark_after(site, ",") if site.at(1) == ";" and starts_clause else None


@slip(0.15)
def dropped_hyphen(site: Site, random: Random) -> Error | None:
    modifies = site.at(2).isalpha() and site.tags(3) & {"NN", "NNS", "JJ"}
    return _mark_after(site, " ") if site.at(1) == "-" and modifies else None


@slip(0.03)
def dropped_apostrophe_after_plural(site: Site, random: Random) -> Error | None:
    owns = site.at(1) == "'" and "NNS" in site.tags() and site.words.count("'") == 1
    return _mark_after(site, "") if owns else None


@slip(0.015)
def split_word(site: Site, random: Random) -> Error | None:
    word = site.word
    if not word.isalpha() or not site.written[site.position].islower():
        return None
    cuts = [
        cut
        for cut in range(2, len(word) - 1)
        if all(
            frequency(half) > _COMMON and (len(half) > 3 or half in FUNCTION_WORDS)
            for half in (word[:cut], word[cut:])
        )
    ]
    return site.becomes(f"{word[: cuts[0]]} {word[cuts[0] :]}", "ORTH") if cuts else None


@slip(0.012)
def joined_words(site: Site, random: Random) -> Error | None:
    """ "to setup", and the rarer "ofthe"."""
    joined = site.word + site.at(1)
    if not joined.isalpha() or not site.at(1) or not site.written[site.position + 1].islower():
        return None
    is_phrasal = site.at(1) in PREPOSITIONS and len(site.word) > 2 and frequency(joined) > _COMMON
    return site.becomes(joined, "ORTH", 2) if is_phrasal or random.random() < 0.03 else None

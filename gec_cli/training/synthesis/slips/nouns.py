"""Slips in noun phrases: number, articles, adjectives and pronouns."""

from random import Random

from gec_cli.english.grammar import (
    ARTICLES,
    BE,
    FUNCTION_WORDS,
    PLURAL_QUANTIFIERS,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
)
from gec_cli.english.inflections import inflect, paradigms
from gec_cli.english.words import frequency
from gec_cli.training.synthesis.habits import (
    OTHER_CASE,
    OTHER_NUMBER,
    UNCOUNTABLES,
)
from gec_cli.training.synthesis.sites import Error, Site
from gec_cli.training.synthesis.slips.registry import slip


@slip(0.12)
def regularized_plural(site: Site, random: Random) -> Error | None:
    singular = "NNS" in site.tags() and inflect(site.word, "NN")
    if (
        not singular
        or site.word in (singular + "s", singular + "es")
        or (site.word.endswith("ies") and random.random() < 0.9)
    ):
        return None
    doubled = not site.word.endswith("s") and random.random() < 0.4
    return site.becomes((site.word if doubled else singular) + "s", "NOUN:INFL")


@slip(0.035)
def bare_singular(site: Site, random: Random) -> Error | None:
    """ "Student should read", for "Students": with no determiner, a singular cannot be right."""
    singular = "NNS" in site.tags() and inflect(site.word, "NN")
    if not singular or singular in UNCOUNTABLES or frequency(singular) > 4 * frequency(site.word):
        return None
    before = site.at(-2) if "JJ" in site.tags(-1) else site.at(-1)
    is_subject = site.at(1) in ("are", "were", "have", "do") and not site.tags(-1) - {"JJ"}
    is_bare = before in PREPOSITIONS | {"", "other", "some", "more", "most"} and not site.tags(1)
    return site.becomes(singular, "NOUN:NUM") if is_bare or is_subject else None


@slip(0.06)
def singular_after_quantifier(site: Site, random: Random) -> Error | None:
    if "NNS" not in site.tags():
        return None
    before = site.at(-2) if "JJ" in site.tags(-1) else site.at(-1)
    among = any((site.at(-n - 1), site.at(-n)) == ("one", "of") for n in range(2, 5))
    if before in PLURAL_QUANTIFIERS | {"all"} or (before.isdigit() and len(before) < 4) or among:
        return site.becomes(inflect(site.word, "NN"), "NOUN:NUM")
    return None


@slip(0.015)
def plural_after_singular_determiner(site: Site, random: Random) -> Error | None:
    before = site.at(-2) if "JJ" in site.tags(-1) else site.at(-1)
    if "NN" in site.tags() and not site.tags(1) and before in ("a", "an", "each", "every", "another"):
        return site.becomes(inflect(site.word, "NNS"), "NOUN:NUM")
    return None


@slip(0.1)
def counted_uncountable(site: Site, random: Random) -> Error | None:
    if site.word not in UNCOUNTABLES or site.tags(1):
        return None
    if site.tags(-1) & {"VB", "VBD"} and "JJ" not in site.tags(-1) and random.random() < 0.5:
        return site.becomes(f"{'an' if site.word[0] in 'aeiou' else 'a'} {site.word}", "DET")
    return site.becomes(site.word + ("es" if site.word.endswith(("s", "ch")) else "s"), "NOUN:NUM")


@slip(0.04)
def determiner_number(site: Site, random: Random) -> Error | None:
    return site.becomes(OTHER_NUMBER.get(site.word), "DET") if site.tags(1) else None


@slip(0.035)
def wrong_indefinite_article(site: Site, random: Random) -> Error | None:
    if site.at(1)[:1].isalpha() and (site.word == "an" or (site.word == "a" and random.random() < 0.2)):
        return site.becomes("a" if site.word == "an" else "an", "DET")
    return None


@slip(0.02)
def dropped_article(site: Site, random: Random) -> Error | None:
    # Without "the", a plural or a mass noun is often still right.
    singular = not any("NNS" in site.tags(n) or site.at(n) in UNCOUNTABLES for n in (1, 2))
    return site.becomes("", "DET") if site.word in ARTICLES and singular and site.tags(1) else None


@slip(0.012)
def needless_article(site: Site, random: Random) -> Error | None:
    if site.at(-1) not in PREPOSITIONS | BE and "VBD" not in site.tags(-1):
        return None
    if site.tags() == {"NNS"} or (site.tags() == {"JJ"} and (site.tags(1) == {"NNS"} or site.at(1) == ".")):
        return site.becomes(f"a {site.word}", "DET")
    if (
        site.written[site.position].istitle()
        and not site.tags()
        and not site.tags(1)
        and site.word not in FUNCTION_WORDS
    ):
        return Error(
            site.position, site.position + 1, f"the {site.written[site.position]}", "DET", keeps_case=False
        )
    return None


@slip(0.2)
def adjective_for_adverb(site: Site, random: Random) -> Error | None:
    if (
        site.tags() != {"RB"}
        or not site.position
        or site.word in ("hardly", "lately", "nearly", "likely", "really")
    ):
        return None
    ends_phrase = site.at(1) == "." or random.random() < (0.15 if site.tags(1) else 0.4)
    return site.becomes(inflect(site.word, "JJ"), "MORPH") if ends_phrase else None


@slip(0.006)
def adverb_for_adjective(site: Site, random: Random) -> Error | None:
    if site.tags() == {"JJ"} and site.at(-1) in ARTICLES | BE:
        return site.becomes(inflect(site.word, "RB"), "MORPH")
    return None


@slip(0.1)
def double_comparison(site: Site, random: Random) -> Error | None:
    if site.word in ("more", "most", "less", "least") or "NN" in site.tags():
        return None
    for tag, adverb in (("JJR", "more"), ("JJS", "most")):
        if any(site.word in paradigm.get(tag, ()) for paradigm in paradigms(site.word)):
            adjective = site.word if random.random() < 0.75 else inflect(site.word, "JJ")
            return site.becomes(f"{adverb} {adjective}", "ADJ:FORM")
    return None


@slip(0.3)
def pronoun_case(site: Site, random: Random) -> Error | None:
    if site.word in OTHER_CASE and (site.at(-1) == "and" or site.at(1) == "and" or random.random() < 0.02):
        starts_clause = site.at(-1) == "and" and (site.at(-2) == "," or site.position > 4)
        return (
            None
            if starts_clause and site.word in SUBJECT_PRONOUNS
            else site.becomes(OTHER_CASE[site.word], "PRON")
        )
    return None

"""Slips of agreement, verb form and tense."""

import re
from random import Random

from gec_cli.english.grammar import (
    BE,
    DO,
    HAVE,
    MODALS,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
)
from gec_cli.english.inflections import inflect
from gec_cli.english.words import is_word
from gec_cli.text.tokens import PLACEHOLDER
from gec_cli.training.synthesis.habits import (
    AGREEING_FORMS,
    TAKES_GERUND,
)
from gec_cli.training.synthesis.sites import Error, Site
from gec_cli.training.synthesis.slips.registry import OBJECT_STARTS, lemma_of, slip


@slip(0.2)
def agreement_of_do(site: Site, random: Random) -> Error | None:
    is_auxiliary = site.word in ("does", "doesn't") or (
        site.word in ("do", "don't") and random.random() < 0.25
    )
    return site.becomes(AGREEING_FORMS[site.word], "VERB:SVA") if is_auxiliary else None


@slip(0.035)
def auxiliary_agreement(site: Site, random: Random) -> Error | None:
    return site.becomes(AGREEING_FORMS.get(site.word), "VERB:SVA")


@slip(0.35)
def agreement_with_nearest_noun(site: Site, random: Random) -> Error | None:
    """ "The list of names are long": the verb follows the noun beside it, not its subject."""
    is_singular = site.word in ("is", "was", "has", "does")
    beside, other = ("NNS", "NN") if is_singular else ("NN", "NNS")
    after_phrase = any(site.at(-n) in PREPOSITIONS and site.at(-n) != "to" for n in range(2, 5))
    if after_phrase and beside in site.tags(-1) and other not in site.tags(-1):
        return site.becomes(AGREEING_FORMS.get(site.word), "VERB:SVA")
    return None


@slip(0.09)
def singular_verb_as_plural(site: Site, random: Random) -> Error | None:
    if "VBZ" not in site.tags() or site.at(-1) in PREPOSITIONS:
        return None
    after_subject = site.governor in ("he", "she", "it", "this", "who", "which", "everyone", PLACEHOLDER)
    if "NNS" not in site.tags() or after_subject or site.at(1) in OBJECT_STARTS:
        return site.becomes(inflect(site.word, "VB"), "VERB:SVA")
    return None


@slip(0.07)
def plural_verb_as_singular(site: Site, random: Random) -> Error | None:
    after_plural = "NNS" in site.tags(-1) and "NN" not in site.tags(-1)
    if (
        "VB" in site.tags()
        and "VBD" not in site.tags()
        and (after_plural or site.governor in ("i", "you", "we", "they"))
    ):
        return site.becomes(inflect(site.word, "VBZ"), "VERB:SVA")
    return None


@slip(0.05)
def form_after_modal(site: Site, random: Random) -> Error | None:
    if site.governor in MODALS and ("VB" in site.tags() or site.word in ("be", "have", "do")):
        tag = random.choice(["VBZ", "VBZ", "VBD", "VBD", "VBG", "to"])
        return site.becomes(f"to {site.word}" if tag == "to" else inflect(site.word, tag), "VERB:FORM")
    return None


@slip(0.13)
def form_after_do(site: Site, random: Random) -> Error | None:
    auxiliary = site.at(-2) if site.at(-1) in SUBJECT_PRONOUNS else site.governor
    if auxiliary in DO and ("VB" in site.tags() or site.word == "have"):
        return site.becomes(inflect(site.word, "VBD" if auxiliary == "did" else "VBZ"), "VERB:FORM")
    return None


@slip(0.03)
def infinitive(site: Site, random: Random) -> Error | None:
    if (
        site.word != "to"
        or "VB" not in site.tags(1)
        or ("NN" in site.tags(1) and site.at(2) not in OBJECT_STARTS)
    ):
        return None
    verb = site.at(1)
    gerund, finite = inflect(verb, "VBG"), inflect(verb, random.choice(["VBD", "VBZ"]))
    forms = [verb, gerund, gerund and f"to {gerund}", finite and f"to {finite}", gerund and f"for {gerund}"]
    return site.becomes(random.choice(forms), "VERB:FORM", 2)


@slip(0.3)
def past_for_participle(site: Site, random: Random) -> Error | None:
    if "VBN" in site.tags() and "VBD" not in site.tags() and site.governor in HAVE | BE:
        return site.becomes(inflect(site.word, "VBD"), "VERB:FORM")
    return None


@slip(0.025)
def base_for_participle(site: Site, random: Random) -> Error | None:
    if site.tags() & {"VBN", "VBG"} and site.governor in HAVE | BE:
        return site.becomes(inflect(site.word, "VB"), "VERB:FORM")
    return None


@slip(0.08)
def participle_for_past(site: Site, random: Random) -> Error | None:
    if "VBD" in site.tags() and "VBN" not in site.tags() and site.governor in SUBJECT_PRONOUNS:
        return site.becomes(inflect(site.word, "VBN"), "VERB:FORM")
    return None


@slip(0.04)
def base_for_gerund(site: Site, random: Random) -> Error | None:
    if "VBG" in site.tags() and site.at(-1) in PREPOSITIONS | {"without"}:
        return site.becomes(inflect(site.word, "VB"), "VERB:FORM")
    return None


@slip(0.5)
def infinitive_for_gerund(site: Site, random: Random) -> Error | None:
    if "VBG" not in site.tags():
        return None
    if lemma_of(site.at(-1)) in TAKES_GERUND:
        return site.becomes(f"to {lemma_of(site.word)}", "VERB:FORM")
    return site.becomes(lemma_of(site.word), "VERB:FORM") if site.at(-1) == "to" else None


@slip(0.02)
def regularized_past(site: Site, random: Random) -> Error | None:
    if not site.tags() & {"VBD", "VBN"} or site.word.endswith("ed"):
        return None
    lemma = lemma_of(site.word)
    form = lemma.removesuffix("e") + "ed"
    in_past = lemma != site.word or site.governor in HAVE | {"he", "she"}
    return site.becomes(form, "VERB:INFL") if in_past and not is_word(form) else None


@slip(0.7)
def present_for_past(site: Site, random: Random) -> Error | None:
    if (
        "VBD" not in site.tags() and site.word not in ("was", "were", "had")
    ) or site.governor not in SUBJECT_PRONOUNS:
        return None
    if not re.search(r"yesterday|\bago\b|last (night|week|month|year|summer|\w+day)", " ".join(site.words)):
        return None
    singular = site.governor in ("he", "she", "it")
    present = inflect(site.word, "VBZ" if singular else "VB")
    perfect = f"{'has' if singular else 'have'} {inflect(site.word, 'VBN') or site.word}"
    return site.becomes(random.choice([present, present, perfect]) if site.tags() else perfect, "VERB:TENSE")


@slip(0.8)
def present_for_perfect(site: Site, random: Random) -> Error | None:
    if site.word not in ("have", "has") or ("VBN" not in site.tags(1) and site.at(1) != "been"):
        return None
    if not re.search(r"\bsince\b|\bfor \w+ (years|months|weeks)", " ".join(site.words[site.position :])):
        return None
    present = inflect(site.at(1), "VBZ" if site.word == "has" else "VB")
    if present == "be":
        present = "am" if site.at(-1) == "i" else "are"
    return site.becomes(present, "VERB:TENSE", 2)


@slip(0.02)
def needless_be(site: Site, random: Random) -> Error | None:
    forms = {"he": "is", "she": "is", "it": "is", "we": "are", "they": "are", "people": "are", "which": "is"}
    if site.at(-1) in forms and site.tags() & {"VB", "VBZ"} and "VBN" not in site.tags():
        return site.becomes(
            f"{forms[site.at(-1)]} {random.choice([site.word, lemma_of(site.word)])}", "VERB:FORM"
        )
    return None

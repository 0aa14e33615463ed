"""Plain, everyday errors. Learner corpora hold few of each kind, so they are made on purpose."""

import re
from collections.abc import Callable, Iterator
from random import Random

from gec_cli.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DETERMINERS,
    DO,
    FUNCTION_WORDS,
    HAVE,
    MODALS,
    NUMBERS,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
)
from gec_cli.english.inflections import inflect, paradigms
from gec_cli.english.words import confusables, frequency, is_common_word, is_word, word_counts
from gec_cli.text.tokens import PLACEHOLDER
from gec_cli.training.synthesis.habits import (
    AGREEING_FORMS,
    BOUND_PREPOSITIONS,
    MISWRITTEN_PHRASES,
    NEEDLESS_PREPOSITIONS,
    OTHER_CASE,
    OTHER_NUMBER,
    TAKES_GERUND,
    UNCOUNTABLES,
)
from gec_cli.training.synthesis.sites import Error, Site

Slip = Callable[[Site, Random], Error | None]
SLIPS: list[tuple[Slip, float]] = []

_OBJECT_STARTS = DETERMINERS | {"me", "him", "us", "them", "it", "you", PLACEHOLDER}
_PLURAL_QUANTIFIERS = (NUMBERS - {"one", "first", "second", "third", "half", "once"}) | frozenset(
    "many several few these those both various all".split()
)
_QUESTION_WORDS = frozenset("what where when why how who".split())
_ASKING = frozenset(
    """know knows knew wonder wondered wondering me us ask asked him her sure idea explain understand
    remember""".split()
)


def slip(rate: float) -> Callable[[Slip], Slip]:
    """Registers a slip to be tried on this share of sentences; those with few sites are tried more."""

    def register(function: Slip) -> Slip:
        SLIPS.append((function, rate))
        return function

    return register


def slips_in(words: list[str], written: list[str], random: Random, boost: float) -> Iterator[Error]:
    sites = [Site(words, written, position) for position, word in enumerate(words) if word[0].isalpha()]
    for function, rate in SLIPS:
        if random.random() < rate * boost:
            found = [error for site in sites if (error := function(site, random))]
            if found:
                yield random.choice(found)


def _lemma(word: str) -> str:
    return inflect(word, "VB") or word


@slip(0.2)
def agreement_of_do(site: Site, random: Random) -> Error | None:
    is_auxiliary = site.word in ("does", "doesn't") or (
        site.word in ("do", "don't") and random.random() < 0.25
    )
    return site.becomes(AGREEING_FORMS[site.word], "VERB:SVA") if is_auxiliary else None


@slip(0.035)
def auxiliary_agreement(site: Site, random: Random) -> Error | None:
    return site.becomes(AGREEING_FORMS.get(site.word), "VERB:SVA")


@slip(0.09)
def singular_verb_as_plural(site: Site, random: Random) -> Error | None:
    if "VBZ" not in site.tags() or site.at(-1) in PREPOSITIONS:
        return None
    after_subject = site.governor in ("he", "she", "it", "this", "who", "which", "everyone", PLACEHOLDER)
    if "NNS" not in site.tags() or after_subject or site.at(1) in _OBJECT_STARTS:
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
        or ("NN" in site.tags(1) and site.at(2) not in _OBJECT_STARTS)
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
    if _lemma(site.at(-1)) in TAKES_GERUND:
        return site.becomes(f"to {_lemma(site.word)}", "VERB:FORM")
    return site.becomes(_lemma(site.word), "VERB:FORM") if site.at(-1) == "to" else None


@slip(0.02)
def regularized_past(site: Site, random: Random) -> Error | None:
    if not site.tags() & {"VBD", "VBN"} or site.word.endswith("ed"):
        return None
    lemma = _lemma(site.word)
    form = lemma.removesuffix("e") + "ed"
    in_past = lemma != site.word or site.governor in HAVE | {"he", "she"}
    return site.becomes(form, "VERB:INFL") if in_past and not is_word(form) else None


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


@slip(0.02)
def needless_be(site: Site, random: Random) -> Error | None:
    forms = {"he": "is", "she": "is", "it": "is", "we": "are", "they": "are", "people": "are", "which": "is"}
    if site.at(-1) in forms and site.tags() & {"VB", "VBZ"} and "VBN" not in site.tags():
        return site.becomes(
            f"{forms[site.at(-1)]} {random.choice([site.word, _lemma(site.word)])}", "VERB:FORM"
        )
    return None


@slip(0.06)
def singular_after_quantifier(site: Site, random: Random) -> Error | None:
    if "NNS" not in site.tags():
        return None
    before = site.at(-2) if "JJ" in site.tags(-1) else site.at(-1)
    among = any((site.at(-n - 1), site.at(-n)) == ("one", "of") for n in range(2, 5))
    if before in _PLURAL_QUANTIFIERS or (before.isdigit() and len(before) < 4) or among:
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


@slip(0.18)
def bound_preposition(site: Site, random: Random) -> Error | None:
    if site.word not in PREPOSITIONS:
        return None
    wrong = BOUND_PREPOSITIONS.get((site.at(-1), site.word)) or BOUND_PREPOSITIONS.get(
        (_lemma(site.at(-1)), site.word)
    )
    return site.becomes(random.choice(wrong).strip("-"), "PREP") if wrong else None


@slip(0.12)
def needless_preposition(site: Site, random: Random) -> Error | None:
    extra = site.word in _OBJECT_STARTS | {"home"} and NEEDLESS_PREPOSITIONS.get(_lemma(site.at(-1)))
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
    asked = [n for n in (1, 2) if site.at(-n) in _QUESTION_WORDS and site.at(-n - 1) in _ASKING]
    if not asked or site.word not in SUBJECT_PRONOUNS | DETERMINERS:
        return None
    for length in (1,) if site.word in SUBJECT_PRONOUNS else (2, 3, 4):
        subject, verb = " ".join(site.written[site.position : site.position + length]), site.at(length)
        if verb in BE | MODALS:
            return Error(
                site.position, site.position + length + 1, f"{verb} {subject}", "WO", keeps_case=False
            )
        if length == 1 and (tags := site.tags(1) & {"VB", "VBZ", "VBD"}):
            auxiliary = {"VB": "do", "VBZ": "does", "VBD": "did"}[min(tags)]
            return Error(
                site.position,
                site.position + 2,
                f"{auxiliary} {subject} {_lemma(verb)}",
                "WO",
                keeps_case=False,
            )
    return None


@slip(0.12)
def misplaced_word(site: Site, random: Random) -> Error | None:
    question = site.position == 1 and site.at(-1) in _QUESTION_WORDS and site.word in AUXILIARIES
    adverb = site.word in ("always", "never", "usually") and site.tags(1) and site.at(2) in _OBJECT_STARTS
    if (question and site.at(1) in SUBJECT_PRONOUNS) or (adverb and site.position):
        return Error(
            site.position,
            site.position + 2,
            f"{site.written[site.position + 1]} {site.word}",
            "WO",
            keeps_case=False,
        )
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


@slip(1.0)
def sound_alike(site: Site, random: Random) -> Error | None:
    others = confusables().get(site.word)
    # Rare words are miswritten more often, so that each is also seen enough where it is right.
    if others and random.random() < 10 / (frequency(site.word) + 50) ** 0.72:
        return site.becomes(random.choice(others), "SPELL")
    return None


@slip(1.0)
def miswritten_phrase(site: Site, random: Random) -> Error | None:
    for length, phrase in ((2, f"{site.word} {site.at(1)}"), (1, site.word)):
        if (habit := MISWRITTEN_PHRASES.get(phrase)) and random.random() < habit[1]:
            return site.becomes(habit[0], "OTHER", length)
    return None


@slip(0.055)
def dropped_apostrophe(site: Site, random: Random) -> Error | None:
    if "'" not in site.word:
        return None
    written = site.written[site.position].replace("'", "")
    return Error(site.position, site.position + 1, written, "ORTH", keeps_case=False)


@slip(0.008)
def apostrophe_in_plural(site: Site, random: Random) -> Error | None:
    if site.tags() == {"NNS"} and site.word[:-1] == inflect(site.word, "NN"):
        return site.becomes(site.word[:-1] + "'s", "NOUN:POSS")
    return None


@slip(0.003)
def doubled_word(site: Site, random: Random) -> Error | None:
    if site.word in FUNCTION_WORDS or random.random() < 0.1:
        return site.becomes(f"{site.word} {site.word}", "OTHER")
    return None


@slip(0.008)
def dropped_word(site: Site, random: Random) -> Error | None:
    needed = site.word in BE | {"of", "to"} or (site.word == "it" and site.at(1) in BE)
    return site.becomes("", "OTHER") if needed and site.at(-1) not in ("", "-") else None


@slip(0.012)
def typing_error(site: Site, random: Random) -> Error | None:
    word = site.word
    if len(word) < 3 or not word.isalpha() or not is_common_word(word):
        return None
    cut = random.randrange(1, len(word))
    head, letter, tail = word[:cut], word[cut], word[cut + 1 :]
    keys = "qwertyuiop asdfghjkl zxcvbnm"
    near = keys[(keys.find(letter) + random.choice([-1, 1])) % len(keys)].strip()
    vowel = random.choice("aeiou") if letter in "aeiou" else near
    typed = random.choice(
        [head + tail, head[:-1] + letter + head[-1] + tail, head + letter * 2 + tail, head + vowel + tail]
    )
    return None if is_word(typed) else site.becomes(typed, "SPELL")


@slip(0.016)
def lost_capital(site: Site, random: Random) -> Error | None:
    written = site.written[site.position]
    well_known = not is_common_word(written) and word_counts().get(written, 0) > 150
    if written.istitle() and (
        site.word == "i" or well_known or (site.position == 0 and random.random() < 0.3)
    ):
        return Error(site.position, site.position + 1, site.word, "ORTH", keeps_case=False)
    return None

"""Slips of the ear and the fingers."""

from random import Random

from gec_cli.english.grammar import (
    FUNCTION_WORDS,
)
from gec_cli.english.inflections import inflect
from gec_cli.english.words import confusables, frequency, is_common_word, is_word, word_counts
from gec_cli.training.synthesis.habits import (
    MISWRITTEN_PHRASES,
)
from gec_cli.training.synthesis.sites import Error, Site
from gec_cli.training.synthesis.slips.registry import slip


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


@slip(0.06)
def possessive_without_apostrophe(site: Site, random: Random) -> Error | None:
    owns = site.word.endswith("'s") and site.word[:-2] not in FUNCTION_WORDS and site.tags(1) & {"NN", "NNS"}
    return dropped_apostrophe(site, random) if owns else None


@slip(0.008)
def apostrophe_in_plural(site: Site, random: Random) -> Error | None:
    if site.tags() == {"NNS"} and site.word[:-1] == inflect(site.word, "NN"):
        return site.becomes(site.word[:-1] + "'s", "NOUN:POSS")
    return None


@slip(0.008)
def doubled_word(site: Site, random: Random) -> Error | None:
    if site.word in FUNCTION_WORDS or random.random() < 0.1:
        return site.becomes(f"{site.word} {site.word}", "OTHER")
    return None


@slip(0.04)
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

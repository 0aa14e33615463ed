"""A regular ending on a word that takes none, as in "spended" or "luggages": no context makes it right."""

from collections.abc import Iterator

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.english.grammar import BE, HAVE, PLURAL_QUANTIFIERS
from gec_cli.english.inflections import inflect, tags_of
from gec_cli.english.neighbours import near_spellings
from gec_cli.english.slips import spelling_cost
from gec_cli.english.words import frequency, is_word

FEATURE = "lexicon"


# Jargon makes new plurals and new nouns in -er, so for those the detector must agree.
_SURELY_WRONG = 0.9
_DEGREES = {"er": ("JJR", "more"), "est": ("JJS", "most")}
_LONG_ADJECTIVE = 6


def propose(analysis: Analysis) -> Iterator[Change]:
    for index, word in enumerate(analysis.words):
        if word.endswith(("ed", "s", *_DEGREES)) and word.islower() and not is_word(word):
            for words in _meant(analysis, index, word):
                if not _has_rival(word, words[-1]):
                    yield Change(analysis, index, index + 1, words, claim=Claim.CERTAIN)


def _meant(analysis: Analysis, index: int, word: str) -> Iterator[tuple[str, ...]]:
    before = analysis.word(index - 1).lower()
    if word.endswith("ed"):
        governor = analysis.governor(index)
        tag = "VBN" if governor in HAVE | BE else "VBD"
        if (form := inflect(word, tag)) and not form.endswith("ed") and (tag == "VBN" or not governor):
            yield (form,)
    elif analysis.prediction.error[index] < _SURELY_WRONG:
        return
    elif word.endswith("s"):
        singular, plural = inflect(word, "NN"), inflect(word, "NNS")
        # "two luggage" would be no better than "two luggages".
        is_uncountable = singular == plural and (before in PLURAL_QUANTIFIERS | {"one"} or before.isdigit())
        # "the childs shoes" lacks an apostrophe instead.
        may_own = singular != plural and tags_of(analysis.word(index + 1)) & {"NN", "NNS", "JJ"}
        is_noun_with_s = word.removesuffix("s") == singular and not inflect(word, "VBZ")
        if plural and is_noun_with_s and not is_uncountable and not may_own:
            yield (plural,)
    else:
        tag, adverb = _DEGREES["er" if word.endswith("er") else "est"]
        adjective = inflect(word, "JJ") or ""
        if len(adjective) >= _LONG_ADJECTIVE and not inflect(word, tag) and not inflect(word, "VB"):
            yield (adjective,) if before in ("more", "most", "less", "least") else (adverb, adjective)


def _has_rival(word: str, meant: str) -> bool:
    """ "rided" may be a slip for "raided", which is for the model to judge."""
    near = (
        other
        for other in near_spellings(word)
        if other != meant and other[-2:] == word[-2:] and frequency(other) > 20
    )
    return any(spelling_cost(word, other.lower()) <= 1 for other in near)

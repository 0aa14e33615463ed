"""Spellings for a word that is not listed. The detector is a witness here, but not the gate."""

from collections.abc import Iterator
from functools import lru_cache

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.english.coinages import is_derived, is_rare_word
from gec_cli.english.inflections import inflect
from gec_cli.english.misspellings import listed_corrections
from gec_cli.english.slips import spelling_cost
from gec_cli.english.speller import Context, Respelling, respellings
from gec_cli.english.words import is_common_word, is_word, match_case, uses, word_counts
from gec_cli.text.document import Role
from gec_cli.text.tokens import Kind

FEATURE = "speller"

_LIKELY = 0.5
_SURE = 0.9, 0.75
"""In general, and for a typical slip in a long word."""
# A less likely spelling gets this at most, so that it is named only as an alternative.
_ALTERNATIVE = 0.2
_WORTH_NAMING = 0.05
# Unlisted names are many, so a word with a capital is left alone unless the speller is this sure.
_NO_NAME = 0.85, 0.7
"""Inside a sentence, and at its start."""
# For a part of what may be an identifier, as in "read/wrtie" or "max-pakage-size".
_IN_A_COMPOUND = 0.7
_SELDOM = 40
_SHORT, _LONG = 3, 8


def propose(analysis: Analysis) -> Iterator[Change]:
    for index, (word, _, _, kind) in enumerate(analysis.tokens):
        if kind is Kind.WORD and _is_doubtful(word):
            yield from _respelt(analysis, index)
        elif kind is Kind.LITERAL and word.isalpha() and _is_doubtful(word):
            yield from _respelt_literal(analysis, index)


@lru_cache(maxsize=8_000)
def _is_doubtful(word: str) -> bool:
    """ "colum" is listed only as a name, and in lower case is a slip."""
    if not is_word(word):
        return len(word) > 1 and word.isascii()
    return word.islower() and word not in word_counts() and bool(listed_corrections(word))


def _respelt(analysis: Analysis, index: int) -> Iterator[Change]:
    word = analysis.word(index)
    found = [] if _is_deliberate(analysis, index) else _respellings(analysis, index)
    wrong = sum(chance for _, chance in found)
    if wrong < (_NO_NAME[analysis.starts_sentence(index)] if word[0].isupper() else _LIKELY):
        return
    # "maked" is likelier a wrong past tense than a slip for "marked", and other proposers know it.
    is_regularized = word.endswith("ed") and not (inflect(word, "VBD") or "ed").endswith("ed")
    for text, chance in found:
        if chance >= _WORTH_NAMING:
            confidence = chance if chance >= _LIKELY and not is_regularized else min(chance, _ALTERNATIVE)
            stem, meant = (spelling.lower().removesuffix("'s") for spelling in (word, text))
            is_sure = _is_sure(stem, meant, confidence) and not _may_be_foreign(analysis, index)
            words = tuple(match_case(text, word).split())
            named = "misspelling" if is_word(word) and len(words) == 1 else ""
            yield Change(
                analysis,
                index,
                index + 1,
                words,
                confidence,
                Claim.CERTAIN if is_sure else Claim.OFFER,
                named,
            )
    yield Change(analysis, index, index + 1, (word,), wrong, Claim.HINT, "unknown-word")


def _is_deliberate(analysis: Analysis, index: int) -> bool:
    """A part of a full name, or a letter dropped as in "livin'"."""
    word, before, after = (analysis.word(index + step) for step in (0, -1, 1))
    follows_name = before.istitle() and not analysis.starts_sentence(index - 1)
    is_named = follows_name or (before.istitle() and not is_common_word(before))
    if word.istitle() and is_named and analysis.sentence.role != Role.LABEL:
        return True
    return word.endswith("in") and after == "'" and not analysis.is_spaced(index + 1)


def _may_be_foreign(analysis: Analysis, index: int) -> bool:
    """As "facie" is, beside "prima": neither is a listed misspelling, and the other is seldom seen too."""
    word, *neighbours = (analysis.word(index + step) for step in (0, -1, 1))
    return not listed_corrections(word.lower()) and any(
        near.isalpha() and near.islower() and uses(near) < _SELDOM and not listed_corrections(near)
        for near in neighbours
    )


def _is_sure(word: str, meant: str, chance: float) -> bool:
    # A first key is seldom struck twice, while terms often add one: "mmapping" is from "mmap".
    is_typical = spelling_cost(word, meant) < 1 and word[1:] != meant
    if is_rare_word(word) or (is_derived(word) and not is_typical and not listed_corrections(word)):
        return False
    if not listed_corrections(word) and uses(meant) < _SELDOM and " " not in meant:
        # A common word with two slips is as likely as a rare one with one.
        return False
    # Hardly any term is a long word with two letters swapped or one doubled.
    return chance >= _SURE[is_typical and len(word) >= _LONG]


def _respellings(analysis: Analysis, index: int) -> list[Respelling]:
    word, error = analysis.word(index), analysis.prediction.error[index]
    if word.isupper():
        # Capitals are an acronym or a constant, unless the whole sentence has them.
        if not (analysis.is_all_capitals and listed_corrections(word.lower())):
            return []
        word = word.lower()
    suspect = analysis.prediction.suspects.get(index)
    if len(word) < _SHORT and not suspect:
        return []
    context = Context(analysis.word(index - 1), analysis.word(index + 1), analysis.starts_sentence(index))
    return respellings(word, context, error, suspect.replacements if suspect else None)


def _respelt_literal(analysis: Analysis, index: int) -> Iterator[Change]:
    word = analysis.word(index)
    is_part = not {"-", "/"}.isdisjoint(map(analysis.word, (index - 1, index + 1)))
    if is_part and word.islower() and len(word) > _SHORT:
        fixes = listed_corrections(word)
    else:
        # "TThis": the first key was struck twice.
        is_doubled = word[0] == word[1] and word[1:].istitle() and word[1:].lower() in word_counts()
        fixes = [word[1:]] * (is_doubled and len(word) > _SHORT and analysis.starts_sentence(index))
    for text in fixes[:1]:
        yield Change(analysis, index, index + 1, (text,), _IN_A_COMPOUND, Claim.OFFER, "misspelling", text)

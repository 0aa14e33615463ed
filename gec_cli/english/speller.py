"""What an unlisted word was meant to be: one of the words near it, two words, or itself.

Each choice gets a score that is linear in its features, and the chances are their softmax.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from math import exp, log
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gec_cli.english.coinages import coinage_features, is_rare_word
from gec_cli.english.files import SortedTable, lexicon_counts, lexicon_rows
from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.english.inflections import are_related
from gec_cli.english.misspellings import listed_corrections
from gec_cli.english.neighbours import near_spellings
from gec_cli.english.slips import Features, slip_features
from gec_cli.english.words import uses

_MOST_CANDIDATES = 12
# About how many words were counted for the pairs, and the count of a pair that is not listed.
_PAIR_TOTAL, _UNSEEN_PAIR = 1e8, 4
# Odds in nats, set on the dev part of `history`. The fit ignores the list, so as to hold without it.
_LISTED = 3.0, 8.0
"""For a short word, and for any other."""
_SHORT = 3
# The manuals that the fit saw use few of the rare words that scientists do.
_RARE = 2.0


class Context(NamedTuple):
    """Where a word stands."""

    before: str = ""
    after: str = ""
    is_first: bool = False


class Respelling(NamedTuple):
    text: str
    """In lower case, unless it is a name. Run-together words have a space between them."""
    chance: float


@cache
def _pairs() -> SortedTable[int]:
    return lexicon_counts("pairs.tsv")


def pair_count(first: str, second: str) -> int:
    return _pairs().get(f"{first} {second}".lower(), 0)


@cache
def _weights() -> Features:
    return {name: float(weight) for name, weight in lexicon_rows("speller.tsv")}


def _score(features: Features) -> float:
    weights = _weights()
    return sum(weights.get(name, 0.0) * value for name, value in features.items())


def surprise(wrong: str, right: str) -> float:
    """How unlikely this misspelling of that word is, in nats: about 3 for one slip."""
    return -_score(slip_features(wrong, right))


def respellings(
    word: str, context: Context, error: float = 0.0, expected: Mapping[str, float] | None = None
) -> list[Respelling]:
    """The likeliest first. What their chances lack of 1 is the chance that the word is right.

    `error` is the detector's probability that it is wrong, and `expected` its chances for words in its place.
    """
    lower = word.lower()
    listed = listed_corrections(lower)
    if lower.endswith("'s") and not listed:
        return [Respelling(f"{text}'s", chance) for text, chance in respellings(word[:-2], context, error)]
    scores = {text: _score(features) for text, features in choices(word, context, tuple(listed)).items()}
    kept = scores.pop(word) + log(1.02 - error) + _RARE * is_rare_word(lower)
    if not scores:
        return []
    if listed:
        # The list is right, however far away its corrections lie.
        lift = max(*scores.values(), kept - 4) - max(scores[text] for text in listed)
        scores |= {text: scores[text] + lift + _LISTED[len(word) > _SHORT] for text in listed}
    top = max(kept, *scores.values())
    odds = {text: exp(score - top) for text, score in scores.items()}
    wrong = sum(odds.values()) / (sum(odds.values()) + exp(kept - top))
    if expected:
        # The detector says which word fits, but not whether this one is a slip.
        odds = {text: weight * (1 + 30 * expected.get(text.lower(), 0.0)) for text, weight in odds.items()}
    total = sum(odds.values()) or 1.0
    return sorted((Respelling(text, wrong * odds[text] / total) for text in odds), key=lambda r: -r.chance)


def choices(word: str, context: Context, listed: tuple[str, ...] = ()) -> dict[str, Features]:
    """The features of each thing that may have been meant, the word itself included."""
    lower = word.lower()
    found = {
        text: features | _fit(text, context) | {"name for a lower-case word": word.islower() > text.islower()}
        for text, features in _candidates(lower, listed).items()
    }
    found[word] = coinage_features(lower) | {
        "capital": word[0].isupper() and not context.is_first,
        "first capital": word[0].isupper() and context.is_first,
        "beside a capital": word[0].isupper() and context.after.istitle(),
    }
    return found


@lru_cache(maxsize=500)
def _candidates(word: str, listed: tuple[str, ...]) -> dict[str, Features]:
    near = sorted(near_spellings(word), key=lambda text: 4 * OSA.distance(word, text) - log(uses(text) + 1))
    found = {}
    for text in [*near[:_MOST_CANDIDATES], *_splits(word), *listed]:
        first, _, second = text.lower().partition(" ")
        if second and first + second == word:
            is_grammar = first in FUNCTION_WORDS or second in FUNCTION_WORDS
            found[text] = {"split": 1, "split: count": log(pair_count(first, second) + 1)}
            found[text] |= {"split: function word": is_grammar, "split: letter": len(first) == 1}
        else:
            found[text] = slip_features(word, text.lower())
            found[text] |= {"count": log(uses(text) + 1), "inflection": are_related(word, text)}
    return found


def _splits(word: str) -> Iterator[str]:
    halves = ((word[:cut], word[cut:]) for cut in range(1, len(word) - 1))
    for first, second in halves:
        has_function_word = len(first) > 1 and not FUNCTION_WORDS.isdisjoint((first, second))
        if pair_count(first, second) or (has_function_word and min(uses(first), uses(second)) > 50):
            yield f"{first} {second}"


def _fit(text: str, context: Context) -> Features:
    words = text.lower().split()
    return {
        "fits before": _association(context.before.lower(), words[0]),
        "fits after": _association(words[-1], context.after.lower()),
    }


def _association(first: str, second: str) -> float:
    """How much oftener than by chance two words stand side by side, in nats."""
    by_chance = uses(first) * uses(second) / _PAIR_TOTAL
    return log((pair_count(first, second) + _UNSEEN_PAIR) / (by_chance + _UNSEEN_PAIR))

"""Errors at the rates that real writers make them, counted in learner corpora and misspelling lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from gec_cli.corpora.pairs import Pair
from gec_cli.english.grammar import ARTICLES, BE, PREPOSITIONS
from gec_cli.english.inflections import are_related, tags_of
from gec_cli.english.words import is_word
from gec_cli.text.alignment import changes
from gec_cli.text.tokens import tokenize
from gec_cli.training.synthesis.sites import Error

# Added to each word's count, so that an error seen twice in three uses is not taken for a habit.
_SMOOTHING = 30
_MISSPELLING_RATE = 0.01


@dataclass
class MinedErrors:
    rates: dict[str, list[tuple[str, float]]]
    """For a right word, or two, each way to get the last of them wrong, with its chance."""

    def errors_in(self, words: list[str], random: Random, boost: float) -> Iterator[Error]:
        for position, word in enumerate(words):
            # The word before says much about articles and prepositions, so it is used where it is known.
            ways = self.rates.get(f"{words[position - 1]} {word}" if position else word) or self.rates.get(
                word, []
            )
            draw = random.random() / boost
            for wrong, chance in ways:
                draw -= chance
                if draw < 0:
                    yield Error(position, position + 1, wrong, "MINED")
                    break


def mine(pairs: Iterable[Pair], misspellings: Iterable[tuple[str, str]]) -> MinedErrors:
    uses: Counter[str] = Counter()
    errors: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        source, target = (
            [token.text.lower() for token in tokenize(side)] for side in (pair.source, pair.target)
        )
        contexts = [f"{before} {word}" for before, word in zip(["", *target], target, strict=False)]
        uses.update(target + contexts)
        for position, wrong in _lone_errors(source, target):
            errors[target[position]][wrong] += 1
            errors[contexts[position]][wrong] += 1
    rates = {
        right: [(wrong, count / (uses[right] + _SMOOTHING)) for wrong, count in seen.items() if count > 1]
        for right, seen in errors.items()
        if " " not in right or seen.total() >= 4
    }
    spellings = defaultdict(list)
    for wrong, right in misspellings:
        if wrong.isalpha() and not is_word(wrong):
            spellings[right].append(wrong)
    for right, wrongs in spellings.items():
        rates.setdefault(right, []).extend((wrong, _MISSPELLING_RATE / len(wrongs)) for wrong in wrongs)
    return MinedErrors(rates)


def _lone_errors(source: list[str], target: list[str]) -> Iterator[tuple[int, str]]:
    """One-word errors of grammar, spelling or word choice. Commas are too often taste to be copied."""
    links = list(changes(source, target))
    for link in links:
        old, new = source[link.start : link.end], target[link.target_start : link.target_end]
        touches = any(
            other != link and other.start <= link.end and link.start <= other.end for other in links
        )
        if (
            touches
            or len(new) > 1
            or link.target_start == len(target)
            or not target[link.target_start][0].isalpha()
        ):
            continue
        if _is_grammar(old + new):
            yield link.target_start, " ".join(old if new else [*old, target[link.target_start]])
        elif old and new and old[0].isalpha() and not _is_other_tense(old[0], new[0]):
            yield link.target_start, " ".join(old)


def _is_grammar(words: list[str]) -> bool:
    if len(words) == 1:
        return words[0] in ARTICLES | PREPOSITIONS | BE | {"it", "have"}
    return set(words) <= ARTICLES or set(words) <= PREPOSITIONS


def _is_other_tense(wrong: str, right: str) -> bool:
    """Another tense is seldom wrong in a sentence read alone."""
    return is_word(wrong) and are_related(wrong, right) and tags_of(right) == {"VBD"}

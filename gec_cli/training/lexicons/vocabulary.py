"""The words in use: the dictionary's, and the terms that several sources agree on."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from itertools import pairwise
from string import ascii_lowercase

from gec_cli.english.files import lexicon_rows, lexicon_words
from gec_cli.english.inflections import inflect
from gec_cli.english.words import word_counts
from gec_cli.training.lexicons.texts import WORD, Source

# In edited text, a typing error is rarer than its word by more than this.
_TYPO_RATIO = 60
_SHORT = 4
_IZE = re.compile(r"(?<=....)iz(?=(?:e[sdr]?|ers|ing|ations?)$)")
_LEAST_PAIRS = 14


@dataclass
class Usage:
    counts: Counter[str] = field(default_factory=Counter)
    """Weighted by source."""
    sources: Counter[str] = field(default_factory=Counter)

    def add(self, counts: Counter[str], weight: int) -> None:
        self.counts.update({word: count * weight for word, count in counts.items()})
        self.sources.update(counts.keys())

    @classmethod
    def of(cls, sources: Iterable[Source]) -> "Usage":
        usage = cls()
        for sentences, weight in sources:
            usage.add(Counter(WORD.findall("\n".join(sentences))), weight)
        return usage


def vocabulary_rows(
    usage: Usage, rare_words: Set[str], misspellings: Set[str], removed: Counter[str]
) -> Iterator[str]:
    counts, dictionary = usage.counts, set(word_counts())
    known = {word.lower() for word in dictionary} | lexicon_words("foreign.txt") | misspellings
    terms = {
        word
        for word in counts
        if word.isascii()
        and word.isalpha()
        and word.lower() not in known
        and counts[word] > 12 * removed[word]
        and _is_term(word, usage, word in rare_words)
    } | lexicon_words("terms.txt")
    terms |= {_IZE.sub("is", term) for term in terms} - misspellings
    words = terms | {word for word in dictionary if word.isascii() and (word.islower() or counts[word] > 3)}
    for word in sorted(words):
        # A name is listed only where no common word is spelt the same.
        if word.islower() or (word[1:].islower() and word.lower() not in words):
            yield f"{word}\t{counts[word]}"


def _is_term(word: str, usage: Usage, is_rare_word: bool) -> bool:
    count, sources, lower = usage.counts[word], usage.sources[word], word.lower()
    if len(word) < 3 or _is_regularized(lower):
        return False
    if not word.islower():
        is_attested = len(word) > _SHORT and sources >= 2 and count >= 12 and usage.counts[lower] < count
    elif len(word) <= _SHORT:
        is_attested = sources >= 4 and count >= 20
    else:
        is_attested = is_rare_word or (sources >= 2 and count >= 4) or count >= 30
    if not is_attested:
        return False
    ratio = _TYPO_RATIO * (sources if len(word) <= _SHORT else 1 + 2 * is_rare_word)
    return all(usage.counts[other] <= ratio * count for other in _one_slip_from(lower))


def _is_regularized(word: str) -> bool:
    """Such as "catched": common enough in print, and still wrong."""
    stems = (word[:-1], word[:-2], word[:-3]) if word.endswith("ed") else ()
    pasts = (inflect(stem, "VBD") for stem in stems if stem in word_counts())
    return any(past and not past.endswith("ed") for past in pasts)


def _one_slip_from(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]


def rare_word_rows(rare_words: Set[str], removed: Counter[str]) -> Iterator[str]:
    """Without those that editors correct, such as "publically"."""
    everyday = {wrong for _, *wrongs in lexicon_rows("everyday-misspellings.tsv") for wrong in wrongs}
    kept = (word for word in rare_words - everyday if len(word) > 2 and word.isascii() and removed[word] < 2)
    return (f"{word}\t0" for word in sorted(kept) if word.islower() and word.isalpha())


def pair_rows(sources: Iterable[Source]) -> Iterator[str]:
    """Two words that often stand side by side, and how often."""
    counts: Counter[str] = Counter()
    for sentences, weight in sources:
        seen = Counter(pair for sentence in sentences for pair in pairwise(sentence.lower().split()))
        for (first, second), count in seen.items():
            pair = first, second.rstrip(".,:;?!")
            if (count > 1 or weight > 1) and all(w.isascii() and w.replace("'", "").isalpha() for w in pair):
                counts[" ".join(pair)] += count * weight
    return (f"{pair}\t{counts[pair]}" for pair in sorted(counts) if counts[pair] >= _LEAST_PAIRS)

"""Which spellings are English words, and how common each is."""

from functools import cache, lru_cache

from gec_cli.english.files import SortedTable, lexicon_counts, lexicon_rows, lexicon_words

# Nine words in ten are among so many. More would save microseconds, and take megabytes.
_REMEMBERED = 8_000


@cache
def word_counts() -> SortedTable[int]:
    """Every spelling of the dictionary in its own case, with its count in the native corpus."""
    return lexicon_counts("words.tsv")


@cache
def vocabulary() -> SortedTable[int]:
    """The words in use, technical and scientific terms included, with their counts over all genres."""
    return lexicon_counts("vocabulary.tsv")


@lru_cache(_REMEMBERED)
def is_word(word: str) -> bool:
    """Whether it is listed in any usual case; a possessive is as good as its noun."""
    counts = word_counts()
    lower = word.lower().removesuffix("'s")
    if lower in counts or word in counts or lower.capitalize() in counts or lower.upper() in counts:
        return True
    return lower in vocabulary() or word.removesuffix("'s") in vocabulary()


@lru_cache(_REMEMBERED)
def frequency(word: str) -> int:
    counts = word_counts()
    return counts.get(word.lower(), 0) + counts.get(word.capitalize(), 0)


@lru_cache(_REMEMBERED)
def uses(word: str) -> int:
    """Its count in the vocabulary, where `frequency` counts everyday text alone."""
    return vocabulary().get(word) or vocabulary().get(word.capitalize(), 0)


@lru_cache(_REMEMBERED)
def is_common_word(word: str) -> bool:
    """Whether it is mostly written in lower case, unlike a name."""
    counts = word_counts()
    lower = word.lower().removesuffix("'s")
    return lower in counts and counts[lower] >= counts.get(lower.capitalize(), 0)


def match_case(word: str, model: str) -> str:
    """`word` with the capitals of the word that it replaces."""
    if word.partition("'")[0] == "i":
        return capitalize(word)
    if model.partition("'")[0] == "I":
        return word
    if len(model) > 1 and model.isupper():
        return word.upper()
    return capitalize(word) if model[:1].isupper() else word


def usual_case(word: str, model: str) -> str:
    """A lower-case word as it is listed ("English"), with the capitals of the word that it replaces."""
    return match_case(capitalize(word) if _has_capital(word) else word, model)


@lru_cache(2_000)
def _has_capital(word: str) -> bool:
    return word not in word_counts() and capitalize(word) in word_counts()


def is_technical_term(word: str) -> bool:
    return word.lower() in _technical_terms()


@cache
def _technical_terms() -> frozenset[str]:
    return lexicon_words("terms.txt")


def capitalize(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def confusables() -> dict[str, list[str]]:
    """For a lower-case word, those that writers put in its place."""
    found: dict[str, list[str]] = {}
    for row in lexicon_rows("confusables.tsv"):
        for word in row:
            found.setdefault(word, []).extend(other for other in row if other != word)
    return found

"""Which spellings are English words, and how common each is."""

from functools import cache

from gec_cli.english.files import lexicon_text


@cache
def word_counts() -> dict[str, int]:
    """Every listed spelling in its own case, with its count in the native corpus."""
    cells = lexicon_text("words.tsv").split()
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


def is_word(word: str) -> bool:
    """Whether it is listed in any usual case; a possessive is as good as its noun."""
    counts = word_counts()
    lower = word.lower().removesuffix("'s")
    return lower in counts or word in counts or lower.capitalize() in counts or lower.upper() in counts


def frequency(word: str) -> int:
    counts = word_counts()
    return counts.get(word.lower(), 0) + counts.get(word.capitalize(), 0)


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


def capitalize(text: str) -> str:
    return text[:1].upper() + text[1:]

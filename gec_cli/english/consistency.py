"""Words that a text spells in two ways. The majority wins, and where there is none, the first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.english.spelling import dialect_spellings
from gec_cli.english.words import is_common_word, word_counts

WORD = re.compile(r"(?<![\w./\\@#$:=<`-])[A-Za-z]+(?:-[A-Za-z]+)*(?![\w/\\@(=>`-]|[.:]\w)")
"""A word or a hyphenated compound that is no part of a path, an address or an identifier."""

# Each is a choice of its own: Oxford writes "colour" with "organize", and many Americans write "labelled".
_HABITS = {
    "ize": re.compile(r"iz(?:e|ing|ation|able)"),
    "single l": re.compile(r"[aeiou]l(?:ed|ing|ers?)$"),
    "color": re.compile(r"or(?:s|ed|ing|al|ally|ful|ites?|abl[ey]|hoods?)?$|[tb]er(?:s|ed)?$|yz|enses?$"),
}
_LEAST_MAJORITY = 3
# With the hyphen, these are other words.
_OTHER_WORDS = frozenset(
    """recover recovered recreation reform reformed release released resent reserve resign resigned resolve
    resolved resort resorted restore recollect recount relay remark remarked repair research represent coop
    unionized""".split()
)


class Variant(NamedTuple):
    """A spelling that the rest of the text writes as `usual`."""

    usual: str
    kind: str


def variants(counts: Counter[str], with_dialects: bool = True) -> dict[str, Variant]:
    """`counts` has the text's words as they are written, in the order of their first use."""
    found = {word: Variant(usual, "inconsistent-case") for word, usual in _cases(counts)}
    found |= {word: Variant(usual, "inconsistent-hyphenation") for word, usual in _hyphenations(counts)}
    if with_dialects:
        found |= {word: Variant(usual, "mixed-dialects") for word, usual in _dialects(counts)}
    return found


def _dialects(counts: Counter[str]) -> Iterator[tuple[str, str]]:
    british, american = dialect_spellings("british"), dialect_spellings("american")
    habits: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for word in counts:
        if word in british or word in american:
            spelling = american.get(word, word)
            habit = next((name for name, marks in _HABITS.items() if marks.search(spelling)), spelling)
            habits[habit][word in american].append(word)
    for sides in habits.values():
        fewer, more = sorted(sides, key=lambda side: sum(counts[word] for word in side))
        minority, majority = (sum(counts[word] for word in side) for side in (fewer, more))
        for word in fewer:
            twin = british.get(word) or american[word]
            if majority >= max(_LEAST_MAJORITY, 2 * minority) or (counts[twin] and majority > minority):
                yield word, twin


def _hyphenations(counts: Counter[str]) -> Iterator[tuple[str, str]]:
    places = {word: place for place, word in enumerate(counts)}
    for word in counts:
        first, hyphen, second = word.partition("-")
        closed = first + second
        if not hyphen or closed not in counts or not word.islower() or closed in _OTHER_WORDS:
            continue
        if (len(first) > 1 or first == "e") and closed not in FUNCTION_WORDS and "-" not in second:
            usual = max(word, closed, key=lambda spelling: (counts[spelling], -places[spelling]))
            yield (closed if usual == word else word), usual


def _cases(counts: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Nobody types a capital inside a word by accident, so "GitHub" never gives way to "Github"."""
    marked = {
        word: count for word, count in counts.items() if word[1:] != word[1:].lower() and "-" not in word
    }
    usual = {word.lower(): word for word in sorted(marked, key=marked.__getitem__)}
    for word, count in counts.items():
        name = usual.get(word.lower(), word)
        if name == word or len(word) < 4 or is_common_word(word) or word.isupper():
            continue
        if name.isupper() and (word.islower() or word in word_counts() or word.lower() in counts):
            # A command, a file's ending, or a name that a heading has in capitals.
            continue
        if word.removesuffix("s") != name.removesuffix("s").capitalize() and not word.islower():
            is_outnumbered = counts[name] > count
        else:
            is_outnumbered = counts[name] >= (4 * count if word.islower() else max(count, 2))
        if is_outnumbered:
            yield word, name

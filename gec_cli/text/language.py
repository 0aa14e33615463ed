"""Whether a sentence is English prose, and not another language or a line of code."""

import re
from functools import cache

from gec_cli.english.files import lexicon_words
from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.english.misspellings import listed_misspellings
from gec_cli.english.neighbours import near_spellings
from gec_cli.english.slips import spelling_cost
from gec_cli.english.words import frequency, is_word
from gec_cli.text.tokens import PLACEHOLDER, Kind, Token

# Short English words that other languages use as much, and so prove nothing.
_SHARED = frozenset(
    "a i in is on an was so me no do to as he we am an of for at her die den also will war hat man en".split()
)

COMMANDS = frozenset(
    """apt brew cargo cat cd chmod cp curl docker echo export find git go grep ls make mkdir mv node npm pip
    python python3 rm ssh sudo tar wget yarn""".split()
)
_CODE_LINE = re.compile(
    rf"""(?:if|elif|for|while|with|def|class|try|except|return|let|const|var)\b.*[^\w\s,.'].*[:;{{]$
    | (?:if|elif|while)\ \w\ .*:$ | from\ [\w.]+\ import\b | import\ [\w.]+(?:$|\ as\ )
    | [\w.]+(?:\([^s]|\ [-+*:]?=\ ) | [$}}{{]\  | .*(?:\ &&\ |\ \|\|\ |[{{}}]$|\);$)
    | (?:{"|".join(sorted(COMMANDS - {"find", "go", "make", "export", "cat", "node"}))})\ .*[^.!?]$""",
    re.VERBOSE,
)


def is_prose(text: str, tokens: list[Token]) -> bool:
    return not (len(text) <= 200 and _CODE_LINE.match(text)) and is_english(tokens)


@cache
def foreign_words() -> frozenset[str]:
    """The commonest words of other languages in the Latin alphabet."""
    return lexicon_words("foreign.txt")


def is_english(tokens: list[Token]) -> bool:
    opaque = Kind.OPAQUE
    code = sum(kind is opaque and text != PLACEHOLDER for text, _, _, kind in tokens)
    words = [text for text, _, _, kind in tokens if text[0].isalpha() and kind is not opaque]
    if not words or code >= len(words):
        return False
    english = foreign = 0.0
    unknown: list[str] = []
    for position, written in enumerate(words):
        if english > foreign + len(unknown) + 1.5 * (len(words) - position):
            # No words that are left could outweigh it.
            return True
        word = written.lower()
        if word in _SHARED and written != "I":
            english += 0.4
        elif position and written[0].isupper() and word not in FUNCTION_WORDS and word.isascii():
            continue
        elif word in foreign_words() or max(word) >= "\u0250":
            foreign += 1.5
        elif word in FUNCTION_WORDS:
            english += 1.5
        elif frequency(word) >= 5 or word in listed_misspellings() or (word.endswith("'s") and is_word(word)):
            english += 1
        elif not is_word(word):
            unknown.append(word)
    if english > foreign + len(unknown):
        return True
    # A bad speller's words are close to English ones.
    strange = sum(len(word) < 4 or not word.isascii() or not _is_one_slip(word) for word in unknown[:50])
    return english > foreign + 0.3 * len(unknown) + 0.7 * strange


def _is_one_slip(word: str) -> bool:
    return any(spelling_cost(word, other.lower()) <= 1 for other in near_spellings(word))

"""A place in a correct sentence where an error could go, and what surrounds it."""

from functools import lru_cache
from typing import NamedTuple

from gec_cli.english.grammar import FUNCTION_WORDS, MID_ADVERBS, expand
from gec_cli.english.inflections import tags_of


class Error(NamedTuple):
    """Words `start:end` of the correct sentence are miswritten as `text`."""

    start: int
    end: int
    text: str
    type: str
    keeps_case: bool = True


@lru_cache(maxsize=100_000)
def open_class_tags(word: str) -> frozenset[str]:
    """What a word might be. No tagger runs here: the generators look for contexts that leave little doubt."""
    return frozenset() if word in FUNCTION_WORDS else frozenset(tags_of(word))


class Site(NamedTuple):
    words: list[str]
    """In lower case."""
    written: list[str]
    position: int

    @property
    def word(self) -> str:
        return self.words[self.position]

    def at(self, offset: int) -> str:
        index = self.position + offset
        return self.words[index] if 0 <= index < len(self.words) else ""

    def tags(self, offset: int = 0) -> frozenset[str]:
        return open_class_tags(self.at(offset))

    @property
    def governor(self) -> str:
        """The word before this one, looking past adverbs and into contractions."""
        offset = -1
        while self.at(offset) in MID_ADVERBS or self.at(offset).endswith("ly"):
            offset -= 1
        parts = expand(self.at(offset))
        return parts[0] if parts[-1] == "not" else parts[-1]

    def becomes(self, text: str | None, kind: str, length: int = 1) -> Error | None:
        return None if text is None else Error(self.position, self.position + length, text, kind)

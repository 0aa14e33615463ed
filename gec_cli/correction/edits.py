"""A proposal changes tokens; an edit is the same change in the sentence's characters, with its verdict."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gec_cli.confusion.classifiers import Suggestion
from gec_cli.detector.detector import Prediction
from gec_cli.english.sounds import indefinite_article
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import Token


class Proposal(NamedTuple):
    """Tokens `start:end` should be `words`."""

    start: int
    end: int
    words: tuple[str, ...]
    operation: str
    chance: float
    """As its proposer sees it."""

    @property
    def adds_comma(self) -> bool:
        return self.start == self.end and self.words == (",",)


class Edit(NamedTuple):
    start: int
    end: int
    text: str | None
    """None where something is wrong and no fix is known."""
    rule: str
    message: str
    confidence: float
    safe: bool
    scores: tuple[tuple[str, float], ...] = ()
    passes: int = 1
    """How many fixes it was put together from."""
    last_pass: int = 0


@dataclass
class Reading:
    """A sentence with what the detector made of it."""

    sentence: Sentence
    tokens: list[Token]
    prediction: Prediction = field(repr=False)
    dialect: str | None = None
    known_words: Container[str] = field(default=(), repr=False)
    """The words that the heads can write."""
    suggestions: Sequence[Suggestion] = ()

    @cached_property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens]

    @cached_property
    def first_word(self) -> int:
        return next((index for index, token in enumerate(self.tokens) if token.text[0] not in "\"'([*"), 0)

    @cached_property
    def is_all_capitals(self) -> bool:
        return self.sentence.text.isupper() and len(self.tokens) > 3

    @cached_property
    def total_error(self) -> float:
        return sum(self.prediction.error)

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def old_words(self, proposal: Proposal) -> list[str]:
        return self.words[proposal.start : proposal.end]

    def article_before(self, word: str) -> str | None:
        """ "a" or "an", if its sound is known. Among other capitals, it is no initialism."""
        return indefinite_article(word.lower() if self.is_all_capitals else word)

    def is_spaced(self, index: int) -> bool:
        """Whether there is a space before this token. The ends of the sentence count as spaces."""
        return not 0 < index < len(self.tokens) or self.tokens[index].start > self.tokens[index - 1].end

    def starts_sentence(self, index: int) -> bool:
        before = self.word(index - 1)
        opens_quotation = before in ('"', "'") and not self.is_spaced(index)
        return (
            index <= self.first_word
            or before in (".", "!", "?")
            or (opens_quotation and self.word(index)[:1].isupper())
        )

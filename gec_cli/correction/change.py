"""A change to a sentence's tokens. Proposers make them, scoring weighs them and the policy judges them."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.classifying import classify
from gec_cli.correction.kinds import KINDS, Kind
from gec_cli.text.alignment import changes

_SURFACE_RULES = ("spelling", "punctuation", "capitalization")


class Claim(IntEnum):
    """What a proposer says of its change. Of two that propose the same one, the higher claim stands."""

    POSSIBLE = 0
    """Its confidence is a score, which is weighed with the detector's. With the others, it is final."""
    HINT = 1
    """The old words are wrong, and no fix is known. `new` repeats them."""
    OFFER = 2
    """It is never applied unasked."""
    CERTAIN = 3
    """It needs no judgement from the detector."""


@dataclass(eq=False)
class Change:
    """Tokens `start:end` should be `new`."""

    analysis: Analysis = field(repr=False)
    start: int
    end: int
    new: tuple[str, ...]
    confidence: float = 1.0
    claim: Claim = Claim.POSSIBLE
    named: str = ""
    """The name of its kind, where the proposer knows more than the words show."""
    text: str | None = None
    """The exact characters for those tokens, where the proposer sets the spaces itself."""
    message: str = ""
    """Stands in for its kind's message."""
    scores: dict[str, float] = field(default_factory=dict)
    """What each proposer and the detector made of it."""

    def __post_init__(self) -> None:
        self.old = tuple(self.analysis.words[self.start : self.end])
        self.before, self.after = self.analysis.word(self.start - 1), self.analysis.word(self.end)

    @cached_property
    def kind(self) -> Kind:
        return KINDS[self._whole_kind] if self._whole_kind else self.parts[0].kind

    @property
    def parts(self) -> list["Change"]:
        """Itself or, if no one kind covers it, the change to each word."""
        return [self] if self._whole_kind else self._word_by_word

    @cached_property
    def _word_by_word(self) -> list["Change"]:
        links = changes([word.lower() for word in self.old], [word.lower() for word in self.new])
        return [Change(self.analysis, self.start + a, self.start + b, self.new[c:d]) for a, b, c, d in links]

    @cached_property
    def _whole_kind(self) -> str | None:
        return self.named or classify(self)

    @property
    def is_grammar(self) -> bool:
        """Whether it bears on the words around it."""
        return self.kind.rule not in _SURFACE_RULES

    @property
    def is_mechanical(self) -> bool:
        """Whether it is right whatever the rest of the sentence says."""
        is_local = not self.is_grammar or self.kind.name in ("a-or-an", "doubled-word")
        return self.claim == Claim.CERTAIN and is_local

    @property
    def adds_comma(self) -> bool:
        return not self.old and self.new == (",",)

    def touches(self, start: int, end: int) -> bool:
        return self.start <= end and start <= self.end

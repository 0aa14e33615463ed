"""A paragraph as the text it shows, tied to the elements that show it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate

from gec_cli.text.document import Role
from gec_cli.text.docx.markup import Element
from gec_cli.text.docx.styles import Hint


class Kind(Enum):
    PROSE = auto()
    FIXED = auto()
    """Read, but never edited: a tab, a non-breaking hyphen, a drop cap."""
    BREAK = auto()
    OPAQUE = auto()
    """Read as a placeholder."""
    UNREAD = auto()
    """No part of its sentence: a raised citation number."""


@dataclass(eq=False)
class Wrapper:
    """A link, a field or a content control. New text at its edge goes outside it."""

    first: Element
    last: Element


@dataclass(slots=True, eq=False)
class Span:
    text: str
    kind: Kind
    element: Element
    wrapper: Wrapper | None = None
    hints: tuple[Hint, ...] = ()


@dataclass
class Paragraph:
    spans: list[Span]
    role: Role
    quoted: bool
    copies: list["Paragraph"] = field(default_factory=list)
    """A text box is stored twice, once for older programs, and both must change alike."""

    @cached_property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @cached_property
    def offsets(self) -> list[int]:
        """Where each span starts in `text`, then its length."""
        return [0, *accumulate(len(span.text) for span in self.spans)]

    def span_at(self, offset: int) -> int:
        return bisect_right(self.offsets, offset) - 1

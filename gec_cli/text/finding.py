"""What the checker reports, and how it is applied."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

RULES = (
    "article",
    "preposition",
    "agreement",
    "verb-form",
    "tense",
    "noun-number",
    "spelling",
    "punctuation",
    "capitalization",
    "word-order",
    "word-choice",
    "missing-word",
    "extra-word",
    "other",
)

TokenProbability = tuple[int, int, float]
"""A token's start and end, and the detector's probability that it is wrong."""


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Alternative(NamedTuple):
    """Another likely fix for the same error."""

    replacement: str
    """What the finding's `original` becomes."""
    splices: tuple[Splice, ...]


@dataclass(frozen=True)
class Finding:
    """One error. Offsets count code points from 0; where something is missing, `start` equals `end`."""

    start: int
    end: int
    line: int
    column: int
    original: str
    replacement: str | None
    """What `original` becomes, markup and line breaks included; None where no fix is known."""
    safe: bool
    """Whether `correct` applies it unasked."""
    rule: str
    message: str
    confidence: float
    scores: dict[str, float] = field(default_factory=dict, hash=False)
    """What the detector and each proposer made of it, by name."""
    splices: tuple[Splice, ...] = ()
    """The replacement as the smallest changes to the source, each inside one run of prose."""
    kind: str = ""
    """The finer kind of error, under its rule."""
    alternatives: tuple[Alternative, ...] = ()
    held_back: str | None = None
    """Why its fix is only offered; None if it is applied, or if there is no fix."""


def splice(text: str, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the splices made. They must not overlap."""
    parts = []
    for change in sorted(splices, key=lambda change: change[:2]):
        parts += [text[start : change.start], change.text]
        start = change.end
    return "".join([*parts, text[start:end]])


def all_applied(findings: Iterable[Finding]) -> list[Finding]:
    """As `--unsafe-fixes` has them."""
    return [
        replace(finding, safe=True, held_back=None) if finding.splices else finding for finding in findings
    ]


def apply(text: str, findings: Iterable[Finding], unsafe: bool = False) -> str:
    return splice(
        text, (change for finding in findings if finding.safe or unsafe for change in finding.splices)
    )

"""What checking a sentence gives. Front ends keep these, and pass them between processes."""

from typing import NamedTuple

from gec_cli.text.finding import Splice


class Edit(NamedTuple):
    """A finding in its sentence's characters."""

    start: int
    end: int
    text: str | None
    """None where something is wrong and no fix is likely enough."""
    rule: str
    message: str
    confidence: float
    safe: bool
    scores: tuple[tuple[str, float], ...] = ()
    kind: str = ""
    held_back: str | None = None
    alternatives: tuple[Splice, ...] = ()

    def shifted(self, by: int) -> "Edit":
        if not by:
            return self
        others = tuple(Splice(start + by, end + by, text) for start, end, text in self.alternatives)
        return self._replace(start=self.start + by, end=self.end + by, alternatives=others)

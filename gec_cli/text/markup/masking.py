"""A stand-in for a source, of the same length, in which a dialect's additions are plain Markdown."""

from gec_cli.errors import GecError
from gec_cli.text.finding import Splice, splice

_RULE = "\n___\n"
# The parser builds its whole tree at once, with a node or two for each of these.
_MARKS = "\n*_~`[]|<$&\\"
MOST_MARKS = 5_000_000


class Mask:
    """Offsets in its text are offsets in the source, so the Markdown parser can read any dialect."""

    def __init__(self, source: str) -> None:
        if sum(map(source.count, _MARKS)) > MOST_MARKS:
            raise GecError(f"has more than {MOST_MARKS:,} line breaks and marks of Markdown")
        self.source = source
        self.placeholders: list[tuple[int, int]] = []
        self.comments: list[Splice] = []
        self._fillers: list[Splice] = []

    @property
    def text(self) -> str:
        return splice(self.source, self._fillers)

    def put(self, start: int, filler: str) -> None:
        """No two fillers may overlap."""
        self._fillers.append(Splice(start, start + len(filler), filler))

    def blank(self, start: int, end: int) -> None:
        self.put(start, " " * (end - start))

    def divide(self, start: int, end: int) -> None:
        """No sentence runs through this span, though one may run into it or on from it."""
        self.put(start, (_RULE if end - start >= len(_RULE) else "").ljust(end - start, "\n"))

    def hide(self, start: int, end: int) -> None:
        """This span stands in its sentence as a placeholder."""
        self.put(start, "x" * (end - start))
        self.placeholders.append((start, end))

r"""Commands that stand for the ends of a formula or a listing, as \be and \ee do for an equation."""

import re
from bisect import bisect_left
from collections import defaultdict

from gec_cli.text.markup import latex_commands as known

_DEFINITION = re.compile(
    r"""\\(?:(?:re)?newcommand\*?|providecommand|def) \s*+\{?\s*+ \\(?P<name>[a-zA-Z]++) \s*+\}?\s*+ \{\s*+
    \\(?: (?P<side>begin|end)\s*+\{(?P<environment>[a-zA-Z]++\*?)\} | (?P<bracket>[\[\]]) ) \s*+\}""",
    re.VERBOSE,
)
_COMMAND = re.compile(r"\\(?:([a-zA-Z]++)|.)|%[^\r\n]*+", re.DOTALL)
# A partner further off than this belongs to something else.
_LONGEST = 10_000


class Shorthands:
    """Those that the file defines, and the customary ones, whose definitions may be in another file."""

    def __init__(self, source: str) -> None:
        self._closers = {name: {"e" + name[1:]} for name in known.DISPLAY_SHORTHANDS}
        ends: dict[str, set[str]] = defaultdict(set)
        for match in _DEFINITION.finditer(source):
            environment = match["environment"] or "displaymath"
            if match["side"] == "end" or match["bracket"] == "]":
                ends[environment].add(match["name"])
            elif environment.removesuffix("*") in known.READ:
                self._closers.pop(match["name"], None)
            else:
                self._closers[match["name"]] = ends[environment]
        self._ends: dict[str, list[int]] = defaultdict(list)
        for command in _COMMAND.finditer(source):
            self._ends[command[1]].append(command.end())

    def end_of(self, name: str, at: int) -> int | None:
        """After the partner of the command `name`, which ends at `at`; None if it opens nothing."""
        following = []
        for closer in self._closers.get(name, ()):
            ends = self._ends[closer]
            index = bisect_left(ends, at)
            following += ends[index : index + 1]
        return min((end for end in following if end - at <= _LONGEST), default=None)

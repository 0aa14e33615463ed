r"""The commands that a LaTeX project defines, and which of them only pass text through, as \red{...} does."""

import re
from collections.abc import Callable, Iterator, Mapping

from gec_cli.errors import GecError
from gec_cli.text.document import Document
from gec_cli.text.markup import latex_scanning as scan

_DEFINITION = re.compile(
    r"""\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|newrobustcmd)\*? \s*+\{?\s*+
        \\(?P<name>[a-zA-Z]++) \s*+\}?\s*+
        (?:\[(?P<count>\d)\]\s*+ (?P<default>\[[^\[\]]{0,200}+\]\s*+)?)? (?=\{)
    | \\(?:New|Renew|Provide|Declare)DocumentCommand \s*+\{?\s*+ \\(?P<parsed>[a-zA-Z]++) \s*+\}?\s*+
        \{(?P<letters>[ +m]*+)\}\s*+ (?=\{)
    | \\g?def\s*+\\(?P<primitive>[a-zA-Z]++) \s*+ (?P<parameters>(?:\#\d)*+) \s*+ (?=\{)
    | \\. | %[^\r\n]*+""",
    re.VERBOSE,
)
_PROBE = "Probe"
_LONGEST_BODY = 500

Reader = Callable[[str, Mapping[str, str]], Document]


def defined_macros(source: str, read: Reader) -> dict[str, str]:
    """With its arguments as in `latex_commands.REVISIONS`; with none if it does not pass text through."""
    macros: dict[str, str] = {}
    for name, count, optional, body in _definitions(source):
        if not count:
            # \newcommand{\red}{\textcolor{red}} leaves its argument to the last command in it.
            count, body = 1, body + "{#1}"
        passes = _passes_through(body, count, lambda text: read(text, macros))
        macros[name] = "-" * (count - optional - 1) + "+" if passes and count > optional else ""
    return macros


def _definitions(source: str) -> Iterator[tuple[str, int, bool, str]]:
    """Each name, how many arguments it takes, whether the first is optional, and its body."""
    for match in _DEFINITION.finditer(source):
        if name := match["name"] or match["parsed"] or match["primitive"]:
            count = int(match["count"] or 0) + (match["letters"] or "").count("m")
            rest = source[match.end() : match.end() + _LONGEST_BODY]
            body = rest[1 : scan.group_end(rest, 0) - 1]
            yield name, count + len(match["parameters"] or "") // 2, bool(match["default"]), body


def _passes_through(body: str, last: int, read: Callable[[str], Document]) -> bool:
    """Whether the body reads as its last argument and nothing else. One that is used twice may be a key."""
    if body.count(f"#{last}") != 1:
        return False
    try:
        blocks = read(re.sub(r"#\d", " Other", body.replace(f"#{last}", f" {_PROBE}"))).blocks
    except GecError:
        return False
    return [block.text for block in blocks] == [_PROBE]

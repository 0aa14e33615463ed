r"""The commands that a LaTeX project defines, and which of them only pass text on, as \red{...} does."""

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
_MARK_BY_BLOCKS = {
    (f"Seen in {_PROBE} then",): "+",
    ("Seen in then",): "-",
    ("Seen in then", _PROBE): "^",
    ("Seen in", _PROBE, "then"): "#",
}
_WITH_PHRASE = re.compile(r"\\([a-zA-Z]++)(?:\[[^\[\]]{0,200}+\]|\{[^{}\s]{0,200}+\})*+\{[^{}\s]{0,200}+\s")
_LONGEST_BODY = 500

Reader = Callable[[str, Mapping[str, str]], Document]


def defined_macros(source: str, read: Reader) -> dict[str, str]:
    """With its arguments as in `latex_commands.REVISIONS`; with none if it is to stand as a placeholder."""
    macros: dict[str, str] = {}
    may_mark_names: dict[str, bool] = {}
    for name, count, optional, body in _definitions(source):
        if count:
            last = _last_argument(body, count, lambda text: read(text, macros))
        else:
            # \newcommand{\red}{\textcolor{red}} leaves its argument to the last command in it.
            count, last = 1, _last_argument(body + "{#1}", 1, lambda text: read(text, macros)).strip("-")
        macros[name] = "-" * (count - optional - 1) + last if last and count > optional else ""
        may_mark_names[name] = last == "+" and "color" not in body
    # One that is only ever given a single word marks names, as \module{tcp} does. Colour marks revisions.
    with_phrase = set(_WITH_PHRASE.findall(source))
    return {
        name: "" if may_mark_names[name] and name not in with_phrase else arguments
        for name, arguments in macros.items()
    }


def _definitions(source: str) -> Iterator[tuple[str, int, bool, str]]:
    """Each name, how many arguments it takes, whether the first is optional, and its body."""
    for match in _DEFINITION.finditer(source):
        if name := match["name"] or match["parsed"] or match["primitive"]:
            count = int(match["count"] or 0) + (match["letters"] or "").count("m")
            rest = source[match.end() : match.end() + _LONGEST_BODY]
            body = rest[1 : scan.group_end(rest, 0) - 1]
            yield name, count + len(match["parameters"] or "") // 2, bool(match["default"]), body


def _last_argument(body: str, last: int, read: Callable[[str], Document]) -> str:
    """Tries the body inside a sentence, to see what becomes of its last argument."""
    # One that is used twice may be a key.
    if body.count(f"#{last}") > 1:
        return ""
    filled = re.sub(r"#\d", " Other", body.replace(f"#{last}", f" {_PROBE}"))
    try:
        blocks = read(f"Seen in {filled}%\n{{}} then").blocks
    except GecError:
        return ""
    texts = tuple(" ".join(block.text.split()) for block in blocks)
    return "" if any(block.quoted for block in blocks) else _MARK_BY_BLOCKS.get(texts, "")

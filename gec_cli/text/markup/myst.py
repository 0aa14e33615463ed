"""MyST's directives: prose is read and code is not, whichever kind of fence is around it."""

import re
from collections.abc import Iterator

from gec_cli.text.markup import sphinx
from gec_cli.text.markup.masking import Mask

_PROSE = sphinx.ADMONITIONS | sphinx.VERSIONS | sphinx.CONTAINERS
_FENCE = re.compile(
    r"""(?<![^\r\n\ufeff]) [ \t>]*+ (?:(?:[-*+]|\d++[.)])[ \t]++)? (?P<fence>`{3,}+|~{3,}+|:{3,}+) [ \t]*+
    (?P<info>(?:\{(?:\w++:)?(?P<directive>\w[\w-]*+)\})? [^\r\n]*+)""",
    re.VERBOSE,
)
_YAML_OPTIONS = re.compile(r"(?:\r\n?+|\n)([ \t>]*+---[ \t]*+[\r\n].{0,2000}?[\r\n][ \t>]*+---)", re.DOTALL)


def mask_directives(mask: Mask, start: int, end: int) -> None:
    """Afterwards every prose directive has a fence of colons, which the parser does not take for code."""
    fences = _FENCE.finditer(mask.source, start, end)
    around: list[re.Match[str]] = []
    for fence in fences:
        if around and _closes(fence, around[-1]):
            _open_up(mask, around.pop(), fence)
        elif (fence["directive"] or "").lower() in _PROSE:
            around.append(fence)
        elif fence["fence"][0] == ":":
            if fence["directive"]:
                closer = _closer(fence, fences)
                mask.blank(fence.end(), closer.start() - 1 if closer else end)
        elif fence["fence"][0] == "~" or "`" not in fence["info"]:
            closer = _closer(fence, fences)
            # The same line may end the directive around the code, which then is left as it is.
            if closer and around and _closes(closer, around[-1]):
                around.pop()


def _closes(fence: re.Match[str], opener: re.Match[str]) -> bool:
    return not fence["info"] and fence["fence"].startswith(opener["fence"])


def _closer(opener: re.Match[str], fences: Iterator[re.Match[str]]) -> re.Match[str] | None:
    return next((fence for fence in fences if _closes(fence, opener)), None)


def _open_up(mask: Mask, opener: re.Match[str], closer: re.Match[str]) -> None:
    for fence in (opener, closer):
        mask.put(fence.start("fence"), ":" * len(fence["fence"]))
    options = _YAML_OPTIONS.match(mask.source, opener.end(), closer.start())
    if options and not _FENCE.search(options[1]):
        mask.blank(*options.span(1))

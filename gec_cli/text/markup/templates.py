"""What site generators and MathJax add to Markdown and HTML, and their parsers take for prose."""

import re
from collections.abc import Iterable

# No pattern looks past another of its own openers, so that unclosed ones cannot make the search quadratic.
_FOREIGN = re.compile(
    r"""\{%-?\s*+(?P<tag>highlight|comment)\b (?:(?!\{%-?\s*+(?:end)?(?P=tag)).)*+
      \{%-?\s*+end(?P=tag)[^{}]*+\}
    | \{\{[<%]\s*+highlight\b (?:(?!\{\{).)*+ \{\{[<%]\s*+/highlight[^{}]*+\}\}
    | \{\{ [^{}]*+ \}\} | \{% [^{}]*+ (?<=%)\} | \{\# [^{}]*+ (?<=\#)\}
    | (?<![^\n\r])[ \t>]*+\$\$[ \t]*+[\r\n] (?:(?!\$\$).)*+ \$\$
    | \\\( (?:(?!\\[()]|\n\s*+\n).)*+ \\\)
    | \\\[(?=\s|[^\]\[]*?[=^\\][^\]\[]) (?:(?!\\[\[\]]|\n\s*+\n).)*+ \\\]
    | \\begin\{(?P<name>[a-zA-Z]++\*?)\} (?:(?!\\(?:begin|end)\{(?P=name)\}).){0,5000}+ \\end\{(?P=name)\}""",
    re.VERBOSE | re.DOTALL,
)
_FRONT_MATTER = re.compile(
    r"\ufeff?(?:(---|\+\+\+)[ \t]*+[\r\n].*?(?<=[\r\n])(?:\1|\.\.\.)[ \t]*+(?![^\r\n]))?", re.DOTALL
)


def foreign_spans(source: str, *more: re.Pattern[str]) -> list[tuple[int, int]]:
    """Template tags, formulas and the matches of `more`, in order and without overlaps."""
    return merged(match.span() for pattern in (_FOREIGN, *more) for match in pattern.finditer(source))


def merged(overlapping: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end in sorted(overlapping):
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def body_start(source: str) -> int:
    """Where the text starts, after a byte order mark and YAML or TOML front matter."""
    match = _FRONT_MATTER.match(source)
    return match.end() if match else 0

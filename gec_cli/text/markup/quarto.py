"""Reads Quarto and R Markdown: Pandoc's Markdown, with cells of code that knitr or Jupyter runs."""

import re

from gec_cli.text.document import Document
from gec_cli.text.markup.markdown import read_masked
from gec_cli.text.markup.masking import Mask
from gec_cli.text.markup.templates import body_start

_BREAK = r"(?:\r\n?+|\n)"
_REST = r"[^\r\n]*+"
_COLUMNS = rf"[ ]*+-{{2,}}+(?:[ ]++-{{2,}}+)++[ ]*+(?={_BREAK})"
_ROW = rf"{_BREAK}[ \t]*+\S{_REST}"
_DASHES = r"[ ]*+-{3}"
_PANDOC = re.compile(
    rf"""(?:(?<![^\r\n])|(?<=\A\ufeff)) (?:
        [ \t>]*+ (?:(?:[-*+]|\d++[.)])[ ]++)?
            (?P<fence>`{{3,}}+(?=[ ]*+\{{|[^`\r\n]*+(?!`))|~{{3,}}+) (?P<info>{_REST})
            (?:{_BREAK}(?![ \t>]*+(?P=fence)[`~]*+[ \t]*+(?![^\r\n])){_REST})*+ {_BREAK}?{_REST}
        | (?P<block>
            ---[ \t]*+ (?={_BREAK}[\w-]++:) (?:{_BREAK}(?!---|\.\.\.){_REST})*+ {_BREAK}?{_REST}    # metadata
            # A fix would move the columns of these tables: grid, multiline, simple.
            | [ ]*+\+[-=:]{{3}}{_REST} (?:{_BREAK}[ \t]*+[+|]{_REST})*+
            | (?:{_DASHES}{_REST} (?:(?!{_BREAK}{_DASHES}){_ROW}){{1,5}}+ {_BREAK})? {_COLUMNS}
              (?:{_BREAK}(?!{_DASHES}){_REST}){{1,300}}+ {_BREAK}{_DASHES}{_REST}
            | (?:{_REST}{_BREAK})?{_COLUMNS} (?:{_ROW})*+
        )
    )
    | (?P<ticks>`++) (?:[^`\r\n]++|(?!(?P=ticks)(?!`))`++){{1,20}}+ (?P=ticks) | `++ | \\\\
    | (?P<inline> \\@ref\([^()\r\n]*+\) | \(ref:[\w-]++\)                             # bookdown's references
        | \\(?!begin|end)[a-zA-Z]++ (?:\[[^\[\]\r\n]*+\]|\{{[^{{}}\r\n]*+\}})*+       # raw LaTeX
        | (?<=[\])`])\{{[^{{}}\r\n]*+\}} )                                            # attributes""",
    re.VERBOSE,
)


def read(source: str) -> Document:
    mask = Mask(source)
    for match in _PANDOC.finditer(source, body_start(source)):
        if match["fence"]:
            # A cell's options may hold backticks, which a fence's may not.
            mask.blank(*match.span("info"))
        elif match["block"]:
            mask.divide(*match.span())
        elif match["inline"]:
            mask.placeholders.append(match.span())
    return read_masked(mask)

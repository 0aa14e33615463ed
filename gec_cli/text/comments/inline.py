"""The words of one paragraph of a comment. All that is not plainly a word is a placeholder."""

import re
from bisect import bisect_right
from collections.abc import Container, Sequence
from itertools import accumulate

from gec_cli.english.words import is_word
from gec_cli.text.comments.extracting import Line
from gec_cli.text.markup.builder import Builder

# Every span is bounded, so that unclosed openers cannot make the search quadratic.
_PART = re.compile(
    r"""(?P<break>\n)
    | (?P<remark>(?<=[ ])(?:\#|//)[ ]?(?i:gec:|noqa|nosec|nolint|type:|pylint:|pragma:|fmt:|eslint)[^\n]*+)
    | (?P<code>
        (?::[\w:.-]{1,40}:)? (?P<ticks>`++)
          (?:[^`]{1,300}?'(?!\w)(?![^`]{0,300}+`(?!\w)) | .{1,300}?(?P=ticks)_{0,2})
        | \{@(?:[^{}]|\{[^{}]{0,300}+\}){1,300}+\}
        | <(?P<element>(?i:code|c|tt|pre|kbd|samp|var))\b.{0,300}?</(?P=element)>
        | [@\\](?:[abcep]|ref|em)[ ]\w++
        | (?<!\w)(?:"[^"]{0,300}+" | '[^'\n]{1,80}+'(?!\w) | “[^“”]{0,300}+”)
        | \$[^\s$][^$\n]{0,100}+(?<!\s)\$ | \{[^{}]{0,100}+\}
        | (?<![\w.])[\w.]++\((?!s\))(?:[^()]|\([^()]{0,100}+\)){0,200}+\)
      )
    | (?P<block></?(?i:p|br|li|ul|ol|d[ldt]|h\d|t[dhr]|table|div|blockquote|summary|remarks|returns|value
        |param|typeparam|para|exception|example|item|list|term|description)
        (?:\s[^<>]{0,300}+)?/?>|::(?=\Z))
    | (?P<opener><(?i:a|b|i|em|strong)(?:\s[^<>]{0,300}+)?> | \[(?=[^\[\]`]{1,200}+\]\()
        | (?<![^\s(])\*\*?(?=[A-Za-z]++[ ][^*]{1,200}+(?<!\s)\*))
    | (?P<closer></(?i:a|b|i|em|strong)> | \]\([^()\s]{0,500}+\))
    | (?P<bracketed><[^\s<>][^<>]{0,300}+> | \[[^\[\]]{0,100}+\]
        (?:\[[^\[\]]{0,100}+\]|\([^()\s]{0,500}+\)|_)?)
    | (?P<word>[^\W_]++(?:['’-][^\W_]++)*+
        (?=[.,;:!?)'’]*+(?![^\s<—]) | \]\( | (?P<stars>\*\*?)(?![\w*]) | \(s\)))
    | (?P<mark>[ ]++ | \(s\) | \((?=[\w`"'{<\[:]) | [.,;:!?)'’]++(?![^\s<]) | — | (?<=\s)--?(?=\s)
        | (?:[eE]\.g|[iI]\.e)\.)
    | (?P<other>[^\s`"<{\[]*[^\s`"<{\[.,;:!?)] | .)""",
    re.VERBOSE | re.DOTALL,
)


def read_inline(builder: Builder, lines: Sequence[Line], names: Container[str]) -> None:
    """`names` are the identifiers of the file's code."""
    text = "\n".join(line.text for line in lines)
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]

    def in_source(offset: int) -> int:
        index = bisect_right(starts, offset) - 1
        return lines[index].start + offset - starts[index]

    at = prose_start = 0
    is_emphasised = False
    while match := _PART.match(text, at):
        at, kind = match.end(), match.lastgroup
        if kind == "mark" or (kind == "word" and not _is_name(match[0], names)):
            if not (match["stars"] and is_emphasised):
                continue
            builder.prose(in_source(prose_start), in_source(at))
            at += len(match["stars"])
            builder.close(in_source(at))
            prose_start, is_emphasised = at, False
            continue
        start, end = in_source(match.start()), in_source(at)
        builder.prose(in_source(prose_start), start)
        prose_start = at
        if kind == "break":
            builder.space(start, end)
        elif kind in ("block", "remark"):
            builder.end_block()
        elif kind == "opener":
            builder.open(start)
            is_emphasised |= match[0].startswith("*")
        elif kind == "closer":
            builder.close(end)
        else:
            builder.placeholder(start, end)
    builder.prose(in_source(prose_start), in_source(len(text)))
    builder.end_block()


def _is_name(word: str, names: Container[str]) -> bool:
    """A name that is a word too stays readable, or the sentence around it would make no sense."""
    return word in names and not is_word(word)

"""Python's comments and docstrings, by its own tokenizer.

Pygments takes any triple-quoted string that starts a line for a docstring, an argument included.
"""

import io
import keyword
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from tokenize import TokenInfo

from gec_cli.text.comments.lexing import Region

_LAYOUT = frozenset((tokenize.NL, tokenize.INDENT, tokenize.DEDENT))
_TEXT = re.compile(r"""[rRuU]?["']""")
# The docstring of such a function is a rule of a PLY grammar.
_GRAMMAR_RULE = re.compile(r"[pt]_")


def python_regions(text: str, names: set[str]) -> Iterator[Region]:
    """In order, as far as the text can be tokenized. Adds to `names` as it goes."""
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def region(token: TokenInfo, is_docstring: bool) -> Region:
        start = line_starts[token.start[0] - 1] + token.start[1]
        return Region(start, start + len(token.string), is_docstring)

    found: list[Region] = []
    statement: list[TokenInfo] = []
    may_be_documented = True
    with suppress(tokenize.TokenError, SyntaxError, UnicodeError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type == tokenize.COMMENT:
                found.append(region(token, False))
            elif token.type == tokenize.NEWLINE:
                if may_be_documented and len(statement) == 1 and _is_text(statement[0]):
                    found.append(region(statement[0], True))
                may_be_documented = _takes_docstring(statement)
                statement = []
            elif token.type not in _LAYOUT:
                statement.append(token)
                if token.type == tokenize.NAME and not keyword.iskeyword(token.string):
                    names.add(token.string)
    yield from sorted(found)


def _is_text(token: TokenInfo) -> bool:
    return token.type == tokenize.STRING and _TEXT.match(token.string) is not None


def _takes_docstring(statement: list[TokenInfo]) -> bool:
    """A class, a function or, as in PEP 257, an assignment."""
    words = [token.string for token in statement[:5] if token.string != "async"]
    if len(words) < 3:
        return False
    if words[0] in ("class", "def", "cdef", "cpdef"):
        return statement[-1].string == ":" and not _GRAMMAR_RULE.match(words[1])
    after_target = words[3:4] if words[:2] == ["self", "."] else words[1:2]
    return after_target in (["="], [":"]) and not keyword.iskeyword(words[0])

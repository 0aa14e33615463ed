"""The tokeniser. Contractions stay whole, and what is not prose is marked so that it is never edited."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import IntEnum
from functools import partial
from operator import attrgetter
from typing import NamedTuple

PLACEHOLDER = "\ufffc"
"""Stands in a sentence for inline code, maths or anything else that a reader hides."""


class Kind(IntEnum):
    WORD = 0
    PUNCTUATION = 1
    LITERAL = 2
    """Read but never edited: numbers, symbols, camelCase, other scripts."""
    OPAQUE = 3
    """Neither read nor edited: placeholders, URLs, addresses, paths, code."""


class Token(NamedTuple):
    text: str
    """In plain form: straight quotes and composed accents."""
    start: int
    end: int
    kind: Kind

    @property
    def editable(self) -> bool:
        return self.kind <= Kind.PUNCTUATION


# Tokens are made by the million, and these two take half the time of the plain spellings.
_token, _WORD = partial(tuple.__new__, Token), Kind.WORD

_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("’‘ʼ´", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("\u00ad\u200c\u200d\u2060", "")
    | {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_LETTERS = r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad\u200c\u200d\u2060])*"
# The halves of a word that was hyphenated at a line end are one chunk, which is then opaque.
_CHUNK = re.compile(
    r"(?P<word>[A-Za-z][a-z]{0,38}+)(?P<mark>[,.]?)(?!\S)"  # most chunks, and nothing to decide
    r"|(?:`[^`\n]{1,200}`|(?<=[a-z])- (?=[a-z])|[^\s\u200b\ufeff—])+|—"
)
_PIECE = re.compile(
    rf"""(?P<literal>(?:[^\W\d_]\.){{2,12}}+(?!\w) | \d+(?:[.,:/]\d+)+[^\W_]*)
    | (?P<word>{_LETTERS}(?:['’‘´]{_LETTERS})*)
    | (?P<punctuation>[,;:!?"“”'‘’()\-] | \.(?!\.))
    | (?P<opaque>{PLACEHOLDER})
    | \.+ | [^\x00-\u2bff\w{PLACEHOLDER}]+ | .""",
    re.VERBOSE,
)
_OPENERS = "\"'“‘([*«"
_CLOSERS = "\"'”’)]*».,;:!?…"
_CODE = re.compile(
    r"""[_\\=`{}<>|^@] | :: | :/ | \w\(\) | \w\[\w | [a-z]:[a-z]+:  # operators, addresses, calls
    | ^(?:--?|[$#%]|[~.]*/)[A-Za-z.] | ^\.[a-z]  # options, variables, tags, dotfiles, absolute paths
    | [A-Za-z]{2}\.[a-z] | (?<!\.)\.[a-z]{2} | \d\.[a-z]  # file names, hosts, attributes
    | [A-Za-z]/[^/]*/ | [A-Za-z]/$              # relative paths
    | ^\w{40} | -[ ]""",
    re.VERBOSE,
)
# "and/or", "fmt.Println", "file(s)", "C++": prose or a name, so its parts are read but left alone.
_COMPOUND = re.compile(r"\w[/.:(&+*]\w|\w[+#]+$|\w-\w*\d|\d-\w|-\w{1,30}-\w")


def plain(text: str) -> str:
    """The spelling that the model and the lexicons know."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN_FORMS))


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _CHUNK.finditer(text):
        word, mark = match.group("word", "mark")
        start, end = match.span()
        if not word:
            tokens += _split_chunk(text, start, end)
        elif mark:
            tokens += [_token((word, start, end - 1, _WORD)), _token((mark, end - 1, end, Kind.PUNCTUATION))]
        else:
            tokens.append(_token((word, start, end, _WORD)))
    return tokens


def shifted(tokens: list[Token], by: int) -> list[Token]:
    return [_token((text, start + by, end + by, kind)) for text, start, end, kind in tokens] if by else tokens


def tokens_within(tokens: list[Token], start: int, end: int) -> tuple[int, int]:
    """The first token that these characters reach into, and the one after the last; for a gap, the same."""
    first = bisect_right(tokens, start, key=attrgetter("end"))
    return first, max(first, bisect_left(tokens, end, key=attrgetter("start")))


def _split_chunk(text: str, start: int, end: int) -> Iterator[Token]:
    core_start = end - len(text[start:end].lstrip(_OPENERS))
    core_end = core_start + len(text[core_start:end].rstrip(_CLOSERS))
    if text.startswith("()", core_end - 1, end):
        core_end += 1
    core = text[core_start:core_end]
    if _CODE.search(core):
        yield from _pieces(text, start, core_start)
        yield Token(core, core_start, core_end, Kind.OPAQUE)
        yield from _pieces(text, core_end, end)
    elif PLACEHOLDER in core or _COMPOUND.search(core):
        for token in _pieces(text, start, end):
            inside = token.editable and core_start <= token.start < core_end
            yield token._replace(kind=Kind.LITERAL) if inside else token
    else:
        yield from _pieces(text, start, end)


def _pieces(text: str, start: int, end: int) -> Iterator[Token]:
    for match in _PIECE.finditer(text, start, end):
        form = plain(match[0]) or match[0]
        if match.lastgroup == "word":
            kind = Kind.WORD if _is_ordinary_word(form) else Kind.LITERAL
        else:
            kind = Kind[(match.lastgroup or "literal").upper()]
        yield Token(form, match.start(), match.end(), kind)


def _is_ordinary_word(form: str) -> bool:
    stem = form.partition("'")[0]
    one_case = stem.islower() or stem.istitle() or stem.isupper()
    return one_case and form.replace("'", "").isalpha() and max(form) < "\u0250"

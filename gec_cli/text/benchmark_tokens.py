"""Between the space-separated tokens of the benchmarks (`do n't go .`) and text as people type it."""

import re
from collections.abc import Sequence

_CLITIC = re.compile(r"(?:n['’]t|['’](?:s|m|d|re|ve|ll))$", re.IGNORECASE)
_CLOSING = re.compile(r"[,.;:!?)\]%”]+$|''$")
_OPENING = frozenset(["(", "[", "$", "£", "“", "``"])
_SPLIT = re.compile(
    r"(?i:\w+?(?=n['’]t\b)|n['’]t\b|['’](?:s|m|d|re|ve|ll)\b)|(?:\w\.){2,}|\d+(?:[.,:]\d+)+|\w+(?:-\w+)*|\S"
)


def joins(tokens: Sequence[str]) -> list[bool]:
    """For each token, whether a typist would leave out the space before it."""
    joined = []
    open_quotes: set[str] = set()
    holds_next = False
    for index, token in enumerate(tokens):
        before = tokens[index - 1] if index else ""
        after = tokens[index + 1] if index + 1 < len(tokens) else ""
        left, right = bool(_CLITIC.match(token) or _CLOSING.match(token)), token in _OPENING
        if token in ("-", "/"):
            left = right = before[-1:].isalnum() and after[:1].isalnum() and not after.istitle()
        elif (
            token == "'"
            and token not in open_quotes
            and before.endswith("s")
            and "'" not in tokens[index + 1 :]
        ):
            left = True
        elif token in ("'", '"'):
            left = token in open_quotes or not after
            right = not left
            open_quotes ^= {token}
        elif token == "not" and before.lower() == "can":
            left = True
        joined.append(bool(index) and (left or holds_next))
        holds_next = right
    return joined


def detokenize(tokens: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """The typed text, and each token's span in it."""
    parts: list[str] = []
    spans, end = [], 0
    for token, joined in zip(tokens, joins(tokens), strict=True):
        parts.append(token if joined or not parts else " " + token)
        end += len(parts[-1])
        spans.append((end - len(token), end))
    return "".join(parts), spans


def split(text: str) -> list[str]:
    """Typed words as the benchmarks would have them."""
    return _SPLIT.findall(text)


def looks_tokenized(text: str) -> bool:
    return re.search(r" (?:[,.;:!?]|n't|'s)(?: |$)", text) is not None

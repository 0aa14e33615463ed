"""A change to a block's prose, as a splice into a source of space-separated tokens."""

import re

from gec_cli.text import benchmark_tokens
from gec_cli.text.document import Block, Document
from gec_cli.text.finding import Splice

_WORD_PART = re.compile(r"['’]?\w")
_NEGATION = ("n't", "n’t")


def retokenized(document: Document, block: Block, change: Splice) -> list[Splice] | None:
    """Whole tokens change, and the new ones are split as the benchmarks split them."""
    pieces = block.pieces
    first, last = block.piece_before(change.start), block.piece_after(change.end)
    if first and _WORD_PART.match(pieces[first].text) and pieces[first - 1].text != " ":
        first -= 1
    old = [piece for piece in pieces[first : last + 1] if piece.text != " "]
    start, end = block.offsets[first], block.offsets[last + 1]
    text = block.text[start : change.start] + change.text + block.text[change.end : end]
    # Tokens that the change does not reach stay as the corpus split them.
    head, tail = 0, len(old)
    while head < tail and (rest := _after_token(text.lstrip(), old[head].text)) is not None:
        text, head = rest, head + 1
    while head < tail and (rest := _before_token(text.rstrip(), old[tail - 1].text)) is not None:
        text, tail = rest, tail - 1
    text = " ".join(benchmark_tokens.split(text))
    if head == tail:
        if not text or not old:
            return None
        at = old[head].start if head < len(old) else old[-1].end
        return [Splice(at, at, f"{text} " if head < len(old) else f" {text}")]
    start, end = old[head].start, old[tail - 1].end
    if not text and document.text[end : end + 1] == " ":
        end += 1
    elif not text and document.text[start - 1 : start] == " ":
        start -= 1
    return [Splice(start, end, text)]


def _after_token(text: str, token: str) -> str | None:
    rest = text[len(token) :]
    cuts_word = token[-1].isalnum() and rest[:1].isalnum() and not rest.startswith(_NEGATION)
    cuts_negation = (token[-1] + rest).startswith(_NEGATION)
    return rest if text.startswith(token) and not cuts_word and not cuts_negation else None


def _before_token(text: str, token: str) -> str | None:
    rest = text.removesuffix(token)
    cuts_word = token[0].isalnum() and token not in _NEGATION and re.search(r"\w['’]?$", rest)
    return rest if text.endswith(token) and not cuts_word else None

"""A change to a block's prose, as a splice into a source of space-separated tokens."""

import re

from gec_cli.text import benchmark_tokens
from gec_cli.text.document import Block, Document
from gec_cli.text.finding import Splice


def retokenized(document: Document, block: Block, change: Splice) -> list[Splice] | None:
    """Whole tokens change, and the new ones are split as the benchmarks split them."""
    start, end = change.start, change.end
    while start and not block.text[start - 1].isspace():
        start -= 1
    while end < len(block.text) and not block.text[end].isspace():
        end += 1
    source_start, source_end = block.source_span(start, end)
    old = list(re.compile(r"\S+").finditer(document.text, source_start, source_end))
    new_text = block.text[start : change.start] + change.text + block.text[change.end : end]
    # Tokens that the change does not reach stay as the corpus split them.
    head = 0
    while head < len(old) and (rest := _after_token(new_text, old[head][0])) is not None:
        new_text, head = rest, head + 1
    tail = len(old)
    while tail > head and (rest := _before_token(new_text, old[tail - 1][0])) is not None:
        new_text, tail = rest, tail - 1
    text = " ".join(benchmark_tokens.split(new_text))
    if head == tail:
        if not text:
            return None
        at = old[head].start() if head < len(old) else source_end
        return [Splice(at, at, f"{text} " if head < len(old) else f" {text}")]
    first, last = old[head].start(), old[tail - 1].end()
    if not text and document.text[last : last + 1] == " ":
        last += 1
    elif not text and document.text[first - 1 : first] == " ":
        first -= 1
    return [Splice(first, last, text)]


def _after_token(text: str, token: str) -> str | None:
    rest = text.lstrip().removeprefix(token)
    whole = not (token[-1].isalnum() and rest[:1].isalnum()) or rest.startswith("n't")
    return (
        rest
        if text.lstrip().startswith(token) and whole and not (token.endswith("n") and rest.startswith("'t"))
        else None
    )


def _before_token(text: str, token: str) -> str | None:
    rest = text.rstrip().removesuffix(token)
    whole = not (token[0].isalnum() and re.search(r"\w'?$", rest)) or token == "n't"
    return rest if text.rstrip().endswith(token) and whole else None

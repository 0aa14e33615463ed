"""The readers, by the name of their syntax."""

from collections.abc import Callable

from gec_cli.errors import GecError
from gec_cli.text.document import Document
from gec_cli.text.plain import read_lines, read_plain, read_tokenized

READERS: dict[str, Callable[[str], Document]] = {
    "text": read_plain,
    "lines": read_lines,
    "tokenized": read_tokenized,
}


def read(text: str, syntax: str) -> Document:
    if syntax not in READERS:
        raise GecError(f"unknown syntax '{syntax}'; the syntaxes are {', '.join(READERS)}")
    return READERS[syntax](text)

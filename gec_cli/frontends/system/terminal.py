"""Users' text on a terminal, or in a CI log, stays text."""

import os
import re
import sys
from typing import TextIO

# Control characters, the marks that reorder text, and bytes of a file name that are not UTF-8.
_UNPRINTABLE = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_IN_TEXT = re.compile(rf"[{_UNPRINTABLE}]|\r(?!\n)")
# CI runners obey "##[command]" wherever it stands in a line.
_IN_LINE = re.compile(rf"[{_UNPRINTABLE}\t\n\r\u2028\u2029]|(?<=##)\[|(?<=##vso)\[")


def printable(text: str, one_line: bool = True) -> str:
    return (_IN_LINE if one_line else _IN_TEXT).sub(_escaped, text)


def _escaped(match: re.Match[str]) -> str:
    return r"\x5b" if match[0] == "[" else ascii(match[0])[1:-1]


def complain(message: str) -> None:
    """One line on standard error."""
    if sys.stderr:
        print(f"gec: {printable(message)}", file=sys.stderr)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def wants_colour(stream: TextIO) -> bool:
    return is_terminal(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"

"""Users' text on a terminal stays text."""

import re
import sys

# Control characters, the marks that reorder text, and bytes of a file name that are not UTF-8.
_UNPRINTABLE = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_IN_TEXT = re.compile(rf"[{_UNPRINTABLE}]|\r(?!\n)")
_IN_LINE = re.compile(rf"[{_UNPRINTABLE}\t\n\r\u2028\u2029]")


def printable(text: str, one_line: bool = True) -> str:
    return (_IN_LINE if one_line else _IN_TEXT).sub(lambda match: ascii(match[0])[1:-1], text)


def complain(message: str) -> None:
    print(f"gec: {printable(message)}", file=sys.stderr)

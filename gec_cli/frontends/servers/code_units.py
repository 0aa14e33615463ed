"""Offsets as clients count them. Findings count code points; most clients count UTF-16 units."""

import re
from bisect import bisect_left
from itertools import accumulate

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def well_formed(text: str) -> str:
    """JSON can carry half a surrogate pair, which no codec takes. Its stand-in is as many units long."""
    return _SURROGATE.sub("\ufffd", text)


class CodeUnits:
    def __init__(self, text: str, encoding: str = "utf-16") -> None:
        codec, unit_bytes = _CODECS[encoding]
        self._offsets = [match.start() for match in _NOT_ASCII.finditer(text)]
        self._surplus = [
            0,
            *accumulate(len(text[at].encode(codec)) // unit_bytes - 1 for at in self._offsets),
        ]

    def between(self, start: int, end: int) -> int:
        """The length of `text[start:end]`."""
        first, last = bisect_left(self._offsets, start), bisect_left(self._offsets, end)
        return end - start + self._surplus[last] - self._surplus[first]

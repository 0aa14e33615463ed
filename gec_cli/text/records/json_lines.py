"""JSON Lines: an object on each line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from gec_cli.errors import GecError
from gec_cli.text.records.fields import Escape, Fault, Field, RecordReader, Records
from gec_cli.text.tokens import PLACEHOLDER

# Files that were joined with `cat` keep each one's byte order mark.
_RECORD = re.compile(r"[^\s\ufeff][^\r\n]*")
_TO_NEXT_VALUE = re.compile(r"[ \t]*[{:,}][ \t]*")
_ESCAPE = re.compile(r"(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\.")
# JSON can spell what no text may hold.
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")
# Python refuses very long integers, which JSON allows.
_DECODER = json.JSONDecoder(parse_int=float)


@dataclass
class _String(Field):
    is_ascii: bool = True

    def escaped(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=self.is_ascii)[1:-1]


def reader(name: str) -> RecordReader:
    return lambda text, _is_end: _read(name, text)


def _read(name: str, text: str) -> Records:
    fields, faults = [], []
    for record in _RECORD.finditer(text):
        try:
            if field := _field(name, record[0].rstrip(), record.start()):
                fields.append(field)
        except GecError as error:
            faults.append(Fault(record.start(), str(error)))
    return Records(len(text), fields, faults)


def _field(name: str, line: str, offset: int) -> Field | None:
    try:
        if not isinstance(_DECODER.decode(line), dict):
            raise GecError("not a JSON object")
        members = list(_members(line))
    except json.JSONDecodeError as error:
        raise GecError(f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})") from None
    except RecursionError:
        raise GecError("nested too deeply") from None
    named = [member for key, *member in members if key == name]
    if len(named) != 1:
        raise GecError(f"{'more than one' if named else 'no'} field '{name}'")
    ((value, start, end),) = named
    if value is None:
        return None
    if not isinstance(value, str):
        raise GecError(f"the field '{name}' is not a string")
    spelt, first = line[start + 1 : end - 1], offset + start + 1
    escapes = list(_escapes(spelt, first))
    return _String(first, first + len(spelt), _NOT_TEXT.sub(PLACEHOLDER, value), escapes, spelt.isascii())


def _members(line: str) -> Iterator[tuple]:
    """Each key of a valid object, with its value and the value's start and end."""

    def next_start(after: int) -> int:
        gap = _TO_NEXT_VALUE.match(line, after)
        return gap.end() if gap else after

    end = 0
    while line.startswith('"', start := next_start(end)):
        key, end = _DECODER.raw_decode(line, start)
        value, end = _DECODER.raw_decode(line, start := next_start(end))
        yield key, value, start, end


def _escapes(spelt: str, offset: int) -> Iterator[Escape]:
    saved = 0
    for escape in _ESCAPE.finditer(spelt):
        yield Escape(escape.start() - saved, offset + escape.end())
        saved += len(escape[0]) - 1

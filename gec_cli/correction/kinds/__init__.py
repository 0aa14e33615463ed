"""The kinds of error. Each is a table in one of the TOML files here, under the name of its rule."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from gec_cli.text.finding import RULES


class Kind(NamedTuple):
    name: str
    rule: str
    reason: str
    """One line that is true of every finding of this kind."""
    explanation: str
    wrong: str
    right: str
    message: str = ""
    """A template for findings' messages. Without one, they say what to change and give the reason."""


def _read() -> dict[str, Kind]:
    rules: dict[str, dict[str, dict[str, str]]] = {}
    for path in Path(__file__).parent.glob("*.toml"):
        rules |= tomllib.loads(path.read_text("utf-8"))
    return {name: Kind(name, rule, **fields) for rule in RULES for name, fields in rules[rule].items()}


KINDS: dict[str, Kind] = _read()
"""By name, in the order of `RULES`."""

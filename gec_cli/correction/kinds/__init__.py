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
    condition: str = ""
    """When the fix is right. A fix that is only a guess says this in place of the reason."""
    swaps: str = ""
    """Groups of words, parted by commas. A swap within a group is of this kind."""


_TABLES = {
    name: table
    for path in Path(__file__).parent.glob("*.toml")
    for name, table in tomllib.loads(path.read_text("utf-8")).items()
}
KINDS = {name: Kind(name, rule, **fields) for rule in RULES for name, fields in _TABLES[rule].items()}
"""By name, in the order of `RULES`."""
CASES: dict[str, dict[str, str]] = _TABLES["cases"]
SUSPICIONS: dict[str, str] = _TABLES["suspicions"]

"""What the other files of a project mean for reading one of them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


class Project(NamedTuple):
    macros: Mapping[str, str] = {}
    """LaTeX commands without their backslash, with their arguments as in `latex_commands.REVISIONS`."""
    linked: frozenset[str] = frozenset()
    """The slugs of the titles that links name by their words."""
    files: tuple[Path, ...] = ()
    """A LaTeX project's files of prose, whose words are counted together."""


ALONE = Project()
"""For text that belongs to no project."""


def slug(title: str) -> str:
    """What a title has in common with any link that names it."""
    return "".join(filter(str.isalnum, re.sub(r"\]\([^()]*+\)", "", title).lower()))

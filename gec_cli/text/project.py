"""What the other files of a project mean for reading one of them."""

from typing import NamedTuple


class Project(NamedTuple):
    macros: frozenset[str] = frozenset()
    """The LaTeX commands, without their backslash, whose last argument is prose."""
    linked: frozenset[str] = frozenset()
    """The slugs of the titles that links name by their words."""


ALONE = Project()
"""For text that belongs to no project."""

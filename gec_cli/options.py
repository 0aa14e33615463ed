"""What a user may choose about checking, as one value that is passed down."""

from collections.abc import Iterable
from dataclasses import dataclass

from gec_cli.errors import GecError
from gec_cli.text.finding import RULES

ENGINES = ("hybrid", "neural", "classic")
DIALECTS = ("american", "british")


@dataclass(frozen=True)
class Options:
    rules: frozenset[str] = frozenset(RULES)
    threshold: float | None = None
    """The confidence that a fix needs. None: the model's own."""
    words: frozenset[str] = frozenset()
    """The user's own words, in lower case."""
    dialect: str | None = None
    """Whose spellings to insist on. None: both pass."""

    @classmethod
    def of(
        cls,
        select: Iterable[str] | None = None,
        ignore: Iterable[str] = (),
        threshold: float | None = None,
        words: Iterable[str] = (),
        dialect: str | None = None,
    ) -> "Options":
        if threshold is not None and not 0 <= threshold <= 1:
            raise GecError(f"the threshold must be between 0 and 1, not {threshold}")
        if dialect not in (None, *DIALECTS):
            raise GecError(f"unknown dialect '{dialect}'; the dialects are {' and '.join(DIALECTS)}")
        rules = _rule_set(RULES if select is None else select) - _rule_set(ignore)
        return cls(rules, threshold, frozenset(word.lower() for word in words), dialect)


def _rule_set(names: Iterable[str]) -> frozenset[str]:
    """Each name may be a comma-separated list."""
    entries = [names] if isinstance(names, str) else names
    rules = frozenset(name.strip() for entry in entries for name in entry.split(",")) - {""}
    if unknown := sorted(rules.difference(RULES)):
        raise GecError(f"unknown rule '{unknown[0]}'; the rules are {', '.join(RULES)}")
    return rules

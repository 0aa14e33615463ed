"""Each module here has `propose(reading)`, which yields proposals, and `FEATURE`, its name to the chooser."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from gec_cli.correction.edits import Proposal, Reading


@cache
def _modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]


def proposals(reading: Reading) -> Iterator[tuple[str, Proposal]]:
    return ((module.FEATURE, proposal) for module in _modules() for proposal in module.propose(reading))

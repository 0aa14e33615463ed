"""Each module here has `propose(analysis)`, which yields whole changes, and `FEATURE`, its score's name."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change


@cache
def _modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]


def proposals(analysis: Analysis) -> Iterator[tuple[str, Change]]:
    return ((module.FEATURE, change) for module in _modules() for change in module.propose(analysis))

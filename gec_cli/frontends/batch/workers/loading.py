"""One checker for each worker, and in another process only one that answers as the client's would."""

import hashlib
import json
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, Self

from gec_cli.errors import GecError

if TYPE_CHECKING:
    from gec_cli.checker import Checker

_LOADING = Lock()


def load_checker(model: str, engine: str, jobs: int | None, device: str) -> "Checker":
    from gec_cli.checker import Checker

    return Checker(model, engine=engine, jobs=jobs, device=device)


def once(load: Callable[[], "Checker"]) -> Callable[[], "Checker"]:
    """Loads at the first call, from whichever thread."""
    loaded = cache(load)

    def checker() -> "Checker":
        with _LOADING:
            return loaded()

    return checker


class Order(NamedTuple):
    """The checker that a client wants. It goes with every batch, as a worker may join at any time."""

    model: str
    engine: str
    device: str
    digests: dict[str, str]

    @classmethod
    def of(cls, model: str, engine: str, device: str) -> Self:
        from gec_cli.detector.folder import locate_model

        # A shipped model keeps its name, as it lies wherever the worker's gec is installed.
        named = str(Path(model).absolute()) if locate_model(model) == Path(model) else model
        return cls(named, engine, device, _digests(model))

    @property
    def identity(self) -> str:
        """The same for all checkers that answer alike, wherever their model lies."""
        return repr((self.engine, self.device, self.digests))

    def checker(self, threads: int = 1) -> "Checker":
        with _LOADING:
            return _verified(self.model, self.engine, self.device, threads, tuple(self.digests.items()))


@lru_cache(maxsize=1)
def _verified(model: str, engine: str, device: str, threads: int, wanted: tuple) -> "Checker":
    own = _digests(model)
    for name, digest in wanted:
        if own.get(name) != digest:
            raise GecError(f"a worker has a different {name}, and could give different answers")
    return load_checker(model, engine, threads, device)


def _digests(model: str) -> dict[str, str]:
    from gec_cli.detector.folder import MANIFEST, locate_model

    # A manifest holds the checksums of the other files, and loading verifies those.
    folder = locate_model(model)
    return {
        **_installation(),
        "model": _digest(folder.rglob(MANIFEST)),
        "screen": _digest(_screen_manifests(folder)),
    }


def _screen_manifests(folder: Path) -> list[Path]:
    from gec_cli.detector.folder import MANIFEST, locate_model

    try:
        screen = json.loads((folder / MANIFEST).read_text("utf-8"))["screen"]
        return list(locate_model(screen).glob(MANIFEST)) if screen else []
    except (GecError, OSError, ValueError, LookupError, TypeError):
        # Loading says what is wrong, if the engine needs these files at all.
        return []


@cache
def _installation() -> dict[str, str]:
    """Taken once: a worker goes on running the code that it imported, whatever is installed later."""
    from gec_cli.detector.folder import MANIFEST

    code, lexicons, models = (Path(str(files(f"gec_cli{name}"))) for name in ("", ".lexicons", ".models"))
    # Two checkouts share a version number, so the files themselves are compared.
    contents = [*code.rglob("*.py"), *(code / "correction").rglob("*.toml"), *lexicons.glob("*.*")]
    contents += [*models.glob("*.py"), *models.rglob(MANIFEST)]
    # Its `__init__.py` holds the version, which is slow to look up in the metadata.
    runtime = find_spec("onnxruntime")
    return {
        "version of gec": _digest(contents),
        "version of onnxruntime": _digest([Path(runtime.origin)] if runtime and runtime.origin else []),
    }


def _digest(paths: Iterable[Path]) -> str:
    """The same wherever the files lie, and whatever line ends git gave them."""
    each = {hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest() for path in paths}
    return hashlib.sha256(b"".join(sorted(each))).hexdigest()

import os
from pathlib import Path

import pytest
from hypothesis import settings

from gec_cli.cores import available_cores

ROOT = Path(__file__).parent.parent

# No test may touch the user's cache, or pass on an earlier run's answers.
os.environ["GEC_NO_CACHE"] = "1"
# The tests' networks are too small for a second thread, which would only spin on another test's core.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Each worker holds its own PyTorch and models."""
    return min(available_cores(), 4)


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that the workers finish together."""
    items.sort(key=lambda item: item.path.parent.name != "training" and item.path.name != "test_install.py")


@pytest.fixture(scope="session")
def data():
    folder = ROOT / os.environ.get("GEC_DATA", "../shared/data")
    if not folder.is_dir():
        pytest.skip("the corpora are not there; set GEC_DATA")
    return folder


@pytest.fixture(scope="session")
def model():
    """The shipped model, unless GEC_TEST_MODEL names a candidate to replace it."""
    return os.environ.get("GEC_TEST_MODEL", "default")


@pytest.fixture(scope="session")
def checker(model):
    from gec_cli import Checker

    return Checker(model=model)

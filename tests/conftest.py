import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

# No test may touch the user's cache, or pass on an earlier run's answers.
os.environ["GEC_NO_CACHE"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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

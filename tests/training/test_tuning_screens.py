"""Screens that cannot be used."""

import json

import pytest

from gec_cli import Checker, GecError
from gec_cli.detector.folder import MANIFEST, TOKENIZER, VOCABULARY, Manifest, ModelFolder, writing_model
from gec_cli.training.tuning import tune


@pytest.fixture
def hollow(tmp_path):
    """A model with no weights: each refusal comes before they are needed."""
    with writing_model(tmp_path / "hollow", Manifest({}, {}, [])) as draft:
        (draft / TOKENIZER).touch()
        (draft / VOCABULARY).touch()
    return tmp_path / "hollow"


def test_a_model_cannot_be_its_own_screen(hollow):
    with pytest.raises(GecError, match="its own screen"):
        list(tune(str(hollow), [], screen=str(hollow)))


def test_a_missing_screen_is_called_one(hollow):
    with pytest.raises(GecError, match=r"the screen of .*hollow: .*gone: no such model"):
        list(tune(str(hollow), [], screen=str(hollow / "gone")))
    assert ModelFolder(hollow).manifest.screen == ""


def test_every_threshold_must_be_a_number(hollow):
    manifest = json.loads((hollow / MANIFEST).read_text())
    manifest["thresholds"]["gate"] = "soon"
    (hollow / MANIFEST).write_text(json.dumps(manifest))
    with pytest.raises(GecError, match="not a valid manifest"):
        Checker(hollow)

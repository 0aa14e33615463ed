"""Words that are plainly right skip the upper layers."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from gec_cli import Checker
from gec_cli.detector.detector import Detector
from gec_cli.detector.folder import ModelFolder
from gec_cli.frontends.commands.main import main
from gec_cli.text.tokens import tokenize

PAIRS = Path(__file__).parents[2] / "examples" / "pairs" / "train.tsv"
WRONG = tokenize("When we came home from the market last night, she have already eaten all of the bread.")
HAVE = [token.text for token in WRONG].index("have")


def export(model, output, *options):
    arguments = ["export", model, "-o", output, "--rounded-as", model, *options]
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def screened(tmp_path_factory):
    """A copy of the fast model, with the fast model as its screen."""
    folder = ModelFolder(shutil.copytree(ModelFolder("fast").path, tmp_path_factory.mktemp("rest") / "model"))
    folder.manifest.screen, folder.manifest.thresholds["screen"] = "fast", 0.1
    folder.manifest.write(folder.path)
    return folder.path


@pytest.fixture(scope="module")
def default():
    return Detector(ModelFolder("default"))


def opinion(*suspects):
    return [0.99 if at in suspects else 1e-6 for at in range(len(WRONG) + 1)]


def test_a_model_learns_to_rest_in_its_own_folder(screened, tmp_path):
    path = shutil.copytree(screened, tmp_path / "model")
    assert export(path, path, "--rest-after", 3, "--calibration", PAIRS).exit_code == 0
    assert (path / "weights-1.bin").read_bytes() == (screened / "weights-1.bin").read_bytes()
    before, after = (Detector(ModelFolder(folder)) for folder in (screened, path))
    assert after.backend.can_rest and not before.backend.can_rest
    assert after.predict([WRONG])[0].error == pytest.approx(before.predict([WRONG])[0].error, abs=0.1)
    assert Checker(path).correct("She have two dogs.", unsafe_fixes=True) == "She has two dogs."


@pytest.mark.parametrize(
    ("has_screen", "options", "cause"),
    [
        (False, [3, "--calibration", PAIRS], "needs a screen"),
        (True, [5, "--calibration", PAIRS], "only 5 layers"),
        (True, [3], "needs --calibration"),
    ],
)
def test_what_is_missing_is_named(screened, tmp_path, has_screen, options, cause):
    result = export(screened if has_screen else "fast", tmp_path / "out", "--rest-after", *options)
    assert result.exit_code == 2 and cause in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_suspect_is_judged_alike_while_the_others_rest(default):
    (awake,), (resting,) = default.predict([WRONG]), default.predict([WRONG], screened=[opinion(HAVE)])
    assert resting.error != awake.error
    assert resting.error == pytest.approx(awake.error, abs=0.1)
    assert list(resting.suspects) == [HAVE]


def test_all_words_may_rest(default):
    right = tokenize("Thank you.")
    (prediction,) = default.predict([right], screened=[[0.0] * (len(right) + 1)])
    assert max(prediction.error) < 0.01 and not prediction.suspects


def test_resting_does_not_depend_on_the_batch(default):
    random = np.random.default_rng(0)
    opinions = (random.random((4, len(WRONG) + 1)) ** 12).tolist()
    alone = [default.predict([WRONG], screened=[one])[0] for one in opinions]
    assert default.predict([WRONG] * 4, screened=opinions) == alone


def test_the_edit_heads_never_read_a_resting_word(default, monkeypatch):
    monkeypatch.setattr(default, "gate", 0.0)
    (prediction,) = default.predict([WRONG], screened=[opinion()])
    assert prediction == default.predict([WRONG])[0]


def test_each_window_of_a_long_sentence_gets_its_own_words_opinions(default):
    tokens = tokenize("We saw " + "the cat, the dog, the bird, " * 20 + "and she have gone home.")
    at = len(tokens) - 4
    opinions = [[float(n == suspect) for n in range(len(tokens) + 1)] for suspect in (at, 3)]
    pointed_at, pointed_away = default.predict([tokens] * 2, screened=opinions)
    assert tokens[at].text == "have" and pointed_at.error[at] > 3 * pointed_away.error[at]

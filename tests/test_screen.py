"""The fast model, alone and as the default's screen."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from gec_cli import Checker, GecError
from gec_cli.detector.folder import MANIFEST, ModelFolder, locate_model
from gec_cli.frontends.commands.main import main
from gec_cli.text.sentences import Sentence

ROOT = Path(__file__).parent.parent
PAIRS = ROOT / "examples" / "pairs" / "dev.tsv"
RIGHT = "The children were playing in the garden when it started to rain."
WRONG = "The children was playing in the garden when it started to rain."


def gec(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def fast():
    return Checker("fast")


@pytest.fixture
def copy(tmp_path):
    return Path(shutil.copytree(locate_model("fast"), tmp_path / "copy"))


def test_the_fast_model_fixes_grammar_and_case(fast):
    assert fast.correct(f"{WRONG} {RIGHT}", unsafe_fixes=True) == f"{RIGHT} {RIGHT}"
    assert fast.correct("On monday i went to London.", unsafe_fixes=True) == "On Monday I went to London."


def test_the_fast_model_answers_the_same_in_any_batch(fast):
    sentences = [Sentence(line.split("\t")[0]) for line in PAIRS.read_text("utf-8").splitlines()]
    together = [reading.prediction for reading in fast.engine.read(sentences)]
    assert together == [fast.engine.read([sentence])[0].prediction for sentence in sentences]


def test_the_large_model_reads_only_what_the_screen_doubts(checker, fast):
    sentences = [Sentence(RIGHT), Sentence(WRONG)]
    right, wrong = checker.engine.read(sentences)
    assert right.prediction.error == fast.engine.read(sentences)[0].prediction.error
    opinion = fast.engine.read(sentences)[1].prediction.error
    assert wrong.prediction == checker.engine.detector.predict([wrong.tokens], screened=[opinion])[0]


def test_a_cleared_sentence_still_gets_the_fixes_that_need_no_model(model):
    checker = Checker(model)
    checker.engine.screen.threshold = 99
    assert checker.correct("We was there for a hour.") == "We was there for an hour."


def test_tuning_sets_a_screen_and_training_drops_it(copy, tmp_path):
    assert "screen threshold" in gec("tune", copy, PAIRS, "--screen", "fast").stdout
    assert Checker(copy).engine.screen is not None
    assert gec("train-detector", PAIRS, "--init", copy, "-o", tmp_path / "trained").exit_code == 0
    assert ModelFolder(tmp_path / "trained").manifest.screen == ""
    gec("tune", copy, PAIRS, "--screen", "")
    assert Checker(copy).engine.screen is None


def test_a_given_threshold_is_kept_and_so_is_one_that_nothing_depends_on(copy):
    before = ModelFolder(copy).manifest.thresholds
    assert "comma threshold: it is kept" in gec("tune", copy, PAIRS, "--set", "edit", 0.77).stdout
    after = ModelFolder(copy).manifest.thresholds
    assert (after["edit"], after["comma"]) == (0.77, before["comma"])


def test_the_threshold_for_applying_can_be_given(copy):
    assert "apply threshold 1.00" in gec("tune", copy, PAIRS, "--set", "apply", 1).stdout
    findings = Checker(copy).check(WRONG)
    assert findings and not any(finding.safe for finding in findings)


def test_a_manifest_with_an_older_tuning_opens(copy):
    manifest = json.loads((copy / MANIFEST).read_text())
    manifest["thresholds"] = {"gate": 0.1, "edit": 0.37, "detect": 0.49, "verify": 0.33}
    manifest["chooser"]["lexicon"], manifest["verifier"]["several passes"] = 8.0, -0.1
    (copy / MANIFEST).write_text(json.dumps(manifest))
    assert Checker(copy).correct(f"{WRONG} We recieve it.", unsafe_fixes=True) == f"{RIGHT} We receive it."


def test_a_screen_that_is_missing_is_named(copy):
    before = (copy / MANIFEST).read_text()
    result = gec("tune", copy, PAIRS, "--screen", copy / "gone")
    assert result.exit_code == 2 and "gone: no such model" in result.stderr
    assert (copy / MANIFEST).read_text() == before
    (copy / MANIFEST).write_text(json.dumps(json.loads(before) | {"screen": "fast"}))
    with pytest.raises(GecError, match="not a valid manifest"):
        Checker(copy)


def test_a_manifest_from_before_screens_opens(copy):
    manifest = json.loads((copy / MANIFEST).read_text())
    del manifest["screen"]
    (copy / MANIFEST).write_text(json.dumps(manifest))
    assert Checker(copy).correct(WRONG, unsafe_fixes=True) == RIGHT

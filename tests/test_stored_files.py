"""Model folders, settings and baselines that a released gec stored still open, and mean the same."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from gec_cli import Checker
from gec_cli.frontends.commands import checking
from gec_cli.frontends.commands.main import main
from gec_cli.frontends.inputs.settings import settings_for
from gec_cli.options import ENGINES, Options
from gec_cli.text.readers import read

STORED = Path(__file__).parent / "data" / "release-02d2bfe"
SENTENCE = "We depend of luck today."


@pytest.mark.parametrize(("folder", "expected"), [("exported", 0.819), ("trained", 0.829)])
def test_a_network_gives_the_probabilities_that_it_gave(folder, expected):
    if folder == "trained":
        pytest.importorskip("torch")
    chances = [chance for *_, chance in Checker(STORED / folder).error_probabilities(read(SENTENCE, "text"))]
    assert chances == pytest.approx([0, 0, expected, 0, 0, 0], abs=0.03)


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_finds_the_error(engine):
    assert [finding.original for finding in Checker(STORED / "exported", engine=engine).check(SENTENCE)] == [
        "of"
    ]


def test_classifiers_make_the_fixes_that_they_made():
    checker = Checker(STORED / "exported", engine="classic")
    corrected = checker.correct(f"{SENTENCE} They listen music now. You need pencil here.")
    assert corrected == "We depend on luck today. They listen to music now. You need a pencil here."


def test_settings_keep_their_meaning():
    settings = settings_for(STORED / "project")
    rules = ["article", "spelling", "agreement", "noun-number", "extra-word"]
    assert settings.options() == Options.of(rules, threshold=0.7, words=["recieve"], dialect="british")
    assert settings.excludes(STORED / "project" / "old" / "notes.txt")


def test_a_baseline_still_hides_its_findings(checker, monkeypatch):
    monkeypatch.setattr(checking, "load_checker", lambda *_: checker)
    monkeypatch.chdir(STORED / "project")

    def found(*options):
        output = CliRunner().invoke(main, ["detect", "--format", "json", *options, "."]).stdout
        return {json.loads(line)["original"].strip() for line in output.splitlines()}

    known = {"an", "color", "teh", "dont", "the", "have", "week"}
    assert len(found() & known) >= 5
    assert found("--baseline", "baseline.json").isdisjoint(known)

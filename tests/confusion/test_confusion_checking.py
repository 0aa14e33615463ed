import json
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest
from confusion_samples import PHRASES, fixed, gec
from hypothesis import given, settings
from hypothesis import strategies as st

from gec_cli.confusion.classifiers import Classifiers
from gec_cli.confusion.slots import Slots
from gec_cli.errors import GecError

SHIPPED = Path(str(files("gec_cli.models"))) / "default" / "classifiers"
WORDS = st.sampled_from("We need listen music the The a of to pencil . 3".split()) | st.text(min_size=1)


@pytest.fixture(scope="module")
def classifiers(trained):
    return Classifiers.load(trained)


@pytest.mark.parametrize(("right", "wrong"), PHRASES[:6])
def test_swaps_adds_and_drops_words(classifiers, right, wrong):
    assert fixed(classifiers, f"Doctors {wrong} today .") == f"Doctors {right} today ."
    assert fixed(classifiers, f"Doctors {right} today .") == f"Doctors {right} today ."


def test_positions_narrow_the_search(classifiers):
    words = "We need pencil and depend of luck .".split()
    at_gap, at_word, outside = classifiers.suggest([words] * 3, [[2], {5}, [-1, -9, 8, 14, 99]])
    assert {each.start for each in at_gap} == {2}
    assert (5, 6, "on") in [each[:3] for each in at_word]
    assert outside == []


@settings(max_examples=40)
@given(st.lists(st.lists(WORDS, max_size=8), max_size=4))
def test_suggestions_are_well_formed_and_ignore_other_sentences(classifiers, sentences):
    together = classifiers.suggest(sentences)
    assert together == [classifiers.suggest([words])[0] for words in sentences]
    for words, suggestions in zip(sentences, together, strict=True):
        accepted = [(each.start, each.end, each.set_name) for each in suggestions if each.accepted]
        assert len(accepted) == len(set(accepted))
        for start, end, word, chance, _, _ in suggestions:
            assert 0 <= start < len(words) and end - start in (0, 1) and 0 < chance <= 1
            assert word != "".join(words[start:end]).lower()


def test_a_folder_with_only_classifiers_runs_as_the_classic_engine(trained, tmp_path):
    shutil.copytree(trained, tmp_path / "classifiers")
    wrong = "We depend of luck today.\n"
    assert gec("correct", "--model", tmp_path, stdin=wrong).stdout == "We depend on luck today.\n"
    assert (
        "has only classifiers" in gec("correct", "--model", tmp_path, "--engine=neural", stdin=wrong).stderr
    )
    (tmp_path / "vocabulary.txt").touch()
    assert "damaged model folder" in gec("correct", "--model", tmp_path, stdin=wrong).stderr


def test_a_set_is_not_scored_unless_one_of_its_words_is_asked_about():
    shipped = Classifiers.load(SHIPPED)
    unusable = [replace(each, scorer=None) for each in shipped.members if each.confusion_set.empty is None]
    words = "They all lost there jobs .".split()
    assert replace(shipped, members=unusable).suggest([words], [[2]]) == [[]]
    assert "their" in [each.word for each in shipped.suggest([words], [[3]])[0]]


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "no classifiers here"),
        (lambda folder: (folder / "awc-keys.npy").unlink(), "cannot read awc-keys.npy"),
        (lambda folder: (folder / "awc-keys.npy").write_bytes(b"x"), "does not match its checksum"),
        (lambda folder: (folder / "manifest.json").write_text("[1"), "not a valid manifest"),
        (lambda folder: edit_manifest(folder, lambda m: m.update(format=9)), "newer gec"),
        (lambda folder: edit_manifest(folder, lambda m: m.update(checksums={})), "not a valid"),
        (lambda folder: edit_manifest(folder, lambda m: m["classifiers"][0].update(features=["x"])), "not a"),
        (lambda folder: edit_manifest(folder, lambda m: m["classifiers"][0]["set"]["words"].pop()), "not a"),
    ],
)
def test_damage_is_named(trained, tmp_path, damage, message):
    folder = shutil.copytree(trained, tmp_path / "classifiers")
    damage(folder)
    with pytest.raises(GecError, match=message):
        Classifiers.load(folder)


def test_the_shipped_classifiers_are_small_and_fix_plain_errors():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 6_000_000
    shipped = Classifiers.load(SHIPPED)
    assert fixed(shipped, "It depends of the weather .") == "It depends on the weather ."
    assert fixed(shipped, "We had lot of fun .") == "We had a lot of fun ."
    assert fixed(shipped, "We met at the end of the day .") == "We met at the end of the day ."


def test_checking_needs_no_training_library():
    program = (
        "import sys, pathlib; from gec_cli.confusion.classifiers import Classifiers;"
        "Classifiers.load(pathlib.Path(sys.argv[1])).suggest([['A', 'test']]);"
        "assert not {'scipy', 'liblinear', 'stanza', 'spacy', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, SHIPPED], check=True)


def score(output, gold, name, stdin=None):
    return json.loads(
        gec(
            "evaluate",
            output,
            "--gold",
            gold,
            "--confusion-set",
            name,
            "--format=json",
            "--samples=0",
            stdin=stdin,
        ).stdout
    )


def test_scoring_keeps_only_the_sets_edits(tmp_path):
    edits = ["0 1|||Det|||A", "2 3|||Verb|||sleeps", "3 4|||Prep|||on", "6 6|||Det|||the"]
    gold = tmp_path / "gold.m2"
    gold.write_text(
        "S The cat sleep in mats near door\n"
        + "".join(f"A {edit}|||REQUIRED|||-NONE-|||0\n" for edit in edits)
    )
    found = score("-", gold, "articles", stdin="A cat slept in the mats by door\n")
    assert (found["true_positives"], found["false_positives"], found["false_negatives"]) == (1, 1, 1)
    assert found["settings"]["confusion_set"] == "articles"
    assert gec("evaluate", "--gold", gold, "--confusion-set=articles", "--metric=errant").exit_code == 2


@pytest.mark.parametrize(
    ("system", "expected"), [("CAMB", [47.1, 48.5]), ("CUUI", [34.5, 32.7]), ("AMU", [39.3, 40.2])]
)
def test_scoring_the_conll_systems(data, system, expected):
    output, gold = data / f"conll/systems/{system}.txt", data / "conll/test2014.m2"
    assert [
        round(100 * score(output, gold, name)["f05"], 1) for name in ("articles", "prepositions")
    ] == expected


def test_gaps_that_are_no_slots_are_judged_only_on_request_and_with_caution(classifiers):
    words = "We need pencil today .".split()
    slotless = replace(classifiers.members[0], slots=Slots("none"), odds_off_slots=0.01)
    cautious = replace(classifiers, members=[slotless])
    assert cautious.suggest([words]) == [[]]
    usual, doubted = (
        max(each.chance for each in one.suggest([words], [[2]])[0]) for one in (classifiers, cautious)
    )
    assert 0 < doubted < usual

"""The recipes for the open models, and the corpora that they are made from."""

import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from tiny_networks import PAIRS, gec, write_encoder

from gec_cli.detector.detector import Detector
from gec_cli.detector.folder import ModelFolder
from gec_cli.errors import GecError
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.recipe import read_recipe
from gec_cli.training.detector.tag_head import add_tag_head
from gec_cli.training.preparing import corrected, main

ROOT = Path(__file__).parents[2]
TAGGED = [("The", "DT"), ("valve", "NN"), ("was", "VBD"), ("open", "JJ")]


@pytest.mark.parametrize("path", sorted((ROOT / "models/recipes").iterdir()), ids=lambda path: path.stem)
def test_only_the_learners_recipes_name_a_non_commercial_corpus(path):
    is_closed = any(source.corpus.startswith(("wi/", "fce/")) for source in read_recipe(path).data)
    assert is_closed == path.name.startswith("learners")


def test_make_refuses_a_corpus_that_is_not_open(tmp_path):
    shutil.copytree(ROOT / "models/recipes", tmp_path / "models/recipes")
    for name in ("models.mk", "models/open-corpora.tsv"):
        shutil.copy(ROOT / name, tmp_path / name)
    recipe = tmp_path / "models/recipes/fast-2-real.toml"
    recipe.write_text(recipe.read_text().replace("data/written-theses.tsv", "fce/train.m2"))
    result = subprocess.run(
        ["make", "-nf", "models.mk", "GEC_DATA=corpora"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode and "not on the open list: corpora/fce/train.m2" in result.stderr


def test_edits_are_made_in_a_text_that_is_kept_apart():
    lines = ["Fine .", "He do n't like the dogs ."]
    assert list(corrected(lines, ["1", "2\t1 2 does\t4 5"])) == [
        ("Fine.", "Fine."),
        ("He don't like the dogs.", "He doesn't like dogs."),
    ]


def test_history_is_parted_by_how_surely_an_edit_is_of_language(tmp_path):
    rows = ["a\tA\tspelling\t-", "b\tB\tform\tsaid", "c\tC\tform\tstands", "d\tD\tform\t-"]
    (tmp_path / "mined.tsv").write_text("\n".join(rows))
    sure, unsure = (
        CliRunner().invoke(main, ["history", str(tmp_path / "mined.tsv"), *flag]).stdout
        for flag in ([], ["--unsure"])
    )
    assert (sure, unsure) == ("a\tA\nb\tB\n", "c\tC\n")


def write_treebank(path):
    rows = (f"{n}\t{word}\t_\tX\t{tag}\t_\t_\t_\t_\t_\n" for n, (word, tag) in enumerate(TAGGED, 1))
    path.write_text(("".join(rows) + "\n") * 20)
    return path


def test_an_exported_model_gains_tags_and_keeps_its_answers(tmp_path):
    model = shutil.copytree(ROOT / "tests/data/release-02d2bfe/exported", tmp_path / "model")
    sentences = [tokenize("The valve was open")]
    before = Detector(ModelFolder(model)).predict(sentences)

    add_tag_head(ModelFolder(model), write_treebank(tmp_path / "tagged.conllu"))

    after = Detector(ModelFolder(model)).predict(sentences)
    assert after == before and after[0].tags == [tag for _, tag in TAGGED]
    assert ModelFolder(model).classifiers
    with pytest.raises(GecError, match="no part-of-speech head"):
        add_tag_head(ModelFolder(model), tmp_path / "tagged.conllu")


def test_a_treebank_gives_a_network_tags_that_survive_export(tmp_path):
    write_treebank(tmp_path / "tagged.conllu")
    encoder = write_encoder(tmp_path / "encoder")
    (tmp_path / "recipe.toml").write_text(
        f"encoder = '{encoder}'\nepochs = 12\ntagger_rate = 3e-2\nvocabulary = 50\n"
    )
    gec(
        "train-detector",
        PAIRS,
        tmp_path / "tagged.conllu",
        "--recipe",
        tmp_path / "recipe.toml",
        "-o",
        tmp_path / "float",
    )
    (tmp_path / "int8/classifiers").mkdir(parents=True)
    (tmp_path / "int8/classifiers/own").touch()
    (tmp_path / "float/classifiers").mkdir()
    gec("export", tmp_path / "float", "-o", tmp_path / "int8")

    assert (tmp_path / "int8/classifiers/own").exists()
    for model in ("float", "int8"):
        (prediction,) = Detector(ModelFolder(tmp_path / model)).predict([tokenize("The valve was open")])
        assert prediction.tags == [tag for _, tag in TAGGED]

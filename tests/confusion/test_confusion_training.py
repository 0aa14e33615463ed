import gzip
import json
import lzma
from itertools import product
from pathlib import Path

import pytest
from confusion_samples import fixed, gec, sentences

from gec_cli.checker import Checker
from gec_cli.confusion.classifiers import Classifiers
from gec_cli.confusion.word_classes import class_members, read_classes
from gec_cli.corpora.treebank import read_treebank

FILES = {
    "empty.txt": "\n",
    "few.txt": "one two\n" * 9,
    "broken.m2": "S a cat\nA 0 1|||R:DET\n",
    "broken.tsv": "cat\t1\ndog\tmany\n",
    "broken.conllu": "# a comment\n1\tcat\n",
    "then.toml": 'words = ["then", "than"]\n',
    "rare.toml": 'words = ["then", "than", "thane"]\n',
    "lonely.toml": 'words = ["then"]\n',
    "phrase.toml": 'words = ["a lot", "alot"]\n',
    "rate.toml": 'words = ["a", "b"]\nerror-rate = 30\n',
    "limit.toml": 'words = ["a", "b"]\nmax-features = "few"\n',
    "small.toml": 'words = ["then", "than"]\nmax-features = 100\n',
    "verbs.toml": 'words = ["need", "knead"]\n',
    "typo.toml": 'word = ["a", "b"]\n',
    "syntax.toml": "then than\n",
}
AWC = ("train-awc", "--classes=3", "--dimensions=8", "--jobs=1")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch, corpus):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    for name in ("native.txt", "learners.tsv"):
        Path(name).write_text((corpus / name).read_text())


def conllu(*rows):
    return "".join(f"{index}\t{form}\t_\tX\t{tag}\t_\t0\tdep\t_\t_\n" for index, form, tag in rows) + "\n"


def test_word_classes_are_the_same_from_any_kind_of_input():
    text = Path("native.txt").read_bytes()
    Path("native.gz").write_bytes(gzip.compress(text))
    Path("native.xz").write_bytes(lzma.compress(text))
    found = []
    for source in ("native.txt", "native.gz", "native.xz", "-"):
        assert "epoch 3 of 3" in gec(*AWC, source, "-o", "classes.tsv", stdin=text).stderr
        found.append(read_classes(Path("classes.tsv")))
    assert found[1:] == found[:-1] and set(found[0].values()) == {0, 1, 2}
    members = gec("train-awc", "--awc=classes.tsv", "--show=Music").stdout.split()
    assert members == [word for word, label in found[0].items() if label == found[0]["music"]]


def test_words_with_the_same_neighbours_share_a_class():
    groups = [["cats", "dogs", "birds"], ["eat", "want", "like"], ["rice", "bread", "fish"]]
    Path("simple.txt").write_text("".join(" ".join(words) + "\n" for words in product(*groups)) * 500)
    gec(*AWC, "simple.txt", "-o", "classes.tsv")
    classes = read_classes(Path("classes.tsv"))
    assert all(set(class_members(classes, group[0])) == set(group) for group in groups)


def test_a_set_may_limit_its_own_size():
    gec("train-classifier", "learners.tsv", "--set=small.toml", "--set=then.toml", "-o", "model")
    small, usual = Classifiers.load(Path("model/classifiers")).members
    assert len(small.scorer.learners.keys) == 100 < len(usual.scorer.learners.keys)


def test_a_content_word_that_only_classifiers_propose_is_never_applied():
    Path("verbs.tsv").write_text("".join(f"{one.replace('need', 'knead')}\t{one}\n" for one in sentences()))
    gec("train-classifier", "verbs.tsv", "--set=verbs.toml", "-o", "model")
    (finding,) = Checker("model").check("We knead a pencil today.")
    assert (finding.replacement, finding.safe) == ("need", False)


@pytest.mark.parametrize(
    "arguments",
    [
        "--set then.toml learners.tsv",
        "--set then.toml --native native.txt",
        "--set rare.toml learners.tsv --native native.txt --features source,mix-awc --dev learners.tsv",
    ],
)
def test_a_users_own_set(arguments):
    assert gec("train-classifier", "-o", "model", *arguments.split()).exit_code == 0
    classifiers = Classifiers.load(Path("model/classifiers"))
    assert fixed(classifiers, "Cats run faster then dogs .") == "Cats run faster than dogs ."
    assert fixed(classifiers, "Cats wash and then sleep .") == "Cats wash and then sleep ."


def test_training_again_replaces_only_the_classifiers(tmp_path):
    Path("model").mkdir()
    Path("model/notes.txt").write_text("mine")
    for name in ("rare", "then"):
        gec("train-classifier", tmp_path / "learners.tsv", "--set", f"{name}.toml", "-o", "model")
    assert sorted(path.name for path in Path("model").iterdir()) == ["classifiers", "notes.txt"]
    assert not list(Path("model/classifiers").glob("rare*"))
    manifest = Path("model/classifiers/manifest.json").read_text()
    assert json.loads(manifest)["training"]["data"]["learners"] == ["learners.tsv"]
    assert str(tmp_path) not in manifest
    Path("model/classifiers/notes.txt").write_text("mine")
    assert gec("train-classifier", "learners.tsv", "-o", "model").exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train-awc empty.txt", "the corpus is empty"),
        ("train-awc few.txt", "fewer words than classes: 2 words"),
        ("train-awc absent.txt", "absent.txt: No such file"),
        ("train-classifier", "name a CORPUS"),
        ("train-classifier empty.txt", "empty.txt: no sentences"),
        ("train-classifier --native empty.txt", "empty.txt: no sentences"),
        ("train-classifier broken.m2", "broken.m2:2: not a valid M2 line"),
        ("train-classifier --native few.txt", "articles: too little to learn from"),
        ("train-classifier learners.tsv --awc broken.tsv", "broken.tsv:2: expected a word"),
        ("train-classifier learners.tsv --features colour", "--features takes"),
        ("train-classifier learners.tsv --slots some", "--slots takes"),
        ("train-classifier learners.tsv --features pos --tagger .", "holds no tagger"),
        ("train-classifier learners.tsv --set nouns", "no such confusion set"),
        ("train-classifier learners.tsv --set articles --set articles", "the same name"),
        ("train-classifier learners.tsv --set lonely.toml", "2 to 100 different words"),
        ("train-classifier learners.tsv --set phrase.toml", "single lower-case words"),
        ("train-classifier learners.tsv --set rate.toml", "between 0 and 1"),
        ("train-classifier learners.tsv --set limit.toml", "max-features must be a whole number"),
        ("train-classifier learners.tsv --set typo.toml", "a set has words"),
        ("train-classifier learners.tsv --set syntax.toml", "line 1"),
        ("train-tagger broken.conllu --dev broken.conllu", "broken.conllu:2: not a valid CoNLL-U line"),
        ("train-tagger empty.txt --dev empty.txt", "empty.txt: no sentences"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(arguments, message):
    result = gec(*arguments.split(), "-o", "out")
    assert result.exit_code == 2
    assert message in result.stderr.splitlines()[-1]
    assert not Path("out").exists()


def test_a_treebanks_contractions_stay_whole():
    rows = [("1-2", "Don't", "_"), (1, "Do", "VB"), (2, "n't", "RB"), ("2.1", "you", "PRP"), (3, "go", "VB")]
    Path("tree.conllu").write_text(conllu(*rows))
    assert read_treebank(Path("tree.conllu")) == [[("Don't", "X", "VB"), ("go", "X", "VB")]]


def test_classifiers_carry_the_tagger_that_they_were_trained_with():
    tagged = (
        [(index, word, "NN" if index > 2 else "VB") for index, word in enumerate(sentence[:-1].split(), 1)]
        for sentence in sentences()[:48]
    )
    Path("tree.conllu").write_text("".join(conllu(*rows) for rows in tagged))
    result = gec("train-tagger", "tree.conllu", "--dev=tree.conllu", "--steps=3", "--output=pos")
    assert "tagged right" in result.stdout
    options = "--set articles --features source,tokens,pos,mix-pos --slots pos --tagger pos -o model"
    assert gec("train-classifier", "learners.tsv", *options.split()).exit_code == 0
    Path("pos/tagger/tagger.pt").unlink()
    classifiers = Classifiers.load(Path("model/classifiers"))
    assert fixed(classifiers, "We eat a apple today .") == "We eat an apple today ."
    assert classifiers.suggest([[]]) == [[]]

    words = [["We", "eat", "a", "apple", "."]]
    tags = [classifiers.annotator.labellers["pos"].tags(words)]
    bare = Classifiers.load(Path("model/classifiers"), with_tagger=False)
    assert not bare.annotator.labellers
    assert bare.suggest(words, tags=tags) == classifiers.suggest(words)
    assert bare.suggest(words, tags=[["XX"] * 5]) != classifiers.suggest(words)

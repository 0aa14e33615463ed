from random import Random

import pytest

from gec_cli.corpora.pairs import Mark, Pair, read_pairs
from gec_cli.errors import GecError
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.batches import aligned_words
from gec_cli.training.detector.labels import label
from gec_cli.training.detector.losses import pair_weight
from gec_cli.training.detector.recipe import Recipe, Source, read_recipe
from gec_cli.training.detector.sampling import make_batches, plan, sample


def shown(pair):
    words = [token.text for token in tokenize(pair.source)] + ["END"]
    return [
        (word, "|".join(entry.operations), entry.replacement or entry.missing)
        for word, entry in zip(words, label(pair), strict=True)
        if entry.error
    ]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("It is fine.", "It is fine.", []),
        ("He have ate it.", "He has eaten it.", [("have", "VBZ", None), ("ate", "VBN", None)]),
        ("I saw dog in in park.", "I saw a dog in park.", [("dog", "keep", "a"), ("in", "delete", None)]),
        ("We was their.", "We were there.", [("was", "replace", "were"), ("their", "replace", "there")]),
        ("i like it alot", "I like it a lot", [("i", "capitalize", None), ("alot", "split", None)]),
        ("A freind came.", "A friend came.", [("freind", "respell", "friend")]),
        ("I know where is it.", "I know where it is.", [("is", "move+1", None), ("it", "keep", None)]),
        ("It is over", "It is over.", [("over", "keep", None), ("END", "keep", ".")]),
    ],
)
def test_labels(source, target, expected):
    assert shown(Pair(source, target)) == expected


def test_the_error_type_tells_a_plural_from_a_verb():
    assert shown(Pair("two walk", "two walks")) == [("walk", "NNS|VBZ", None)]
    assert shown(Pair("two walk", "two walks", (Mark(4, 8, "R:NOUN:NUM"),))) == [("walk", "NNS", None)]


def test_an_error_without_a_correction_trains_detection_only():
    assert shown(Pair("a blorf", "a blorf", (Mark(2, 7, "UNK"),))) == [("blorf", "", None)]


def test_every_corpus_format_gives_the_same_pairs(tmp_path):
    files = {
        "a.m2": "S He do n't go .\nA 1 2|||R:VERB|||does|||REQUIRED|||-NONE-|||0\n",
        "raw.tsv": "\ufeffHe don't go.\tHe doesn't go.\r\n",
        "tokens.tsv": "He do n't go .\tHe does n't go .\n",
        "source": "He don't go.\n",
        "target": "He doesn't go.\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    for corpus in ("a.m2", "raw.tsv", "tokens.tsv", f"source,{tmp_path}/target"):
        assert [(p.source, p.target) for p in read_pairs(f"{tmp_path}/{corpus}")] == [
            ("He don't go.", "He doesn't go.")
        ]


@pytest.mark.parametrize(
    ("corpus", "text", "cause"),
    [
        ("a,two", "one\n", "a has 1 lines but two has 2"),
        ("a.tsv", "x\ty\nno tab\n", "a.tsv:2: expected a sentence"),
        ("a.m2", "S a b\nA 0 x|||t\n", "a.m2:2: not a valid M2 line"),
        ("a.tsv", "", "no sentences"),
    ],
)
def test_a_bad_corpus_is_named(tmp_path, monkeypatch, corpus, text, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two").write_text("one\ntwo\n")
    (tmp_path / corpus.split(",")[0]).write_text(text)
    with pytest.raises(GecError, match=cause):
        read_pairs(corpus)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("epocs = 2", "unknown key 'epocs'"),
        ("epochs = '2'", "of type int"),
        ("epochs = 0", "too small"),
        ("warmup = nan", "finite"),
        ("=", "not a valid"),
    ],
)
def test_a_bad_recipe_is_named(tmp_path, text, cause):
    (tmp_path / "recipe.toml").write_text(text)
    with pytest.raises(GecError, match=cause):
        read_recipe(tmp_path / "recipe.toml")


CLUSTERS = [
    [Pair(f"{n} right", f"{n} right"), *(Pair(f"{n} wrong {v}", f"{n} right") for v in range(3))]
    for n in range(20)
]


def test_pairs_come_from_one_cluster_and_use_each_member_once():
    groups = list(sample(Source("x"), CLUSTERS, True, Random(0)))
    assert len(groups) == 40
    assert all(first.target == second.target and first != second for first, second in groups)
    assert {pair for group in groups for pair in group} == {pair for cluster in CLUSTERS for pair in cluster}


def test_batches_keep_to_their_budget_and_their_seed():
    groups = list(sample(Source("x"), CLUSTERS, True, Random(0)))
    for batch in make_batches(groups, lambda pair: len(pair.source), 60, Random(0)):
        lengths = [len(pair.source) for group in batch for pair in group]
        assert len(lengths) * max(lengths) <= 60
    plans = [
        plan(Recipe([Source("x")], seed=seed, batch_tokens=60), [CLUSTERS], lambda pair: 10)
        for seed in (1, 1, 2)
    ]
    assert plans[0] == plans[1] != plans[2]


def test_words_of_a_pair_are_aligned():
    assert aligned_words("he go to school".split(), "he goes to the school".split()) == [
        (0, 0),
        (1, 1),
        (2, 2),
        (3, 4),
    ]


def test_the_pair_loss_follows_the_papers_schedule():
    assert [pair_weight(at) for at in (0, 1 / 3, 1 / 2, 2 / 3, 1)] == pytest.approx([0.8, 0.8, 0.5, 0.2, 0.2])

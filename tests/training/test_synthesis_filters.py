import json
import math
import re
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from gec_cli.corpora.clusters import format_cluster
from gec_cli.frontends.commands.main import main
from gec_cli.training.synthesis.versions import aligned_cluster

PAIRS = Path(__file__).parents[2] / "examples" / "pairs" / "train.tsv"

# Unigram costs in powers of ten, so that fluencies can be worked out by hand.
ARPA = """\\data\\
ngram 1=7
ngram 2=1

\\1-grams:
-12\t<unk>\t0
-99\t<s>\t0
-1\t</s>\t0
-1\ta\t0
-1.2\tnearly\t0
-2\tworse\t0
-4\tworst\t0

\\2-grams:
-1\t<s> a

\\end\\
"""


def gec(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), **options)


def filtered(correct, versions, *options):
    """The versions that are kept, and the report."""
    result = gec(
        "filter-clusters", "-", *options, input=format_cluster(*aligned_cluster(correct, versions, "X"))
    )
    assert result.exit_code == 0, result.output
    clusters = map(json.loads, result.stdout.splitlines())
    return [version["text"] for cluster in clusters for version in cluster["wrong"]], result.stderr


@pytest.fixture
def arpa(tmp_path):
    pytest.importorskip("kenlm")
    (tmp_path / "lm.arpa").write_text(ARPA)
    return tmp_path / "lm.arpa"


@pytest.fixture
def lmplz():
    pytest.importorskip("kenlm")
    if not (shutil.which("lmplz") or Path(sys.executable).with_name("lmplz").exists()):
        pytest.skip("lmplz is not built; run make lmplz")


def test_distance_is_in_words_and_below_four():
    versions = ["one 2 3 4 five", "1 2 3 4 five", "five"]
    assert filtered("one two three four five", versions, "--filter", "distance") == (
        ["one 2 3 4 five"],
        "distance: kept 1 of 3 wrong versions (33.3%)\n",
    )


def test_fluency_is_from_cross_entropy_per_word_in_nats(arpa):
    from gec_cli.training.synthesis.fluency import FluencyFilter

    assert FluencyFilter(arpa).fluency("a a worse") == pytest.approx(1 / (1 + math.log(10) * 5 / 4))


def test_fluency_must_fall_by_5_to_20_percent(arpa):
    # Of the correct sentence's fluency, these have 97%, 85% and 66%.
    versions = ["a a nearly", "a a worse", "a a worst"]
    assert filtered("a a a", versions, "--filter", "fluency", "--lm", arpa)[0] == ["a a worse"]


def test_similarity_keeps_the_meaning_and_sees_only_what_cheaper_filters_kept():
    versions = ["The children is playing in the garden.", "The lawyers are arguing in the court.", "No."]
    kept, report = filtered(
        "The children are playing in the garden.", versions, "--filter", "similarity", "--filter", "distance"
    )
    assert kept == versions[:1]
    assert (
        report
        == "distance: kept 2 of 3 wrong versions (66.7%)\nsimilarity: kept 1 of 2 wrong versions (50.0%)\n"
    )


def test_filtering_while_or_after_synthesizing_is_the_same(lmplz, tmp_path):
    (tmp_path / "left-out.txt").write_text(PAIRS.read_text("utf-8").partition("\n")[0].partition("\t")[2])
    trained = gec(
        "train-lm", PAIRS, "--exclude", tmp_path / "left-out.txt", "--memory", 100, "-o", tmp_path / "lm"
    )
    assert "of 79 sentences" in trained.stderr
    assert [path.name for path in (tmp_path / "lm").iterdir()] == ["lm.binary"]

    synthesize = ["synthesize", PAIRS, "--generator", "rules", "--versions", 9]
    filters = ["--filter", "fluency", "--lm", tmp_path / "lm", "--filter", "distance"]
    everything = gec(*synthesize).stdout
    during, after = gec(*synthesize, *filters), gec("filter-clusters", "-", *filters, input=everything)
    assert (during.stdout, during.stderr) == (after.stdout, after.stderr)
    assert 0 < len(during.stdout) < len(everything)


def test_a_failed_estimate_keeps_the_old_model(lmplz, tmp_path):
    (tmp_path / "lm.binary").write_text("kept")
    result = gec("train-lm", "-", "-o", tmp_path, input="\n")
    assert (result.exit_code, result.stderr) == (2, "gec: no sentences to train on\n")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_a_missing_lmplz_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    result = gec("train-lm", PAIRS, "-o", tmp_path)
    assert result.exit_code == 2 and "run make lmplz" in result.stderr


def test_a_missing_kenlm_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    monkeypatch.delitem(sys.modules, "gec_cli.training.synthesis.fluency", raising=False)
    result = gec("synthesize", PAIRS, "--filter", "fluency", "--lm", PAIRS)
    assert result.exit_code == 2 and "kenlm, from the 'lm' extra" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["filter-clusters", PAIRS], "name a --filter"),
        (["filter-clusters", PAIRS, "--filter", "distance"], "train.tsv:1: not a cluster"),
        (["synthesize", PAIRS, "--filter", "fluency"], "need each other"),
        (["synthesize", PAIRS, "--embedder", "."], "needs --filter similarity"),
        (
            ["synthesize", PAIRS, "--filter", "similarity", "--embedder", PAIRS.parent],
            "cannot load the model",
        ),
        (["synthesize", PAIRS, "--filter", "fluency", "--lm", PAIRS], "KenLM|kenlm"),
    ],
)
def test_refusals_take_one_line(arguments, message):
    result = gec(*arguments)
    assert result.exit_code == 2 and re.search(message, result.stderr) and result.stderr.count("\n") == 1

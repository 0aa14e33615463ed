import json
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from gec_cli.corpora.clusters import read_clusters
from gec_cli.corpora.pairs import Pair
from gec_cli.frontends.commands.main import main
from gec_cli.text.finding import Splice, splice
from gec_cli.text.tokens import tokenize
from gec_cli.training.synthesis import slips
from gec_cli.training.synthesis.mined import mine
from gec_cli.training.synthesis.sites import Error, Site
from gec_cli.training.synthesis.versions import miswrite

PAIRS = Path(__file__).parents[2] / "examples" / "pairs" / "train.tsv"


def test_clusters_hold_exact_edits_and_depend_only_on_the_seed(tmp_path):
    correct = tmp_path / "correct.txt"
    correct.write_text(
        "".join(line.split("\t")[1] for line in PAIRS.read_text("utf-8").splitlines(True)) * 30, "utf-8"
    )

    def run(*options):
        result = CliRunner().invoke(main, ["synthesize", str(correct), "--learners", str(PAIRS), *options])
        assert result.exit_code == 0
        return result.stdout

    output = run("--jobs", "1")
    assert output == run("--jobs", "2") != run("--seed", "2")
    clusters = [json.loads(line) for line in output.splitlines()]
    assert len(clusters) > 200
    for cluster in clusters:
        for version in cluster["wrong"]:
            repairs = [Splice(edit["start"], edit["end"], edit["replacement"]) for edit in version["edits"]]
            assert splice(version["text"], repairs) == cluster["correct"] != version["text"]
    (tmp_path / "out.jsonl").write_text(output, "utf-8")
    assert {
        tuple(pair.is_wrong for pair in cluster) for cluster in read_clusters(tmp_path / "out.jsonl")
    } == {(False, True)}


def test_errors_are_mined_at_their_rate():
    pairs = [Pair("I wait to him", "I wait for him")] * 10 + [Pair("I wait for him", "I wait for him")] * 10
    assert mine(pairs, []).rates["wait for"] == [("to", 10 / (20 + 30))]


@pytest.mark.parametrize(
    ("slip", "sentence", "position", "wrong"),
    [
        (slips.verbs.past_for_participle, "we have already eaten it", 3, "ate"),
        (slips.verbs.form_after_do, "she didn't take it", 2, "took"),
        (slips.verbs.regularized_past, "she bought it", 1, "buyed"),
        (slips.nouns.singular_after_quantifier, "two old dogs", 2, "dog"),
        (slips.clauses.inverted_indirect_question, "tell me where the station is", 3, "is the station"),
        (slips.clauses.needless_preposition, "we discussed the plan", 2, "about the"),
    ],
)
def test_slips(slip, sentence, position, wrong):
    words = sentence.split()
    assert slip(Site(words, words, position), Random(0)).text == wrong


def test_a_failed_run_leaves_the_old_output(tmp_path):
    (tmp_path / "old.jsonl").write_text("kept")
    result = CliRunner().invoke(
        main, ["synthesize", str(tmp_path / "missing.txt"), "-o", str(tmp_path / "old.jsonl")]
    )
    assert result.exit_code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_a_needless_word_does_not_mark_its_neighbour():
    correct = "We discussed the plan."
    text, (repair,) = miswrite(correct, tokenize(correct), [Error(2, 3, "about the", "PREP")])
    assert (text[repair.start : repair.end], repair.replacement) == ("about ", "")

import json
import multiprocessing
from collections import Counter
from itertools import count, islice
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from gec_cli.corpora.pairs import read_pairs
from gec_cli.frontends.commands.main import main
from gec_cli.text.finding import Splice, splice
from gec_cli.training.synthesis.generate import Job, Synthesis
from gec_cli.training.synthesis.rules import rule_errors, rule_generator
from gec_cli.training.synthesis.versions import aligned_cluster

PAIRS = Path(__file__).parents[2] / "examples" / "pairs" / "train.tsv"

# Otherwise the workers of every run would import PyTorch again.
multiprocessing.set_forkserver_preload(["gec_cli.training.synthesis.back_translation"])


def gec(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), **options)


def clusters_of(result):
    """Also checks that every version's edits give back the correct sentence."""
    assert result.exit_code == 0, result.output
    clusters = [json.loads(line) for line in result.stdout.splitlines()]
    for cluster in clusters:
        for version in cluster["wrong"]:
            repairs = [Splice(edit["start"], edit["end"], edit["replacement"]) for edit in version["edits"]]
            assert splice(version["text"], repairs) == cluster["correct"] != version["text"]
    return clusters


@pytest.mark.parametrize(
    ("wrong", "repairs"),
    [
        ("She have a red car.", [(4, 8, "has")]),
        ("She has red car.", [(8, 8, "a ")]),
        ("She has of a red car.", [(8, 11, "")]),
        ("Has a red car", [(0, 3, "She has"), (13, 13, ".")]),
    ],
)
def test_alignment_marks_only_the_words_that_changed(wrong, repairs):
    (version,) = aligned_cluster("She has a red car.", [wrong, wrong], "X").versions
    assert [repair[:3] for repair in version.repairs] == repairs


def test_other_spacing_is_no_error():
    assert aligned_cluster("Yes, it is.", ["Yes , it is .", "Yes, it is.", " "], "X").versions == []


SENTENCES = st.lists(st.sampled_from(["a", "cat", "it's", "it’s", " ", " ", ",", "é", "`x`"])).map("".join)


@given(SENTENCES, SENTENCES)
def test_aligned_edits_are_exact(correct, wrong):
    for text, repairs in aligned_cluster(correct, [wrong], "X").versions:
        assert splice(text, [Splice(*repair[:3]) for repair in repairs]) == correct


def test_rules_fire_at_the_papers_rates():
    words, random, tries = (
        dict(enumerate("we saw the old dog sleeping in her warm kitchen".split())),
        Random(0),
        20_000,
    )
    fired = Counter(error.type for _ in range(tries) for error in rule_errors(words, random))
    per_word = 0.15 * 0.05 * len(words)
    assert {rule: times / tries for rule, times in fired.items()} == pytest.approx(
        {"replace": per_word, "delete": per_word, "add": per_word, "reorder": 0.1, "closed class": 0.3},
        rel=0.08,
    )


def test_rules_keep_capitals_with_their_words():
    (cluster,) = rule_generator(["The dog bit John on Monday."], 2000, Random(0))
    texts = [version.text for version in cluster.versions]
    assert {"Dog the bit John on Monday.", "The dog bit on John Monday.", "Dog bit John on Monday."} < set(
        texts
    )
    assert not [text for text in texts if "john" in text or "The" in text[1:] or text[0].islower()]


def test_rules_depend_only_on_the_seed():
    text = "".join(f"{pair.target}\n" for pair in read_pairs(str(PAIRS))) * 30
    one, two, reseeded = (
        clusters_of(gec("synthesize", "-", "--generator", "rules", *options, input=text))
        for options in (["--jobs", 1], ["--jobs", 2], ["--seed", 2])
    )
    assert one == two != reseeded and len(one) > 400


def test_output_begins_before_the_input_ends():
    endless = (f"There are {number} boats in the harbour." for number in count())
    (chunk,) = islice(Job(Synthesis(rule_generator, 1), []).chunks(endless, jobs=1), 1)
    assert "boats" in chunk.text


def test_the_corrected_side_of_a_learner_corpus_is_read(tmp_path):
    (tmp_path / "a.m2").write_text(
        "S He do n't like it .\nA 1 2|||R:VERB|||does|||REQUIRED|||-NONE-|||0\n\n"
        "S Nobody can tell what meant .\nA 4 5|||UNK|||meant|||REQUIRED|||-NONE-|||0\n"
    )
    (tmp_path / "b.tsv").write_text("She have two dog.\tShe has two dogs.\n")
    corpora = [tmp_path / "a.m2", tmp_path / "b.tsv"]
    clusters = clusters_of(gec("synthesize", *corpora, "--generator", "rules", "--versions", 0))
    assert [cluster["correct"] for cluster in clusters] == ["He doesn't like it.", "She has two dogs."]


@pytest.fixture(scope="module")
def back_translator(tmp_path_factory):
    """Taught one habit that T5 does not start with: to drop "the"."""
    folder = tmp_path_factory.mktemp("back-translation")
    corrections = [pair.target for pair in read_pairs(str(PAIRS)) if " the " in pair.target][:8]
    (folder / "pairs.tsv").write_text(
        "".join(f"{text.replace(' the ', ' ')}\t{text}\n" for text in corrections)
    )
    result = gec("train-back-translator", folder / "pairs.tsv", "--epochs", 10, "-o", folder / "model")
    assert result.exit_code == 0, result.output
    return folder / "model"


def test_back_translation_learns_a_habit_and_is_seeded(back_translator):
    sentences = [
        "We washed the deck today.",
        "A sailor painted the mast and went home before it began to rain.",
        "They closed the hatch at noon.",
    ]
    options = ["synthesize", "-", "--generator", "back-translation", "--back-translator", back_translator]
    text = "\n".join([*sentences, "T5 has no subword for the snowman ☃ here."])

    calm = clusters_of(gec(*options, "--temperature", 0.3, "--versions", 4, input=text))
    repairs = Counter(
        edit["replacement"] for cluster in calm for version in cluster["wrong"] for edit in version["edits"]
    )
    assert repairs.most_common(1)[0][0] == "the "
    first, again, reseeded = (
        clusters_of(gec(*options, "--temperature", 3, "--versions", 4, "--seed", seed, input=text))
        for seed in (1, 1, 2)
    )
    assert first == again != reseeded
    assert {cluster["correct"] for cluster in first} <= set(sentences)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("synthesize text.txt --generator back-translation", "need each other"),
        ("synthesize text.txt --generator back-translation --back-translator .", "not a back-translator"),
        ("synthesize text.txt --generator rules --learners pairs.tsv", "need --generator mined"),
        ("synthesize text.txt --temperature 2", "needs --generator back-translation"),
        ("synthesize - --lines-per-file 5", "not a pipe"),
        ("synthesize text.txt -o pairs.tsv", "nothing is written"),
        ("train-back-translator pairs.tsv -o .", "exists and is not a back-translator"),
        ("train-back-translator pairs.tsv -o new --base .", "cannot load the model"),
    ],
)
def test_refusals_take_one_line_and_lose_nothing(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    files = {"text.txt": "Too short.\n", "pairs.tsv": "She have it.\tShe has it.\n"}
    for name, text in files.items():
        Path(name).write_text(text)
    result = gec(*arguments.split())
    assert result.exit_code == 2 and message in result.stderr and result.stderr.count("\n") == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir() if path.is_file()} == files

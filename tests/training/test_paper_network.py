"""Wang and Tan's own network, at a tiny size, through the same commands as the default."""

import math
import re

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from tiny_networks import PAIRS, PIECES, ROOT, ROWS, gec, weights, write_encoder

from gec_cli.corpora.pairs import Pair
from gec_cli.detector.attention import read_attention
from gec_cli.detector.detector import Detector
from gec_cli.detector.folder import ModelFolder
from gec_cli.detector.whole_words import sinusoids
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.batches import Collator
from gec_cli.training.detector.paper_network import choose_words, from_scratch
from gec_cli.training.detector.recipe import PaperNetwork, read_recipe

SIZES = {"words": 300, "character_width": 16, "layers": 2, "heads": 2, "feed_forward": 32, "length": 40}
SENTENCES = [tokenize(source) for source, _ in ROWS]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def untrained(encoder):
    torch.manual_seed(0)
    return from_scratch(PaperNetwork(**SIZES), str(encoder), [Pair("The pump", "")] * 2, ["<unlisted>"])


@pytest.fixture(scope="module")
def trained(encoder):
    recipe = encoder / "recipe.toml"
    recipe.write_text(
        f"encoder = '{encoder}'\nvocabulary = 100\nepochs = 25\nbatch_tokens = 300\nencoder_rate = 1e-2\n"
        "tagger_rate = 1e-2\nword_head_rate = 1e-2\n[paper_network]\n"
        + "".join(f"{key} = {value}\n" for key, value in SIZES.items())
    )
    log = gec("train-detector", PAIRS, "--dev", PAIRS, "--recipe", recipe, "-o", encoder / "float").stderr
    assert float(re.findall(r"detection F0.5 ([\d.]+)", log)[-1]) > 80
    return encoder / "float"


@pytest.fixture(scope="module")
def exported(trained):
    gec("export", trained, "-o", trained.with_name("int8"))
    return trained.with_name("int8")


def errors(folder):
    return np.concatenate([found.error for found in Detector(ModelFolder(folder)).predict(SENTENCES)])


def test_the_recipe_has_the_papers_sizes():
    recipe = read_recipe(ROOT / "benchmarks" / "recipes" / "paper-network.toml")
    assert recipe.encoder == "google-bert/bert-base-cased"
    assert recipe.paper_network == PaperNetwork(recipe.paper_network.words, 256, 6, 8, 4096, 256)


def test_positions_follow_the_papers_equation():
    # With four channels, the second pair turns 10000 ** (2 / 4) = 100 times more slowly.
    third = [math.sin(2), math.cos(2), math.sin(0.02), math.cos(0.02)]
    assert sinusoids(3, 4)[[0, 2]].flatten().tolist() == pytest.approx([0, 1, 0, 1, *third])


def test_words_are_the_repeated_ones_then_the_commonest():
    pairs = [Pair("Bilge pump pump", ""), Pair("Bilge pmup pump", "")]
    assert choose_words(pairs, 3) == ["pump", "Bilge", "the"]


def test_a_word_starts_as_the_mean_of_its_pieces(encoder, untrained):
    pieces = load_file(encoder / "model.safetensors")["bert.embeddings.word_embeddings.weight"]
    words = untrained.network.encoder.embeddings.word_embeddings.weight
    number = untrained.subwords.tokenizer.token_to_id
    assert torch.equal(words[number("The")], pieces[PIECES["The"]])
    parts = [pieces[PIECES[piece]] for piece in ("p", "##u", "##m", "##p")]
    assert torch.allclose(words[number("pump")], sum(parts) / 4)


def test_unknown_words_are_told_apart_by_their_letters(untrained):
    ids = torch.tensor([untrained.subwords.encode(tokenize(word)).ids for word in ("pmup", "pupm")])
    assert ids[0, 1, 0] == ids[1, 1, 0] == untrained.subwords.tokenizer.token_to_id("[UNK]")
    first, second = untrained.network(ids, torch.tensor([1, 4]))
    assert (first - second).abs().max() > 0.01


def test_padding_changes_no_state(untrained):
    collate, short = Collator(untrained.subwords, []), (Pair("It ran", "It ran"),)
    long = (Pair("Incomprehensibilities of all kinds", "Incomprehensibilities of all kinds"),)
    alone, padded = (
        untrained.network(batch.ids, batch.positions, batch.mask)[:3]
        for batch in (collate([short]), collate([short, long]))
    )
    assert torch.allclose(alone, padded, atol=1e-5)


def test_the_words_and_the_letters_are_trained(trained, tmp_path):
    gec("train-detector", PAIRS, "--init", trained, "-o", tmp_path / "m")
    before, after = weights(trained), weights(tmp_path / "m")
    for name in ("word_embeddings.weight", "spelling.lstm.weight_hh_l0"):
        name = f"encoder.embeddings.{name}"
        assert (before[name] - after[name]).abs().max() > 1e-5


def test_an_export_answers_like_its_source(trained, exported):
    assert errors(trained).max() > 0.9
    assert np.abs(errors(trained) - errors(exported)).mean() < 0.002


def test_an_answer_does_not_depend_on_its_batch(exported):
    detector = Detector(ModelFolder(exported))
    odd = [
        "Go",
        "It",
        "Pneumonoultramicroscopicsilicovolcanoconiosis",
        "naïve 漢字 \0 `code`",
        "so on " * 200,
    ]
    sentences = [*SENTENCES, *map(tokenize, odd)]
    assert detector.predict(sentences) == [detector.predict([tokens])[0] for tokens in sentences]


def test_it_checks_text(exported):
    fixed = gec("correct", "--model", exported, "--lines", "--unsafe-fixes", write_sources(exported.parent))
    wrong = [(output, b) for output, (a, b) in zip(fixed.stdout.splitlines(), ROWS, strict=True) if a != b]
    assert sum(output == correct for output, correct in wrong) > len(wrong) / 3


def write_sources(folder):
    (folder / "sources.txt").write_text("".join(f"{source}\n" for source, _ in ROWS))
    return folder / "sources.txt"


def test_training_goes_on_from_an_export(exported, tmp_path):
    (tmp_path / "still.toml").write_text("encoder_rate = 0\ntagger_rate = 0\nword_head_rate = 0\n")
    gec(
        "train-detector", PAIRS, "--recipe", tmp_path / "still.toml", "--init", exported, "-o", tmp_path / "m"
    )
    assert np.abs(errors(tmp_path / "m") - errors(exported)).mean() < 0.002


def test_an_export_shows_the_attention_that_pytorch_does(trained, exported):
    exact, rounded = (read_attention(ModelFolder(path), SENTENCES[0]).weights for path in (trained, exported))
    assert exact.max() > 0.4
    assert np.abs(exact - rounded).max() < 0.05


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("paper_network = true", "must be a table"),
        ("[paper_network]\nlayer = 2", "unknown key 'layer'"),
        ("[paper_network]\nlayers = 0", "'layers' is too small"),
        ("layers = 2\n[paper_network]", "belongs in the 'paper_network' table"),
        ("[paper_network]\nheads = 7", "7 heads do not divide 272"),
    ],
)
def test_bad_sizes_are_named(encoder, tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    arguments = ["--recipe", tmp_path / "bad.toml", "--encoder", encoder, "-o", tmp_path / "m"]
    assert cause in gec("train-detector", PAIRS, *arguments, status=2).stderr

"""A tiny uncased student of the fast model."""

from pathlib import Path

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from gec_cli.detector.detector import Detector
from gec_cli.detector.folder import ModelFolder
from gec_cli.frontends.commands.main import main
from gec_cli.text.tokens import tokenize

PAIRS = Path(__file__).parents[2] / "examples" / "pairs" / "train.tsv"
WRONG = [line.split("\t")[0] for line in PAIRS.read_text("utf-8").splitlines()]


def gec(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def errors(model, sentences):
    predictions = Detector(ModelFolder(model)).predict([tokenize(sentence) for sentence in sentences])
    return np.concatenate([prediction.error for prediction in predictions])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    pieces = BertWordPieceTokenizer()
    pieces.train_from_iterator(WRONG, min_frequency=1, show_progress=False)
    pieces.save(str(folder / "pieces.json"))
    names = {f"{name}_token": f"[{name.upper()}]" for name in ("cls", "sep", "pad", "mask", "unk")}
    PreTrainedTokenizerFast(tokenizer_file=str(folder / "pieces.json"), **names).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=pieces.get_vocab_size(), **sizes)).save_pretrained(folder)
    # Every sentence is labelled as right, so whatever the student doubts, it has from its teacher.
    (folder / "unlabelled.tsv").write_text("".join(f"{line}\t{line}\n" for line in WRONG), "utf-8")
    return folder


def train(folder, settings):
    (folder / "recipe.toml").write_text(
        f"encoder = '{folder}'\nteacher = 'fast'\nepochs = 40\nbatch_tokens = 300\nencoder_rate = 1e-2\n"
        f"tagger_rate = 1e-2\n{settings}\n"
    )
    return gec(
        "train-detector", folder / "unlabelled.tsv", "--recipe", folder / "recipe.toml", "-o", folder / "m"
    )


@pytest.fixture(scope="module")
def student(folder):
    assert train(folder, "layers = 1\nfeed_forward = 48").exit_code == 0
    return folder / "m"


def test_a_student_doubts_what_its_teacher_does(student):
    encoder = ModelFolder(student).manifest.encoder
    assert (encoder["num_hidden_layers"], encoder["intermediate_size"]) == (1, 48)
    assert np.corrcoef(errors(student, WRONG), errors("fast", WRONG))[0, 1] > 0.35


def test_an_uncased_student_sees_case_before_and_after_export(student, folder):
    assert gec("export", student, "-o", folder / "int8").exit_code == 0
    mixed = WRONG + [sentence.upper() for sentence in WRONG]
    exact = errors(student, mixed)
    assert np.abs(np.subtract(*np.split(exact, 2))).max() > 0.05
    assert np.abs(exact - errors(folder / "int8", mixed)).mean() < 0.005


def test_what_cannot_be_distilled_is_named(folder):
    assert "fewer than 3 layers" in train(folder, "layers = 3").stderr

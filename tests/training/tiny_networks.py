"""A BERT small enough to train in a moment, and clusters to train it on."""

import json
import string
from pathlib import Path

import torch
from click.testing import CliRunner
from safetensors.torch import load_file
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertForMaskedLM, PreTrainedTokenizerFast

from gec_cli.frontends.commands.main import main

ROOT = Path(__file__).parents[2]
PAIRS = ROOT / "examples" / "pairs" / "train.tsv"
ROWS = [line.split("\t") for line in PAIRS.read_text("utf-8").splitlines()]

_MARKS = {"pad": "[PAD]", "unk": "[UNK]", "cls": "[CLS]", "sep": "[SEP]", "mask": "[MASK]"}
_WORDS = sorted({word for _, correct in ROWS for word in correct.split() if word.isalpha()} - {"pump"})
_CHARACTERS = [*string.ascii_letters, *string.punctuation, *(f"##{c}" for c in string.ascii_lowercase)]
PIECES = {piece: n for n, piece in enumerate(dict.fromkeys([*_MARKS.values(), *_CHARACTERS, *_WORDS]))}
"""They lack "pump", so that it is a word of several pieces."""


def write_encoder(folder):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertForMaskedLM(BertConfig(vocab_size=len(PIECES), **sizes)).save_pretrained(folder)
    BertWordPieceTokenizer(PIECES, lowercase=False).save(str(folder / "tokenizer.json"))
    marks = {f"{name}_token": mark for name, mark in _MARKS.items()}
    PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"), **marks).save_pretrained(folder)
    return folder


def write_clusters(path, count):
    clusters = [{"correct": b, "wrong": [{"text": a, "edits": []}]} for a, b in ROWS if a != b]
    path.write_text("".join(json.dumps(cluster) + "\n" for cluster in clusters[:count]))
    return path


def gec(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def weights(folder):
    return load_file(folder / "network.safetensors")

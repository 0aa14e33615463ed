"""Trains a Stanza part-of-speech tagger, small enough for a CPU."""

import tempfile
from pathlib import Path

from stanza.models import tagger as stanza_tagger

from gec_cli.confusion.syntax import TAGGER_FILE, TAGGER_FOLDER, Tagger
from gec_cli.corpora.treebank import Tagged, read_treebank

_NETWORK = {
    "hidden_dim": 96,
    "num_layers": 1,
    "word_emb_dim": 64,
    "word_cutoff": 2,
    "char_emb_dim": 24,
    "char_hidden_dim": 48,
    "transformed_dim": 48,
    "tag_emb_dim": 8,
    "deep_biaff_hidden_dim": 64,
    "composite_deep_biaff_hidden_dim": 8,
    "dropout": 0.15,
    "word_dropout": 0.05,
    "lr": 0.008,
    "batch_size": 32,
}
_SCORINGS = 3


def train_tagger(train: Path, dev: Path, model: Path, steps: int, seed: int) -> float:
    """Writes the tagger into the model folder, and returns the share of dev tokens that it tags right."""
    train_sentences, dev_sentences = read_treebank(train), read_treebank(dev)
    model.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=model, prefix=f".{TAGGER_FOLDER}.") as scratch:
        draft = Path(scratch)
        options = _NETWORK | {
            "train_file": _write_conllu(train_sentences, draft / "train.conllu"),
            "eval_file": _write_conllu(dev_sentences, draft / "dev.conllu"),
            "save_dir": draft,
            "save_name": TAGGER_FILE,
            "lang": "en",
            "shorthand": "en_gec",
            "max_steps": steps,
            "eval_interval": max(steps // _SCORINGS, 1),
            "log_step": 100,
            "seed": seed,
        }
        arguments = [f"--{name}={value}" for name, value in options.items()]
        stanza_tagger.main([*arguments, "--no_pretrain", "--fix_eval_interval"])
        accuracy = _accuracy(Tagger(draft / TAGGER_FILE), dev_sentences)
        (model / TAGGER_FOLDER).mkdir(exist_ok=True)
        (draft / TAGGER_FILE).replace(model / TAGGER_FOLDER / TAGGER_FILE)
    return accuracy


def _write_conllu(sentences: list[list[Tagged]], path: Path) -> Path:
    """Stanza's scorer wants a tree, so every word hangs from the one before it."""
    with path.open("w", encoding="utf-8") as file:
        for sentence in sentences:
            for head, (token, universal_tag, tag) in enumerate(sentence):
                relation = "dep" if head else "root"
                file.write(f"{head + 1}\t{token}\t_\t{universal_tag}\t{tag}\t_\t{head}\t{relation}\t_\t_\n")
            file.write("\n")
    return path


def _accuracy(tagger: Tagger, sentences: list[list[Tagged]]) -> float:
    found = tagger.tags([[word.token for word in sentence] for sentence in sentences])
    expected = [word.tag for sentence in sentences for word in sentence]
    return sum(ours == theirs for ours, theirs in zip(found, expected, strict=True)) / len(expected)

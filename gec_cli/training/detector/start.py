"""What a run starts from: a pretrained encoder, or a model folder."""

import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from torch import nn
from transformers import AutoModelForMaskedLM, AutoTokenizer, logging

from gec_cli.corpora.pairs import Pair
from gec_cli.detector.folder import (
    CLASSIFIERS,
    FLOAT_WEIGHTS,
    TOKENIZER,
    VOCABULARY,
    Manifest,
    ModelFolder,
    writing_model,
)
from gec_cli.detector.network import Network
from gec_cli.detector.operations import OPERATIONS, UNLISTED
from gec_cli.detector.subwords import SHAPES, Subwords
from gec_cli.detector.weights import load_network
from gec_cli.english.words import is_common_word, is_word, word_counts
from gec_cli.errors import GecError
from gec_cli.training.detector.labels import label
from gec_cli.training.detector.sampling import LONGEST

_PUNCTUATION = list(",.;:!?'\"-()")
_FAMILIES = ("roberta", "bert")


@dataclass
class Model:
    network: Network
    subwords: Subwords
    vocabulary: list[str]
    manifest: Manifest
    classifiers: Path | None = None
    """The folder of classifiers that came with the model, to be carried over."""

    @property
    def longest(self) -> int:
        """The length of the longest sentence to train on."""
        return (
            self.manifest.encoder["max_position_embeddings"] if self.manifest.reads_whole_words else LONGEST
        )

    @property
    def tags(self) -> list[str]:
        return self.manifest.encoder.get("tags", [])

    def write_lookups(self, folder: Path, destination: Path) -> None:
        self.subwords.tokenizer.save(str(folder / TOKENIZER), pretty=False)
        (folder / VOCABULARY).write_text("\n".join(self.vocabulary) + "\n", "utf-8")
        # Classifiers that are there already may be the user's own.
        if self.classifiers and not (destination / CLASSIFIERS).exists():
            shutil.copytree(self.classifiers, folder / CLASSIFIERS)

    def save(self, path: Path) -> None:
        with writing_model(path, self.manifest) as draft:
            self.write_lookups(draft, path)
            state = {name: tensor.cpu().contiguous() for name, tensor in self.network.state_dict().items()}
            save_file(state, draft / FLOAT_WEIGHTS)


def from_folder(folder: ModelFolder) -> Model:
    subwords = Subwords.of(folder)
    return Model(load_network(folder), subwords, folder.vocabulary, folder.manifest, folder.classifiers)


def load_pretrained(name: str, layers: int = 0) -> tuple[Any, Any]:
    """The masked language model and its tokenizer."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        lowest = {"num_hidden_layers": layers} if layers else {}
        pretrained, report = AutoModelForMaskedLM.from_pretrained(
            name, dtype=torch.float32, output_loading_info=True, **lowest
        )
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise GecError(f"cannot load the encoder '{name}': {str(error).splitlines()[0]}") from None
    if pretrained.config.model_type not in _FAMILIES:
        raise GecError(f"the encoder '{name}' is not of the RoBERTa or BERT family")
    if any(".layer." in key for key in report["missing_keys"]):
        raise GecError(f"the encoder '{name}' has fewer than {pretrained.config.num_hidden_layers} layers")
    return pretrained, tokenizer


def from_pretrained(name: str, vocabulary: list[str], layers: int = 0, tags: Sequence[str] = ()) -> Model:
    pretrained, tokenizer = load_pretrained(name, layers)
    special_ids = {
        "start": tokenizer.cls_token_id,
        "end": tokenizer.sep_token_id,
        "padding": tokenizer.pad_token_id,
        "placeholder": tokenizer.mask_token_id,
    }
    config = pretrained.config.to_diff_dict() | {"shapes": SHAPES} | ({"tags": list(tags)} if tags else {})
    manifest = Manifest(config, special_ids, list(OPERATIONS))
    subwords = Subwords(tokenizer.backend_tokenizer, manifest)
    subwords.tokenizer.no_padding()
    network = Network(config, len(vocabulary))
    network.encoder.load_state_dict(pretrained.base_model.state_dict())
    spaced = (word if word in _PUNCTUATION else " " + word for word in vocabulary)
    pieces = [[piece % config["vocab_size"] for piece in subwords.pieces(word)] for word in spaced]
    _start_heads(network, pretrained, pieces)
    start_tagger(network)
    return Model(network, subwords, vocabulary, manifest)


@torch.no_grad()
def _start_heads(network: Network, pretrained: nn.Module, pieces: list[list[int]]) -> None:
    """The word heads start as the masked-language-model head."""
    source = pretrained.get_submodule("lm_head" if hasattr(pretrained, "lm_head") else "cls")
    dense, decoder = (module for module in source.modules() if isinstance(module, nn.Linear))
    (norm,) = (module for module in source.modules() if isinstance(module, nn.LayerNorm))
    state = {f"0.{key}": value for key, value in dense.state_dict().items()}
    state |= {f"2.{key}": value for key, value in norm.state_dict().items()}
    state["3.weight"] = torch.stack([decoder.weight[ids].mean(dim=0) for ids in pieces])
    state["3.bias"] = torch.stack([decoder.bias[ids].mean() for ids in pieces])
    network.replacement.load_state_dict(state)
    network.insertion.load_state_dict(state)


@torch.no_grad()
def start_tagger(network: Network) -> None:
    """It starts by saying that all is well."""
    network.tagger.bias.fill_(-3.0)
    network.tagger.bias[2 + OPERATIONS.index("keep")] = 3.0


def choose_vocabulary(pairs: Iterable[Pair], size: int) -> list[str]:
    """The words that corrections ask for more than once, then the commonest English words."""
    asked = Counter(
        word
        for pair in pairs
        if pair.is_wrong
        for entry in label(pair)
        for word in (entry.replacement, entry.missing)
        if word and is_word(word)
    )
    counts = word_counts()
    common = sorted(
        (word for word in counts if word.islower() and is_common_word(word)), key=lambda w: -counts[w]
    )
    contractions = [word.lower() for word in counts if "'" in word and counts[word] >= 20]
    wanted = [word for word, count in asked.most_common() if count > 1]
    return list(dict.fromkeys([UNLISTED, *_PUNCTUATION, *wanted, *contractions, *common]))[:size]

"""Wang and Tan's own network before training. Only its word embeddings come from a pretrained encoder."""

from collections import Counter
from collections.abc import Iterable

import torch
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from transformers import BertConfig

from gec_cli.corpora.pairs import Pair
from gec_cli.detector.folder import Manifest
from gec_cli.detector.network import Network
from gec_cli.detector.operations import OPERATIONS
from gec_cli.detector.subwords import Subwords
from gec_cli.english.words import word_counts
from gec_cli.errors import GecError
from gec_cli.text.tokens import Kind, tokenize
from gec_cli.training.detector.recipe import PaperNetwork
from gec_cli.training.detector.start import Model, load_pretrained, start_tagger

_UNKNOWN = "[UNK]"
_SPECIAL = {"padding": "[PAD]", "start": "[CLS]", "end": "[SEP]", "placeholder": "[MASK]"}


def choose_words(pairs: Iterable[Pair], size: int) -> list[str]:
    """The words that the text has more than once, then the commonest English ones.

    A misspelling seen once is left out, so that the network learns to read unknown words by their letters.
    """
    seen = Counter(t.text for pair in pairs for t in tokenize(pair.source) if t.kind != Kind.OPAQUE)
    repeated = [word for word, count in seen.most_common() if count > 1]
    common = [word for word, _ in Counter(word_counts()).most_common(size)]
    return list(dict.fromkeys([*repeated, *common]))[:size]


@torch.no_grad()
def from_scratch(sizes: PaperNetwork, encoder: str, pairs: Iterable[Pair], vocabulary: list[str]) -> Model:
    pretrained, tokenizer = load_pretrained(encoder)
    table = pretrained.get_input_embeddings().weight
    width = table.shape[1] + sizes.character_width
    if width % sizes.heads:
        raise GecError(f"{sizes.heads} heads do not divide {width}, the width of a word and its characters")
    words = [*_SPECIAL.values(), _UNKNOWN, *choose_words(pairs, sizes.words)]
    config = BertConfig(
        vocab_size=len(words),
        hidden_size=width,
        character_width=sizes.character_width,
        num_hidden_layers=sizes.layers,
        num_attention_heads=sizes.heads,
        intermediate_size=sizes.feed_forward,
        max_position_embeddings=sizes.length,
    ).to_diff_dict()
    network = Network(config, len(vocabulary))
    spaced = tokenizer([" " + word for word in words], add_special_tokens=False)["input_ids"]
    for row, pieces in zip(network.encoder.embeddings.word_embeddings.weight, spaced, strict=True):
        row.copy_(table[pieces].mean(dim=0) if pieces else table.mean(dim=0))
    # Layers that at first change little let a deep stack learn after a short warm-up.
    for layer in network.encoder.encoder.layer:
        for output in (layer.attention.output, layer.output):
            output.dense.weight /= (2 * sizes.layers) ** 0.5
    start_tagger(network)
    ids = {word: number for number, word in enumerate(words)}
    manifest = Manifest(config, {name: ids[word] for name, word in _SPECIAL.items()}, list(OPERATIONS))
    return Model(network, Subwords(Tokenizer(WordLevel(ids, _UNKNOWN)), manifest), vocabulary, manifest)

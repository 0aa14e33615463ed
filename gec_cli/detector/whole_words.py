"""The input layer of Wang and Tan's own network: a word's embedding, its spelling and its position."""

from typing import Any

import torch
from torch import Tensor, nn

from gec_cli.detector.subwords import BYTES
from gec_cli.detector.windows import WINDOW


def sinusoids(length: int, width: int) -> Tensor:
    """The paper's equation 3."""
    channels = torch.arange(width)
    angles = torch.arange(length)[:, None] / 10_000 ** (2 * (channels // 2) / width)
    return torch.where(channels % 2 == 0, angles.sin(), angles.cos())


class Spelling(nn.Module):
    """The last state of an LSTM over each word's characters."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(1 + BYTES, width)
        self.lstm = nn.LSTM(width, width, batch_first=True)

    def forward(self, letters: Tensor) -> Tensor:
        lengths = letters.count_nonzero(dim=1)
        with torch.autocast(letters.device.type, enabled=False):
            states, _ = self.lstm(self.characters(letters[:, : int(lengths.max())]))
        return states[torch.arange(len(states), device=states.device), lengths - 1]


class WholeWords(nn.Module):
    """Stands in for BERT's embeddings. Each id is a row: the word's number, then its characters."""

    places: Tensor

    def __init__(self, config: Any) -> None:
        super().__init__()
        self.word_embeddings = nn.Embedding(config.vocab_size, config.hidden_size - config.character_width)
        self.spelling = Spelling(config.character_width)
        self.LayerNorm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)
        # As in the first Transformer: unscaled, the words would be drowned by the positions.
        self.gain = self.word_embeddings.embedding_dim**0.5
        places = sinusoids(max(config.max_position_embeddings, WINDOW), config.hidden_size)
        self.register_buffer("places", places, persistent=False)

    def forward(self, input_ids: Tensor, **_unused: Any) -> Tensor:
        words = self.gain * self.word_embeddings(input_ids[..., 0])
        spellings = self.spelling(input_ids[..., 1:].flatten(0, 1)).unflatten(0, words.shape[:2])
        return self.LayerNorm(torch.cat([words, spellings], dim=2) + self.places[: words.shape[1]])

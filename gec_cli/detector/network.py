"""The network in PyTorch: what training changes, and what a model runs on before it is exported."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from gec_cli.detector.operations import OPERATIONS
from gec_cli.detector.whole_words import WholeWords


class WordHead(nn.Sequential):
    """Shaped like a masked-language-model head, so that it can start as a copy of one."""

    def __init__(self, width: int, words: int, epsilon: float) -> None:
        super().__init__(
            nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width, epsilon), nn.Linear(width, words)
        )


class Tags(NamedTuple):
    """Logits for each word."""

    error: Tensor
    missing: Tensor
    operation: Tensor

    @classmethod
    def of(cls, logits: Tensor) -> "Tags":
        return cls(logits[:, 0], logits[:, 1], logits[:, 2:])


class Network(nn.Module):
    def __init__(self, encoder: dict[str, Any], words: int) -> None:
        super().__init__()
        config = AutoConfig.for_model(
            **encoder | {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}
        )
        # On sentences, plain attention trains faster than the fused kernel on a CPU.
        self.encoder = AutoModel.from_config(config, add_pooling_layer=False, attn_implementation="eager")
        if "character_width" in encoder:
            self.encoder.embeddings = WholeWords(config)
        width = config.hidden_size
        self.tagger = nn.Linear(width, 2 + len(OPERATIONS))
        self.replacement = WordHead(width, words, config.layer_norm_eps)
        self.insertion = WordHead(width, words, config.layer_norm_eps)
        self.pair = nn.Linear(2 * width, 4)
        self.shapes = nn.Parameter(torch.zeros(encoder["shapes"], width)) if "shapes" in encoder else None
        self.part_of_speech = nn.Linear(width, len(encoder["tags"])) if "tags" in encoder else None

    def forward(self, ids: Tensor, positions: Tensor, mask: Tensor | None = None) -> Tensor:
        """The state of each word; `positions` index the flattened batch."""
        if mask is not None:
            # In this form transformers takes it as it is, and need not wait for the device to look at it.
            mask = torch.where(mask, 0.0, -torch.inf)[:, None, None, :]
        if self.shapes is None:
            outputs = self.encoder(input_ids=ids, attention_mask=mask)
        else:
            pieces = self.encoder.embeddings.word_embeddings
            shapes = nn.functional.embedding(ids // pieces.num_embeddings, self.shapes)
            outputs = self.encoder(
                inputs_embeds=pieces(ids % pieces.num_embeddings) + shapes, attention_mask=mask
            )
        return outputs.last_hidden_state.flatten(0, 1)[positions]

    def tag(self, states: Tensor) -> Tags:
        with torch.autocast(states.device.type, enabled=False):
            return Tags.of(self.tagger(states.float()))

"""The filter that keeps versions that mean what the correct sentence does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import torch
from torch.nn.functional import normalize
from transformers import AutoModel

from gec_cli.training.synthesis.pretrained import load_for_worker

LEAST_SIMILARITY = 0.9

_BATCH = 64


@dataclass(frozen=True)
class SimilarityFilter:
    name: ClassVar[str] = "similarity"
    embedder: str
    device: str

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return load_for_worker(AutoModel, self.embedder, self.device)

    def passes(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        texts = sorted(dict.fromkeys(text for pair in pairs for text in pair), key=len)
        batches = [self._embed(texts[start : start + _BATCH]) for start in range(0, len(texts), _BATCH)]
        vectors = dict(zip(texts, torch.cat(batches), strict=True))
        return [float(vectors[correct] @ vectors[wrong]) > LEAST_SIMILARITY for correct, wrong in pairs]

    @torch.inference_mode()
    def _embed(self, texts: list[str]) -> torch.Tensor:
        """The mean of the subwords' states, at unit length; the sum has the same direction."""
        model, tokenizer = self._loaded
        inputs = tokenizer(texts, padding=True, truncation=True, return_tensors="pt").to(model.device)
        states = model(**inputs).last_hidden_state.float()
        return normalize((states * inputs.attention_mask[:, :, None]).sum(dim=1)).cpu()

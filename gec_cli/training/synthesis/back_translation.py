"""Errors sampled from a model that translates correct sentences into learners' English."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import torch
from transformers import T5ForConditionalGeneration

from gec_cli.errors import GecError
from gec_cli.text.tokens import plain
from gec_cli.training.synthesis.back_translator_training import RECORD
from gec_cli.training.synthesis.pretrained import load_for_worker
from gec_cli.training.synthesis.versions import Cluster, aligned_cluster

_BATCH = 256
_TOP_SUBWORDS = 10
# A version that outgrows its sentence by more subwords than this is rambling, and is dropped.
_MOST_GROWTH = 5


@dataclass(frozen=True)
class BackTranslator:
    folder: Path
    temperature: float
    device: str

    def __post_init__(self) -> None:
        if not (self.folder / RECORD).is_file():
            raise GecError(f"{self.folder}: not a back-translator; make one with gec train-back-translator")

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return load_for_worker(T5ForConditionalGeneration, str(self.folder), self.device)

    def __call__(self, sentences: list[str], tries: int, random: Random) -> Iterator[Cluster]:
        model, tokenizer = self._loaded
        encoded = {text: tokenizer(text).input_ids for text in map(plain, sentences)}
        # T5 has no subword for some characters, and to lose one is not a writer's error.
        usable = {text: ids for text, ids in encoded.items() if _decode(tokenizer, ids) == text}
        queue = sorted(list(usable) * tries, key=lambda text: len(usable[text]))
        dice = torch.Generator(model.device).manual_seed(random.getrandbits(63))
        written: dict[str, list[str]] = {text: [] for text in usable}
        for start in range(0, len(queue), _BATCH):
            batch = queue[start : start + _BATCH]
            inputs = tokenizer.pad({"input_ids": [usable[text] for text in batch]}, return_tensors="pt")
            for row, ids in self._sample(model, inputs.to(model.device), dice):
                written[batch[row]].append(_decode(tokenizer, ids))
        return (aligned_cluster(text, texts, "BACK-TRANSLATED") for text, texts in written.items())

    @torch.inference_mode()
    def _sample(self, model: Any, inputs: Any, dice: torch.Generator) -> list[tuple[int, list[int]]]:
        """Unlike `generate`, this draws among the top subwords alone and stops computing finished rows."""
        mask = inputs.attention_mask
        states = model.encoder(inputs.input_ids, mask).last_hidden_state
        rows = torch.arange(len(mask), device=model.device)
        written = torch.full((len(rows), 1), model.config.decoder_start_token_id, device=model.device)
        going = torch.ones_like(rows, dtype=torch.bool)
        finished: list[tuple[int, list[int]]] = []
        cache = None
        for _ in range(mask.shape[1] + _MOST_GROWTH):
            # By position, since the cache's name differs between versions of transformers.
            scores, cache = model(None, mask, written[:, -1:], None, (states,), cache, use_cache=True)[:2]
            logits, subwords = scores[:, 0].topk(_TOP_SUBWORDS)
            drawn = (logits.float() / self.temperature).softmax(dim=1).multinomial(1, generator=dice)
            written = torch.cat([written, subwords.gather(1, drawn)], dim=1)
            ended = going & (written[:, -1] == model.config.eos_token_id)
            finished += zip(rows[ended].tolist(), written[ended].tolist(), strict=True)
            going &= ~ended
            if not going.any():
                break
            if going.sum() < 0.8 * len(going):
                cache.batch_select_indices(going.nonzero()[:, 0])
                rows, written, states, mask, going = (x[going] for x in (rows, written, states, mask, going))
        return finished


def _decode(tokenizer: Any, ids: list[int]) -> str:
    return tokenizer.backend_tokenizer.decode(ids, skip_special_tokens=True).strip()

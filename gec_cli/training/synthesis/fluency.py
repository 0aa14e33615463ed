"""The filter that keeps versions that are somewhat less fluent than the correct sentence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import kenlm

from gec_cli.errors import GecError
from gec_cli.training.synthesis.language_model import MODEL_FILE, spaced_words

LEAST_SHARE, MOST_SHARE = 0.80, 0.95


@dataclass(frozen=True)
class FluencyFilter:
    name: ClassVar[str] = "fluency"
    location: Path
    """A folder from `gec train-lm`, or any KenLM file."""

    @cached_property
    def _model(self) -> kenlm.Model:
        path = self.location / MODEL_FILE if self.location.is_dir() else self.location
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        try:
            return kenlm.Model(str(path), config)
        except (OSError, UnicodeDecodeError):
            raise GecError(f"{path}: not a KenLM model; make one with gec train-lm") from None

    def passes(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        return [
            LEAST_SHARE <= self.fluency(wrong) / self.fluency(correct) <= MOST_SHARE
            for correct, wrong in pairs
        ]

    def fluency(self, sentence: str) -> float:
        """1 / (1 + cross-entropy per word in nats). The end of the sentence counts as a word."""
        text = spaced_words(sentence)
        cross_entropy = -self._model.score(text) * math.log(10) / (len(text.split()) + 1)
        return 1 / (1 + cross_entropy)

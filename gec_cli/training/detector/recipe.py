"""A recipe: the data and settings of one training run, read from TOML."""

import math
import tomllib
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from gec_cli.errors import GecError


@dataclass(frozen=True)
class Source:
    corpus: str
    wrong: float = 1.0
    """The share of its wrong sentences to use."""
    right: float = 1.0
    """The share of its correct sentences to use."""
    twins: float = 0.0
    """The share of the wrong sentences used that come with a partly mended copy."""
    taught: bool = True
    """Whether the teacher, if there is one, reads it."""
    proofread: bool = True
    """If not, a word that it calls right costs nothing when the network is sure that it is wrong."""


@dataclass(frozen=True)
class PaperNetwork:
    """The sizes of Wang and Tan's own network. The defaults are theirs."""

    words: int = 150_000
    character_width: int = 256
    layers: int = 6
    heads: int = 8
    feed_forward: int = 4096
    length: int = 256


@dataclass(frozen=True)
class Recipe:
    data: list[Source] = field(default_factory=list)
    dev: list[str] = field(default_factory=list)
    encoder: str = "FacebookAI/roberta-base"
    layers: int = 0
    """Keep only this many of its layers, the lowest. 0: all."""
    feed_forward: int = 0
    """Cut each feed-forward layer to this many ReLU units. 0: as they are."""
    paper_network: PaperNetwork | None = None
    """Train this from scratch, and take only its word embeddings from the encoder."""
    teacher: str = ""
    """A model to imitate, beside the labels."""
    label_weight: float = 1.0
    """How much the labels count, where the teacher counts 1."""
    vocabulary: int = 6000
    seed: int = 1
    epochs: int = 1
    subwords: int = 0
    """End the run after about this many. 0: after the last epoch."""
    batch_tokens: int = 0
    """0: what suits the device."""
    frozen_embeddings: bool = True
    frozen_layers: int = 0
    encoder_rate: float = 4e-5
    word_head_rate: float = 2e-4
    tagger_rate: float = 1e-3
    warmup: float = 0.05
    """The share of the run over which the rates rise from zero."""
    decay: float = 0.95
    """The share of the run, at its end, over which they fall to zero."""
    pairwise: bool = False
    mixed_precision: bool = True
    compile: bool = False
    """On a GPU, compile the layers, which pays in a run of more than a minute."""
    evaluate_every: int = 300
    checkpoint_every: int = 0
    """0: what suits the device."""

    def sized_for(self, device: str) -> "Recipe":
        """A GPU idles on a small batch, and takes many steps in the time that one checkpoint takes."""
        tokens, steps = (3000, 3000) if device == "cuda" else (700, 100)
        return replace(
            self, batch_tokens=self.batch_tokens or tokens, checkpoint_every=self.checkpoint_every or steps
        )


def read_recipe(path: Path) -> Recipe:
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        sizes = table.pop("paper_network", None)
        recipe = _build(Recipe, table | {"data": [_build(Source, entry) for entry in table.get("data", [])]})
        if sizes is None:
            return recipe
        if not isinstance(sizes, dict):
            raise ValueError("'paper_network' must be a table")
        if recipe.layers or recipe.feed_forward:
            raise ValueError(
                f"'{'layers' if recipe.layers else 'feed_forward'}' belongs in the 'paper_network' table"
            )
        return replace(recipe, paper_network=_build(PaperNetwork, sizes))
    except (ValueError, TypeError, AttributeError) as error:
        raise GecError(f"{path}: not a valid recipe: {error}") from None


_MAY_BE_ZERO = ("seed", "frozen_layers", "layers", "feed_forward", "subwords")


def _build[Table: (Recipe, Source, PaperNetwork)](kind: type[Table], table: dict[str, Any]) -> Table:
    types = {entry.name: getattr(entry.type, "__origin__", entry.type) for entry in fields(kind)}
    for key, value in table.items():
        if key not in types:
            raise ValueError(f"unknown key '{key}'")
        wanted: Any = types[key]
        if type(value) is not wanted and (wanted, type(value)) != (float, int):
            raise ValueError(f"'{key}' must be of type {wanted.__name__}")
        if key == "dev" and not all(isinstance(name, str) for name in value):
            raise ValueError("'dev' must be a list of file names")
        may_be_zero = wanted is float or (kind is Recipe and key in _MAY_BE_ZERO)
        if wanted is float and not math.isfinite(value):
            raise ValueError(f"'{key}' must be a finite number")
        if wanted in (int, float) and value < (not may_be_zero):
            raise ValueError(f"'{key}' is too small")
    return kind(**table)

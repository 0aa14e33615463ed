"""The feature extractor, for training and checking alike."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from gec_cli.confusion.keys import ngram_keys
from gec_cli.confusion.layers import AWC, POS, TOKENS, Places, Text
from gec_cli.confusion.sets import LONGEST_NGRAM

SOURCE, NEARBY = "source", "nearby"
GROUPS = {
    SOURCE: (),
    "tokens": (TOKENS,),
    "pos": (POS,),
    "awc": (AWC,),
    "mix-pos": (TOKENS, POS),
    "mix-awc": (TOKENS, AWC),
    NEARBY: (TOKENS, AWC),
}
"""The kinds of feature that can be chosen, and the layers that each reads."""

# Not in the paper. The verb or noun that decides is often a word or two off, behind one that hardly matters.
_NEARBY_CONTEXTS = (
    *(((TOKENS, offset),) for offset in (-3, -2, 2, 3)),
    *(((AWC, offset),) for offset in (-2, 2)),
    ((TOKENS, -1), (TOKENS, 2)),
    *(
        ((first, left), (second, right))
        for left, right in ((-2, -1), (-1, 1), (-1, 2))
        for first, second in ((TOKENS, AWC), (AWC, TOKENS))
    ),
    ((TOKENS, 1), (AWC, 2)),
)


class Template(NamedTuple):
    """One kind of n-gram. It gives every place exactly one feature."""

    context: tuple[tuple[str, int], ...]
    """Layers and offsets from the place."""
    has_source: bool = False

    def keys(self, text: Text, places: Places, sources: np.ndarray | None = None) -> np.ndarray:
        columns = [text.beside(places, layer, offset) for layer, offset in self.context]
        if self.has_source and sources is not None:
            columns.append(sources)
        kind = "".join(f"{layer}{offset:+}" for layer, offset in self.context) + "*" * self.has_source
        return ngram_keys(kind, columns, len(places.start))


def offsets(left: int, right: int) -> list[int]:
    return [*range(-left, 0), *range(1, right + 1)]


def templates(groups: Collection[str]) -> list[Template]:
    """The first has no content, and so is the bias."""
    chosen = [Template(()), *([Template((), has_source=True)] if SOURCE in groups else [])]
    for name, layers in GROUPS.items():
        if name in groups:
            chosen += map(Template, _NEARBY_CONTEXTS) if name == NEARBY else _ngrams(layers)
    return list(dict.fromkeys(chosen))


def extract(chosen: list[Template], text: Text, places: Places, sources: np.ndarray) -> np.ndarray:
    """Feature keys: a row for each template, a column for each place."""
    return np.stack([template.keys(text, places, sources) for template in chosen])


def _ngrams(layers: tuple[str, ...]) -> Iterator[Template]:
    for left, right in product(range(LONGEST_NGRAM + 1), repeat=2):
        fits_the_place = left + right < LONGEST_NGRAM
        if not left + right or (left and right and not fits_the_place):
            continue
        for pattern in product(layers, repeat=left + right):
            if set(pattern) == set(layers):
                context = tuple(zip(pattern, offsets(left, right), strict=True))
                # Without the source word, an n-gram learns from every use of its context, right or wrong.
                yield Template(context)
                if fits_the_place:
                    yield Template(context, has_source=True)

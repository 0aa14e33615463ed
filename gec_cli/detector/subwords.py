"""Tokens as the encoder reads them."""

from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

from gec_cli.text.tokens import Kind, Token

# More pieces than this say nothing further about a word, and one word must always fit in a window.
_MOST_PIECES = 10


class Encoding(NamedTuple):
    ids: list[int]
    firsts: list[int]
    """Where each token's first subword stands, then where the end mark does."""


class Subwords:
    def __init__(self, tokenizer: Tokenizer, special_ids: dict[str, int]) -> None:
        self.tokenizer = tokenizer
        self.special_ids = special_ids
        self.pieces = lru_cache(maxsize=50_000)(self._pieces)

    def _pieces(self, text: str) -> list[int]:
        ids = self.tokenizer.encode(text[:64], add_special_tokens=False).ids
        return ids[:_MOST_PIECES] or [self.special_ids["placeholder"]]

    def encode(self, tokens: list[Token]) -> Encoding:
        ids, firsts, previous_end = [self.special_ids["start"]], [], -1
        for text, start, end, kind in tokens:
            firsts.append(len(ids))
            if kind == Kind.OPAQUE:
                # The mask token: the encoder already takes it for whatever word would fit.
                ids.append(self.special_ids["placeholder"])
            else:
                ids += self.pieces(text if start == previous_end else " " + text)
            previous_end = end
        return Encoding([*ids, self.special_ids["end"]], [*firsts, len(ids)])

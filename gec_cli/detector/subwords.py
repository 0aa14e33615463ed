"""Tokens as the encoder reads them."""

from functools import lru_cache
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from gec_cli.detector.folder import TOKENIZER, Manifest, ModelFolder
from gec_cli.english.words import is_word
from gec_cli.text.tokens import Kind, Token

# More pieces than this say nothing further about a word, and one word must always fit in a window.
_MOST_PIECES = 10

SHAPES = 16
"""The encoder is told each word's shape too: an id is then `piece + vocabulary size * shape`."""


def _shape(text: str) -> int:
    """Its capitals, whether it touches the word before, and whether it is unlisted."""
    word = text.lstrip()
    case = 0 if word == word.lower() else 1 if word[1:] == word[1:].lower() else 2 if word.isupper() else 3
    return case + 4 * (word == text) + 8 * (word.replace("'", "").isalpha() and not is_word(word))


BYTES = 256
SPELLING = 24
"""A whole-word encoder reads a row for each word: its id, then this many bytes, each plus one, or zeros."""


def _spelled(word_id: int, text: str) -> tuple[int, ...]:
    letters = text.encode()
    if len(letters) > SPELLING:
        # The affixes say the most about a word.
        letters = letters[: SPELLING // 2] + letters[-SPELLING // 2 :]
    return (word_id, *(letter + 1 for letter in letters), *[0] * (SPELLING - len(letters)))


class Encoding(NamedTuple):
    ids: list[Any]
    """Numbers, or rows of them for a whole-word encoder."""
    firsts: list[int]
    """Where each token's first subword stands, then where the end mark does."""


class Subwords:
    def __init__(self, tokenizer: Tokenizer, manifest: Manifest) -> None:
        self.tokenizer = tokenizer
        self.special_ids: dict[str, Any] = manifest.special_ids
        self.shape_stride = manifest.encoder["vocab_size"] if manifest.encoder.get("shapes") else 0
        if manifest.reads_whole_words:
            self.special_ids = {name: _spelled(word_id, " ") for name, word_id in self.special_ids.items()}
        self.pieces = lru_cache(maxsize=8_000)(self._word if manifest.reads_whole_words else self._pieces)

    @classmethod
    def of(cls, folder: ModelFolder) -> "Subwords":
        return cls(Tokenizer.from_file(str(folder.path / TOKENIZER)), folder.manifest)

    def _word(self, text: str) -> list[Any]:
        return [_spelled(self.tokenizer.encode(text.removeprefix(" ")).ids[0], text)]

    def _pieces(self, text: str) -> list[int]:
        ids = self.tokenizer.encode(text[:64], add_special_tokens=False).ids
        offset = self.shape_stride and self.shape_stride * _shape(text)
        return [offset + piece for piece in ids[:_MOST_PIECES]] or [self.special_ids["placeholder"]]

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

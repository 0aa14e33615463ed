"""Confusion sets: words that writers put in one another's place. The empty word stands for none at all."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from gec_cli.confusion.keys import normal_form
from gec_cli.corpora.lines import read_lines
from gec_cli.english.files import lexicon_text
from gec_cli.errors import GecError
from gec_cli.text.tokens import tokenize

LONGEST_NGRAM = 4
_MOST_WORDS = 100
_KEYS = {"words", "slot-context", "error-rate", "max-features"}


@dataclass(frozen=True)
class ConfusionSet:
    name: str
    words: Sequence[str]
    slot_context: Sequence[int] = (2, 2)
    """How many tokens to the left and to the right of a gap say whether it is a slot."""
    error_rate: float = 0.2
    """What the training data's share of errors is raised to."""
    max_features: int | None = None
    """A limit of its own, so that a small set stays small beside large ones."""

    def __post_init__(self) -> None:
        words, context = self.words, self.slot_context
        if not re.fullmatch(r"\w[\w.-]*", self.name):
            raise ValueError("a set's name may hold only letters, digits, dots and hyphens")
        if not isinstance(words, list | tuple) or not all(map(_is_member, words)):
            raise ValueError('words must be a list of single lower-case words, and "" for none')
        if not 2 <= len(set(words)) == len(words) <= _MOST_WORDS:
            raise ValueError(f"words must list 2 to {_MOST_WORDS} different words")
        is_pair = isinstance(context, list | tuple) and [type(size) for size in context] == [int, int]
        if not is_pair or min(context) < 0 or not 0 < max(context) <= LONGEST_NGRAM:
            raise ValueError(f"slot-context must be two numbers from 0 to {LONGEST_NGRAM}, not both 0")
        if not isinstance(self.error_rate, float) or not 0 < self.error_rate < 1:
            raise ValueError("error-rate must lie between 0 and 1")
        if self.max_features is not None and not (
            type(self.max_features) is int and self.max_features >= 100
        ):
            raise ValueError("max-features must be a whole number, 100 or more")

    @property
    def empty(self) -> int | None:
        """The empty word's index."""
        return self.words.index("") if "" in self.words else None


def shipped_sets() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in (files("gec_cli.lexicons") / "sets").iterdir())


def read_set(name_or_file: str) -> ConfusionSet:
    path = Path(name_or_file)
    if name_or_file in shipped_sets():
        text = lexicon_text(f"sets/{name_or_file}.toml")
    elif path.exists():
        text = "\n".join(read_lines(path))
    else:
        known = ", ".join(shipped_sets())
        raise GecError(f"{name_or_file}: no such confusion set; name a file or one of {known}")
    try:
        fields = tomllib.loads(text)
        if "words" not in fields or fields.keys() - _KEYS:
            raise ValueError("a set has words, and may have slot-context, error-rate and max-features")
        return ConfusionSet(path.stem, **{key.replace("-", "_"): value for key, value in fields.items()})
    except ValueError as error:
        raise GecError(f"{path}: {error}") from None


def _is_member(word: object) -> bool:
    return isinstance(word, str) and (not word or [normal_form(t.text) for t in tokenize(word)] == [word])

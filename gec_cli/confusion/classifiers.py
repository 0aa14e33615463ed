"""A model's classifiers, all at once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from gec_cli.confusion.classifier import Classifier, Suggestion
from gec_cli.confusion.folder import read_folder
from gec_cli.confusion.layers import Annotator, Sentences

__all__ = ["Classifiers", "Suggestion"]


@dataclass(frozen=True)
class Classifiers:
    annotator: Annotator
    members: Sequence[Classifier]

    @classmethod
    def load(cls, folder: Path) -> "Classifiers":
        """Reads the `classifiers` folder of a model."""
        return cls(*read_folder(folder))

    def suggest(
        self, sentences: Sentences, positions: Sequence[Collection[int]] | None = None
    ) -> list[list[Suggestion]]:
        """Each sentence's suggestions, in order. They do not depend on the other sentences.

        With `positions`, looks only at those tokens of each sentence and at the gaps before them,
        slots or not. A gap beside a word of a set is never filled from that set.
        """
        text = self.annotator.annotate(sentences)
        wanted = None if positions is None else text.mask(positions)
        found: list[list[Suggestion]] = [[] for _ in sentences]
        for classifier in self.members:
            for sentence, suggestion in classifier.suggest(text, wanted):
                found[sentence].append(suggestion)
        return [sorted(suggestions) for suggestions in found]

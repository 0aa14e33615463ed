"""A model's classifiers, all at once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from gec_cli.confusion.classifier import Classifier, Suggestion
from gec_cli.confusion.folder import read_folder
from gec_cli.confusion.keys import word_keys
from gec_cli.confusion.layers import POS, TOKENS, Annotator, Sentences

__all__ = ["Classifiers", "Suggestion"]


@dataclass(frozen=True)
class Classifiers:
    annotator: Annotator
    members: Sequence[Classifier]

    @classmethod
    def load(cls, folder: Path, with_tagger: bool = True) -> "Classifiers":
        """Reads the `classifiers` folder of a model. Without its tagger, `suggest` must be given tags."""
        return cls(*read_folder(folder, with_tagger))

    def suggest(
        self, sentences: Sentences, positions: Sequence[Collection[int]] | None = None, tags: Sentences = ()
    ) -> list[list[Suggestion]]:
        """Each sentence's suggestions, in order. They do not depend on the other sentences.

        With `positions`, looks only at those tokens of each sentence and at the gaps before them,
        slots or not. A gap beside a word of a set is never filled from that set.
        """
        text = self.annotator.annotate(sentences)
        if any(tags) and POS not in text.layers and any(POS in each.layers for each in self.members):
            text.add_layer(POS, word_keys(chain.from_iterable(tags)))
        wanted = None if positions is None else text.mask(positions)
        present = set(text.layers[TOKENS][text.is_token if wanted is None else wanted].tolist())
        found: list[list[Suggestion]] = [[] for _ in sentences]
        for classifier in self.members:
            if classifier.confusion_set.empty is None and present.isdisjoint(classifier.word_keys):
                continue
            for sentence, suggestion in classifier.suggest(text, wanted):
                found[sentence].append(suggestion)
        return [sorted(suggestions) for suggestions in found]

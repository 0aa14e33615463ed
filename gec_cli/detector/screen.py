"""A small detector reads first, and clears the sentences that are plainly right."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gec_cli.detector.detector import Detector, Prediction
from gec_cli.english.words import is_word
from gec_cli.text.tokens import Kind, Token

_STRANGE_SHARE = 0.2
_STILL_SUSPECTED = 0.5


@dataclass
class Screen:
    small: Detector
    threshold: float

    def predict(
        self, sentences: list[list[Token]], large: Detector, watched: Sequence[Collection[int] | None] = ()
    ) -> list[Prediction]:
        """A cleared sentence keeps the small detector's probabilities, and has no suspects.

        A sentence with `watched` positions was read before a fix, and is cleared if those look right.
        """
        predictions = self.small.predict(sentences, with_suspects=False)
        doubted = [
            n
            for n, (tokens, prediction) in enumerate(zip(sentences, predictions, strict=True))
            if self._doubts(tokens, prediction, watched[n] if watched else None)
        ]
        opinions = [_opinion(sentences[n], predictions[n]) for n in doubted]
        read = large.predict([sentences[n] for n in doubted], screened=opinions)
        for n, prediction in zip(doubted, read, strict=True):
            prediction.screened = predictions[n].error
            prediction.tags = prediction.tags or predictions[n].tags
            predictions[n] = prediction
        return predictions

    def _doubts(self, tokens: list[Token], prediction: Prediction, watched: Collection[int] | None) -> bool:
        if watched is None:
            return doubt(prediction) >= self.threshold or _is_strange(tokens)
        return any(prediction.error[at] >= _STILL_SUSPECTED for at in watched)


def doubt(prediction: Prediction) -> float:
    """Mostly the errors to be expected in ten words, since a long sentence costs more to read again."""
    return max(10 * sum(prediction.error) / len(prediction.error), max(prediction.error) / 2)


def _opinion(tokens: list[Token], prediction: Prediction) -> list[float]:
    return [1.0] * len(prediction.error) if _is_strange(tokens) else prediction.error


def _is_strange(tokens: list[Token]) -> bool:
    """Among many unlisted words the small detector loses the thread, and its calm says nothing."""
    unlisted = sum(not is_word(text) for text, _, _, kind in tokens if kind is Kind.WORD)
    return unlisted > _STRANGE_SHARE * len(tokens)

"""Checks many sentences in two halves at once: while one is in Python, the network reads the other."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import get_ident

from gec_cli.cores import available_cores
from gec_cli.correction.edits import Edit
from gec_cli.text.sentences import Sentence

type Edits = dict[Sentence, list[Edit]]

# Fewer would leave each half with small batches, which cost more than the overlap saves.
_FEWEST = 200


class Halves:
    def __init__(self, jobs: int | None) -> None:
        self._has_spare_core = (jobs or available_cores()) > 1
        self._callers: set[int] = set()

    def check(self, correct: Callable[[Sequence[Sentence]], Edits], sentences: Sequence[Sentence]) -> Edits:
        """Beside another caller the cores are busy anyway, and halving would only shrink the batches."""
        self._callers.add(get_ident())
        try:
            if not self._has_spare_core or len(self._callers) > 1 or len(sentences) < _FEWEST:
                return correct(sentences)
            # Only sentences of one length share a batch.
            by_length, half = sorted(sentences, key=lambda sentence: len(sentence.text)), len(sentences) // 2
            thread = ThreadPoolExecutor(1)
            longer = thread.submit(correct, by_length[half:])
            # Ctrl-C must not wait for the other half.
            thread.shutdown(wait=False)
            edits = correct(by_length[:half]) | longer.result()
            return {sentence: edits[sentence] for sentence in sentences}
        finally:
            self._callers.discard(get_ident())

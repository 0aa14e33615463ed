"""What is remembered of an open file, so that only its changed sentences are checked again."""

from dataclasses import replace

from gec_cli.correction.edits import Edit
from gec_cli.frontends.servers.scheduler import Edits, Scheduler
from gec_cli.frontends.servers.underlines import Underline, underlines_in
from gec_cli.options import Options
from gec_cli.text.document import Document
from gec_cli.text.sentences import Sentence, sentences_of
from gec_cli.text.tokens import plain


def identity(underline: Underline) -> tuple[str, int, str]:
    """Stays the same while the text around the sentence changes."""
    return underline.sentence, underline.place, underline.finding.message


class Memory:
    def __init__(self, scheduler: Scheduler) -> None:
        self.ignored: set[tuple[str, int, str]] = set()
        self._scheduler = scheduler
        self._options = Options()
        self._edits: Edits = {}

    async def underlines(self, document: Document, options: Options) -> list[Underline]:
        sentences = set(sentences_of(document))
        self._forget_all_but(sentences, options)
        await self._scheduler.fill(self._edits, sentences, options)
        found = underlines_in(document, self._edits, options)
        return [underline for underline in found if identity(underline) not in self.ignored]

    def _forget_all_but(self, sentences: set[Sentence], options: Options) -> None:
        # A cancelled check still adds its last turn, which is of use only under the same options.
        if options != self._options:
            differ_in_words = replace(options, words=self._options.words) == self._options
            words = options.words ^ self._options.words
            kept = self._edits.items() if differ_in_words else ()
            self._edits = {
                sentence: edits for sentence, edits in kept if not _involves(sentence, edits, words)
            }
            self._options = options
        for gone in self._edits.keys() - sentences:
            del self._edits[gone]


def _involves(sentence: Sentence, edits: list[Edit], words: frozenset[str]) -> bool:
    text = plain(" ".join([sentence.text, *(edit.text or "" for edit in edits)])).lower()
    return any(word in text for word in words)

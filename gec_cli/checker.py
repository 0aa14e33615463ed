"""The checker that every front end calls."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from gec_cli.correction.documents import in_document
from gec_cli.correction.edits import Edit
from gec_cli.correction.engines import Engine
from gec_cli.correction.locating import locate_all, locate_probabilities
from gec_cli.correction.passes import Watcher, correct_sentences
from gec_cli.halves import Halves
from gec_cli.options import Options
from gec_cli.text.document import Document
from gec_cli.text.finding import Finding, all_applied, apply
from gec_cli.text.readers import read
from gec_cli.text.sentences import Sentence, sentences_of
from gec_cli.text.structure import keeping_markup

# Enough to fill batches of every length; more would only take memory.
_SENTENCES_AT_ONCE = 2000


def findings_in(
    document: Document,
    edits: Mapping[Sentence, list[Edit]],
    options: Options,
    project: Counter[str] | None = None,
) -> list[Finding]:
    """`edits` holds an entry for every sentence of the document. For `project`, see `in_document`."""
    return in_document(document, locate_all(document, edits), options, project)


class Checker:
    """Loads a model once, and checks any number of texts, from any number of threads."""

    def __init__(
        self,
        model: str | Path = "default",
        *,
        engine: str = "hybrid",
        select: Iterable[str] | None = None,
        ignore: Iterable[str] = (),
        threshold: float | None = None,
        words: Iterable[str] = (),
        dialect: str | None = None,
        jobs: int | None = None,
        device: str = "cpu",
    ) -> None:
        self.options = Options.of(select, ignore, threshold, words, dialect)
        self.engine = Engine.load(engine, model, device, jobs)
        self._halves = Halves(jobs)

    def check(self, text: str, syntax: str = "text") -> list[Finding]:
        """The findings, in order. They do not overlap."""
        return self.check_documents([read(text, syntax)])[0]

    def correct(self, text: str, syntax: str = "text", unsafe_fixes: bool = False) -> str:
        """The text with the safe fixes made, and every other character as it was."""
        document = read(text, syntax)
        [findings] = self.check_documents([document])
        wanted = all_applied(findings) if unsafe_fixes else findings
        return apply(text, keeping_markup(document, syntax, wanted))

    def check_documents(
        self, documents: Sequence[Document], options: Options | None = None
    ) -> list[list[Finding]]:
        """Checks several documents in shared batches. `options` stand in for the checker's own."""
        sentences = (sentence for document in documents for sentence in sentences_of(document))
        edits = self.check_sentences(sentences, options)
        return [findings_in(document, edits, options or self.options) for document in documents]

    def check_sentences(
        self, sentences: Iterable[Sentence], options: Options | None = None, watch: Watcher | None = None
    ) -> dict[Sentence, list[Edit]]:
        """A sentence's edits depend on nothing but itself and the options, so they may be remembered.

        `watch` is shown each sentence's first analysis, in any order and from any thread.
        """
        correct = partial(correct_sentences, engine=self.engine, options=options or self.options, watch=watch)
        unique = iter(dict.fromkeys(sentences))
        edits: dict[Sentence, list[Edit]] = {}
        while some := list(islice(unique, _SENTENCES_AT_ONCE)):
            edits |= self._halves.check(correct, some)
        return edits

    def error_probabilities(self, document: Document) -> list[tuple[int, int, float]]:
        """Each token's start and end in the source, and the detector's probability that it is wrong."""
        analyses = self.engine.read(list(sentences_of(document)))
        return locate_probabilities(document, {each.sentence: each.probabilities for each in analyses})

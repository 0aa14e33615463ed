"""What counts as one document in a part. No finding may depend on where a stream happened to be cut."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.parts import Part, read_parts
from gec_cli.frontends.inputs.sources import Source
from gec_cli.text.document import Document, uses_curly_quotes
from gec_cli.text.finding import Finding
from gec_cli.text.readers import BY_LINE
from gec_cli.text.sentences import Sentence, sentences_of

if TYPE_CHECKING:
    from gec_cli.correction.edits import Edit


def sentences_in(part: Part) -> Iterator[Sentence]:
    for document in [field.prose for field in part.fields] or [part.document]:
        yield from sentences_of(document)


def _documents(sources: tuple[Source, ...]) -> Iterator[Document]:
    for source in sources:
        # A file that cannot be read is reported when its turn comes.
        with suppress(GecError):
            yield next(read_parts(source)).document


class Scopes:
    """Is given each part in order. A file that is read whole is one document, and so is a record's field.

    A stream has no whole as yet, so each of its paragraphs stands alone, as each line does with `--lines`.
    """

    def __init__(self) -> None:
        self._curly = False
        self._project: tuple[Source, ...] = ()
        self._project_words = Counter[str]()

    def findings(self, part: Part, edits: Mapping[Sentence, list["Edit"]]) -> list[Finding]:
        from gec_cli.checker import findings_in

        options = part.source.options
        if part.fields:
            return [
                field.in_source(finding, part.document)
                for field in part.fields
                for finding in findings_in(field.prose, edits, options)
            ]
        is_whole = part.data is not None and part.source.syntax not in BY_LINE
        if is_whole:
            return findings_in(part.document, edits, options, self._words_of(part.source.project))
        return [finding for one in self._paragraphs(part) for finding in findings_in(one, edits, options)]

    def _words_of(self, project: tuple[Source, ...]) -> Counter[str]:
        """Counted at its first file, before any is rewritten."""
        from gec_cli.correction.documents import count_words

        if project != self._project:
            self._project, self._project_words = project, count_words(_documents(project))
        return self._project_words

    def _paragraphs(self, part: Part) -> Iterator[Document]:
        """A new apostrophe in one that has no quotes follows the last that had any."""
        whole = part.document
        self._curly &= not part.is_first
        for block in whole.blocks:
            own = uses_curly_quotes(block.text)
            self._curly = self._curly if own is None else own
            paragraph = copy(whole)
            # Shared, so that the lines are counted once.
            paragraph.line_starts = whole.line_starts
            paragraph.blocks, paragraph.curly = [block], self._curly if whole.curly is None else whole.curly
            yield paragraph

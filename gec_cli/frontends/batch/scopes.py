"""What counts as one document in a part. No finding may depend on where a stream happened to be cut."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import lru_cache
from pathlib import Path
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

_PROJECTS_KEPT = 16


def sentences_in(part: Part) -> Iterator[Sentence]:
    for document in [field.prose for field in part.fields] or [part.document]:
        yield from sentences_of(document)


def _words_in(files: tuple[Path, ...], macros: tuple[str, ...]) -> Counter[str]:
    from gec_cli.correction.documents import count_words

    def documents() -> Iterator[Document]:
        for file in files:
            # A file that cannot be read is reported if its turn comes.
            with suppress(GecError):
                yield next(read_parts(Source(str(file), syntax="latex", macros=macros))).document

    return count_words(documents())


class Scopes:
    """Is given each part in order. A file that is read whole is one document, and so is a record's field.

    A stream has no whole as yet, so each of its paragraphs stands alone, as each line does with `--lines`.
    """

    def __init__(self) -> None:
        self._curly = False
        # A project's words are counted at its first file, before any is rewritten.
        self._words_in = lru_cache(_PROJECTS_KEPT)(_words_in)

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
            return findings_in(part.document, edits, options, self._project_words(part))
        return [finding for one in self._paragraphs(part) for finding in findings_in(one, edits, options)]

    def _project_words(self, part: Part) -> Counter[str] | None:
        """The same whichever of its files are being checked. Piped text may differ from its file."""
        files, source = part.document.project.files, part.source
        return self._words_in(files, tuple(source.macros)) if len(files) > 1 and not source.is_stdin else None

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

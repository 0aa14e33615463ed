"""Edits to a block's sentences, as findings in the document's source."""

from collections.abc import Iterator, Mapping

from gec_cli.correction.edits import Edit
from gec_cli.text.document import Block, Document, uses_curly_quotes
from gec_cli.text.finding import Finding, Splice, splice
from gec_cli.text.projection import project
from gec_cli.text.sentences import Sentence, split
from gec_cli.text.tokens import PLACEHOLDER


def findings_in(document: Document, edits: Mapping[Sentence, list[Edit]]) -> list[Finding]:
    """`edits` holds an entry for every sentence of the document."""
    usual = document.curly
    if usual is None:
        usual = uses_curly_quotes("".join(block.text for block in document.blocks))
    findings: list[Finding] = []
    for block in document.blocks:
        in_block = [
            edit._replace(start=offset + edit.start, end=offset + edit.end)
            for offset, sentence in split(block)
            for edit in edits[sentence]
            if not (document.is_style and document.is_style(sentence.text, edit.start, edit.end, edit.text))
        ]
        if in_block:
            curly = uses_curly_quotes(block.text)
            located = _locate(document, block, in_block, bool(usual if curly is None else curly))
            findings += (found for found in located if block.ignored.isdisjoint((found.rule, found.kind)))
    return sorted(findings, key=lambda finding: finding.start)


def _locate(document: Document, block: Block, edits: list[Edit], curly: bool) -> Iterator[Finding]:
    """`edits` count from the start of the block's text, and are in order."""
    reached = -1
    for edit in edits:
        splices = None
        if edit.text is not None:
            text = (
                edit.text.replace("'", "’")
                if _wants_curly(block.text[edit.start : edit.end], curly)
                else edit.text
            )
            splices = project(document, block, Splice(edit.start, edit.end, text))
        if splices:
            start, end = splices[0].start, splices[-1].end
            if document.tokenized and _changes_clitic(block.text[edit.start : edit.end], text):
                first, last = block.source_span(edit.start, edit.end)
                start, end = min(start, first), max(end, last)
        else:
            start, end = block.source_span(
                min(edit.start, len(block.text) - 1), min(max(edit.end, edit.start + 1), len(block.text))
            )
        # Taking the space on the other side of a line break can bring two findings together.
        if start < reached:
            continue
        reached = max(end, start + 1)
        yield Finding(
            start,
            end,
            *document.position(start),
            original=document.text[start:end],
            replacement=splice(document.text, splices, start, end) if splices else None,
            safe=edit.safe and bool(splices) and not block.quoted,
            rule=edit.rule,
            message=edit.message.replace(PLACEHOLDER, "…"),
            confidence=round(edit.confidence, 3),
            scores={name: round(score, 3) for name, score in edit.scores},
            splices=tuple(splices or ()),
        )


def _changes_clitic(old: str, new: str) -> bool:
    """The finding for "people 's" or "I 've" covers the whole word, as it does in typed text."""
    return old[:1].isalpha() and " " not in old and not {"'", "’"}.isdisjoint(old + new)


def _wants_curly(original: str, curly: bool) -> bool:
    return "’" in original or (curly and "'" not in original)

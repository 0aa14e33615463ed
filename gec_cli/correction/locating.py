"""Edits to a block's sentences, as findings in the document's source."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from gec_cli.correction.edits import Edit
from gec_cli.correction.policy.reasons import HeldBack
from gec_cli.text.document import Block, Document, uses_curly_quotes
from gec_cli.text.finding import Alternative, Finding, Splice, TokenProbability, splice
from gec_cli.text.projection import project
from gec_cli.text.sentences import Sentence, split
from gec_cli.text.tokens import PLACEHOLDER


def locate_all(document: Document, edits: Mapping[Sentence, list[Edit]]) -> list[Finding]:
    """`edits` holds an entry for every sentence of the document."""
    usual = document.curly
    if usual is None:
        usual = uses_curly_quotes("".join(block.text for block in document.blocks))
    findings: list[Finding] = []
    for block in document.blocks:
        in_block = [
            edit.shifted(offset)
            for offset, sentence in split(block)
            for edit in edits[sentence]
            if not (document.is_style and document.is_style(sentence.text, edit.start, edit.end, edit.text))
        ]
        if in_block:
            findings += locate(document, block, in_block, bool(usual))
    return sorted(findings, key=lambda finding: finding.start)


def locate_probabilities(
    document: Document, probabilities: Mapping[Sentence, Sequence[TokenProbability]]
) -> list[TokenProbability]:
    return [
        (*block.source_span(offset + start, offset + end), probability)
        for block in document.blocks
        for offset, sentence in split(block)
        for start, end, probability in probabilities[sentence]
    ]


def locate(
    document: Document, block: Block, edits: list[Edit], usually_curly: bool = False
) -> Iterator[Finding]:
    """`edits` count from the start of the block's text, and are in order."""
    curly = usually_curly if (own := uses_curly_quotes(block.text)) is None else own

    def in_source(start: int, end: int, text: str) -> list[Splice]:
        if "’" in (old := block.text[start:end]) or (curly and "'" not in old):
            text = text.replace("'", "’")
        return project(document, block, Splice(start, end, text)) or []

    reached = -1
    for edit in _set_apart([e for e in edits if block.ignored.isdisjoint((e.rule, e.kind))], block.text):
        splices = [] if edit.text is None else in_source(edit.start, edit.end, edit.text)
        if not splices and edit.kind in ("missing-space", "needless-space"):
            # Markup stands there, and may well take up that space.
            continue
        start, end = _extent(document, block, edit, splices)
        # Taking the space on the other side of a line break can bring two findings together.
        if start < reached:
            continue
        reached = max(end, start + 1)
        held_back = edit.held_back or (HeldBack.QUOTED.value if block.quoted else None)
        held_back = held_back or (HeldBack.LINKED.value if block.linked else None)
        yield Finding(
            start,
            end,
            *document.position(start),
            original=document.text[start:end],
            replacement=splice(document.text, splices, start, end) if splices else None,
            safe=edit.safe and bool(splices) and not (block.quoted or block.linked),
            rule=edit.rule,
            message=edit.message.replace(PLACEHOLDER, "…"),
            confidence=round(edit.confidence, 3),
            scores={name: round(score, 3) for name, score in edit.scores},
            splices=tuple(splices),
            kind=edit.kind,
            alternatives=tuple(
                Alternative(splice(document.text, other, start, end), tuple(other))
                for other in (in_source(*alternative) for alternative in edit.alternatives)
                if other and other != splices and start <= other[0].start and other[-1].end <= end
            ),
            held_back=held_back if splices else None,
        )


def _set_apart(edits: list[Edit], text: str) -> Iterator[Edit]:
    """No two findings start at one place, so a word added before a changed one goes before the space."""
    for edit, following in pairwise([*edits, None]):
        assert edit
        is_crowded = following and edit.start == edit.end == following.start < following.end
        if is_crowded and edit.text and edit.text[-1] == text[edit.start - 1 : edit.start] == " ":
            edit = edit._replace(text=" " + edit.text[:-1], alternatives=()).shifted(-1)
        yield edit


def _extent(document: Document, block: Block, edit: Edit, splices: list[Splice]) -> tuple[int, int]:
    if not splices:
        size = len(block.text)
        return block.source_span(min(edit.start, size - 1), min(max(edit.end, edit.start + 1), size))
    start, end = splices[0].start, splices[-1].end
    if document.tokenized and _changes_clitic(block.text[edit.start : edit.end], edit.text or ""):
        first, last = block.source_span(edit.start, edit.end)
        return min(start, first), max(end, last)
    return start, end


def _changes_clitic(old: str, new: str) -> bool:
    """The finding for "people 's" or "I 've" covers the whole word, as it does in typed text."""
    return old[:1].isalpha() and " " not in old and not {"'", "’"}.isdisjoint(old + new)

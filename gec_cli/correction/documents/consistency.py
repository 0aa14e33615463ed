"""Findings for words that are spelt two ways, and for acronyms defined late or twice. None is applied."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from gec_cli.correction.edits import Edit
from gec_cli.correction.kinds import KINDS
from gec_cli.correction.locating import locate
from gec_cli.correction.policy.reasons import HeldBack
from gec_cli.english.acronyms import misplaced_acronyms
from gec_cli.english.consistency import WORD, Variant, variants
from gec_cli.options import Options
from gec_cli.text.document import Block, Document, Role
from gec_cli.text.finding import Finding
from gec_cli.text.language import is_prose
from gec_cli.text.sentences import split
from gec_cli.text.tokens import tokenize

_CONFIDENCE = 0.8


def inconsistencies(document: Document, counts: Counter[str], options: Options) -> Iterator[Finding]:
    if (options.threshold or 0) > _CONFIDENCE:
        return
    edits: dict[int, list[Edit]] = defaultdict(list)
    for number, edit in _acronyms(document):
        edits[number].append(edit)
    if found := variants(counts, with_dialects=not options.dialect):
        for number, block in enumerate(document.blocks):
            if not block.quoted and not found.keys().isdisjoint(WORD.findall(block.text)):
                edits[number] += _variants(block, found)
    for number, in_block in edits.items():
        block = document.blocks[number]
        wanted = (
            edit
            for edit in sorted(in_block, key=lambda edit: edit.start)
            if edit.rule in options.rules and block.text[edit.start : edit.end].lower() not in options.words
        )
        yield from locate(document, block, list(wanted))


def _edit(start: int, end: int, text: str | None, kind: str, advice: str) -> Edit:
    rule, message = KINDS[kind].rule, f"{advice}. {KINDS[kind].reason}"
    return Edit(
        start, end, text, rule, message, _CONFIDENCE, False, kind=kind, held_back=HeldBack.USAGE.value
    )


def _variants(block: Block, found: dict[str, Variant]) -> Iterator[Edit]:
    for offset, (text, _, _) in split(block):
        matches = [match for match in WORD.finditer(text) if match[0] in found]
        for match in matches if matches and is_prose(text, tokenize(text)) else ():
            # A word that opens a quotation may be mentioned, not used.
            if not text.endswith(tuple("\"'“‘"), 0, match.start()):
                usual, kind = found[match[0]]
                advice = f"Use '{usual}', not '{match[0]}', to match the rest of the text"
                yield _edit(offset + match.start(), offset + match.end(), usual, kind, advice)


def _acronyms(document: Document) -> Iterator[tuple[int, Edit]]:
    numbers = [
        n for n, block in enumerate(document.blocks) if block.role == Role.PARAGRAPH and not block.quoted
    ]
    paragraphs = [document.blocks[number].text for number in numbers]
    for paragraph, start, end, text, kind, long_form in misplaced_acronyms(paragraphs):
        acronym = text or paragraphs[paragraph][start:end]
        when = "already been defined" if text else "not yet been defined"
        yield numbers[paragraph], _edit(start, end, text, kind, f"'{acronym}' has {when} as '{long_form}'")

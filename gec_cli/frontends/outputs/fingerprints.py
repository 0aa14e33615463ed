"""What tells a finding apart, and stays the same when lines move. Stored baselines hold these."""

import re
from collections.abc import Iterator

from gec_cli.frontends.inputs.parts import Part
from gec_cli.text.finding import Finding
from gec_cli.text.prose_index import ProseIndex
from gec_cli.text.tokens import PLACEHOLDER

_CONTEXT_WORDS = 2
_CONTEXT_CHARACTERS = 200
_SENTENCE_END = re.compile(r"[.!?]\W*\s")


def fingerprints(part: Part, findings: list[Finding]) -> Iterator[str]:
    """The rule and the nearest words of the same sentence, without markup or line breaks."""
    if not findings:
        return
    index = ProseIndex(part.document)
    for finding in findings:
        block, start, end = index.locate(finding)
        before = _SENTENCE_END.split(block.text[max(start - _CONTEXT_CHARACTERS, 0) : start])[-1]
        after = _SENTENCE_END.split(block.text[end : end + _CONTEXT_CHARACTERS])[0].rstrip(".!? ")
        wrong = " ".join(block.text[start:end].split())
        words = [*before.split()[-_CONTEXT_WORDS:], f"[{wrong}]", *after.split()[:_CONTEXT_WORDS]]
        yield f"{finding.rule}: {' '.join(words)}".replace(PLACEHOLDER, "…")

"""What needs the whole document, and so comes after its sentences have been checked."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from gec_cli.correction.documents.consistency import inconsistencies
from gec_cli.correction.documents.terms import without_own_terms
from gec_cli.english.consistency import WORD
from gec_cli.options import Options
from gec_cli.text.document import Document
from gec_cli.text.finding import Finding


def count_words(documents: Iterable[Document]) -> Counter[str]:
    """As they are written. Quotations are someone else's, and a repeated paragraph counts once."""
    blocks = (block for document in documents for block in document.blocks if not block.quoted)
    return Counter(chain.from_iterable(map(WORD.findall, dict.fromkeys(block.text for block in blocks))))


def in_document(
    document: Document, findings: list[Finding], options: Options, project: Counter[str] | None = None
) -> list[Finding]:
    """The findings that stand, in order. `project` counts the words of all the files that it belongs with."""
    if document.tokenized:
        # A corpus's sentences are by many writers.
        return findings
    counts = project or count_words([document])
    findings = without_own_terms(findings, counts)
    starts = [finding.start for finding in findings]

    def is_free(new: Finding) -> bool:
        before = bisect_left(starts, new.end + 1) - 1
        return before < 0 or findings[before].end < new.start

    added = filter(is_free, inconsistencies(document, counts, options))
    return sorted([*findings, *added], key=lambda finding: finding.start)

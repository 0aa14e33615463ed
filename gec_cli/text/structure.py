"""The last check before fixes are made: the document, read again, must have the same markup."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from gec_cli.text.document import LINE_END, Document
from gec_cli.text.finding import Finding, apply
from gec_cli.text.readers import BY_LINE, read

CHANGES_MARKUP = "it would change the markup"
_AFTER_TOO_MANY = "too many fixes before it would change the markup"
# Finding one reads the document again several times.
_MOST_SOUGHT = 5


def same_structure(before: Document, after: str, syntax: str) -> bool:
    """Whether both have the same line breaks, and the same markup with the same protected content."""
    if LINE_END.findall(before.text) != LINE_END.findall(after):
        return False
    # Plain text has no markup to read again.
    return syntax in ("text", *BY_LINE) or before.structure == read(after, syntax, before.project).structure


def keeping_markup(document: Document, syntax: str, findings: Sequence[Finding]) -> list[Finding]:
    """The same findings, with each safe fix that would change the markup held back."""
    fixes = [finding for finding in findings if finding.safe]
    reasons: dict[Finding, str] = {}

    def do_harm(count: int) -> bool:
        return not same_structure(document, apply(document.text, fixes[:count]), syntax)

    while fixes and do_harm(len(fixes)):
        culprit = bisect_left(range(1, len(fixes)), True, key=do_harm)
        reasons[fixes.pop(culprit)] = CHANGES_MARKUP
        if len(reasons) == _MOST_SOUGHT:
            reasons |= dict.fromkeys(fixes[culprit:], _AFTER_TOO_MANY)
            break
    return [
        replace(finding, safe=False, held_back=reasons[finding]) if finding in reasons else finding
        for finding in findings
    ]

"""The last check before fixes are made: the document, read again, must have the same markup."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from gec_cli.text.finding import Finding, apply
from gec_cli.text.project import ALONE, Project
from gec_cli.text.readers import same_structure

CHANGES_MARKUP = "it would change the markup"
_AFTER_TOO_MANY = "too many fixes before it would change the markup"
# Finding one reads the document again several times.
_MOST_SOUGHT = 5


def keeping_markup(
    text: str, syntax: str, findings: Sequence[Finding], project: Project = ALONE
) -> list[Finding]:
    """The same findings, with each safe fix that would change the markup held back."""
    fixes = [finding for finding in findings if finding.safe]
    reasons: dict[Finding, str] = {}

    def do_harm(count: int) -> bool:
        return not same_structure(text, apply(text, fixes[:count]), syntax, project)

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

"""A word that a text keeps using, and that no list calls a misspelling, is its own term."""

from collections import Counter

from gec_cli.english.misspellings import listed_corrections
from gec_cli.english.words import is_word
from gec_cli.text.finding import Finding

_LEAST_USES = 3


def without_own_terms(findings: list[Finding], counts: Counter[str]) -> list[Finding]:
    if not any(map(_is_unlisted, findings)):
        return findings
    uses = Counter[str]()
    for written, count in counts.items():
        for part in written.lower().split("-"):
            uses[part] += count

    def is_term(finding: Finding) -> bool:
        # A slip can be made three times, but then the right word is commoner still.
        own, meant = uses[finding.original.lower()], uses[(finding.replacement or "").lower()]
        return own >= _LEAST_USES and meant < 3 * own

    return [finding for finding in findings if not (_is_unlisted(finding) and is_term(finding))]


def _is_unlisted(finding: Finding) -> bool:
    word = finding.original
    return finding.rule == "spelling" and not is_word(word) and not listed_corrections(word.lower())

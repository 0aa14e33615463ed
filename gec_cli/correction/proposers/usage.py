"""Matters of usage, which are offered and never applied: set phrases, hyphens, commas."""

from collections.abc import Iterator

from rapidfuzz.distance import Postfix, Prefix

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.correction.messages import instruction
from gec_cli.english.commas import comma_faults
from gec_cli.english.modifiers import open_modifiers
from gec_cli.english.phrases import Misuse, misuses
from gec_cli.english.splices import spliced_comma

FEATURE = "lexicon"

# About the share of these findings that are right in edited text.
_USUALLY_RIGHT = 0.8
_ALTERNATIVE = 0.2
_MENTION_REACH = 3


def propose(analysis: Analysis) -> Iterator[Change]:
    return (change for change in _changes(analysis) if not _is_mentioned(change))


def _is_mentioned(change: Change) -> bool:
    """A few words in quotation marks are spoken of, not used."""
    analysis, reach = change.analysis, range(_MENTION_REACH)
    opens = (at for at in (change.start - 1 - n for n in reach) if not analysis.is_spaced(at + 1))
    closes = (at for at in (change.end + n for n in reach) if not analysis.is_spaced(at))
    return all(any(analysis.word(at) == '"' for at in side) for side in (opens, closes))


def _changes(analysis: Analysis) -> Iterator[Change]:
    words, tags = analysis.words, analysis.prediction.tags
    for misuse in misuses(words):
        yield from _phrase(analysis, misuse)
    for start, end in open_modifiers(words):
        # With a tagger, "results" in "in the long term results improve" is still a noun; "shows" is not.
        if analysis.may_be(end, "NN", "JJ") and all(map(analysis.is_spaced, range(start + 1, end + 1))):
            hyphenated = tuple(" - ".join(words[start:end]).split())
            yield Change(analysis, start, end, hyphenated, _USUALLY_RIGHT, Claim.OFFER, "compound-hyphen")
    if (comma := spliced_comma(words, tags)) is not None:
        yield from _splice(analysis, comma)
    for place, kind, reason in comma_faults(words, tags):
        end, new = (place + 1, ()) if words[place] == "," else (place, (",",))
        # No comma is at fault inside "1,5" or "f(x)".
        if analysis.is_spaced(end):
            yield _explained(Change(analysis, place, end, new, _USUALLY_RIGHT, Claim.OFFER, kind), reason)


def _splice(analysis: Analysis, comma: int) -> Iterator[Change]:
    if analysis.word(comma + 1) == "however" and analysis.word(comma + 2) != ",":
        whole = Change(
            analysis, comma, comma + 2, (";", "however", ","), _USUALLY_RIGHT, Claim.OFFER, "comma-splice"
        )
        whole.message = "Write '; however,'. A comma alone cannot join two sentences"
        yield whole
        return
    yield Change(analysis, comma, comma + 1, (";",), _USUALLY_RIGHT, Claim.OFFER, "comma-splice")
    yield Change(analysis, comma, comma + 1, (".",), _ALTERNATIVE, Claim.OFFER, "comma-splice")


def _explained(change: Change, reason: str) -> Change:
    change.message = f"{instruction(change)}. {reason.removesuffix('.')}"
    return change


def _phrase(analysis: Analysis, misuse: Misuse) -> Iterator[Change]:
    old = [word.lower() for word in analysis.words[misuse.start : misuse.end]]
    is_title = any(word.istitle() for word in analysis.words[misuse.start + 1 : misuse.end][-1:])
    is_joined = not analysis.is_spaced(misuse.start) and analysis.word(misuse.start - 1) in "-/."
    if is_joined or (is_title and analysis.word(misuse.start).istitle()):
        return
    # The words that every fix keeps stay as the writer typed them.
    head = min(Prefix.similarity(old, fix) for fix in misuse.fixes)
    tail = min(Postfix.similarity(old[head:], fix[head:]) for fix in misuse.fixes)
    for rank, fix in enumerate(misuse.fixes):
        start, end, new = misuse.start + head, misuse.end - tail, tuple(fix[head : len(fix) - tail])
        change = Change(
            analysis, start, end, new, _ALTERNATIVE if rank else _USUALLY_RIGHT, Claim.OFFER, misuse.kind
        )
        yield _explained(change, misuse.reason)

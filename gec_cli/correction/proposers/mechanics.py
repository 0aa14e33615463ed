"""Slips of typing that need no grammar: a misplaced space, a doubled word."""

from collections.abc import Iterator

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.english.doubling import Doubling, doublings
from gec_cli.english.spacing import spacing_slips
from gec_cli.text.tokens import tokenize, tokens_within

FEATURE = "lexicon"

# For a slip that may be meant.
_LIKELY = 0.7
_SECOND_BEST = 0.4


def propose(analysis: Analysis) -> Iterator[Change]:
    yield from _spacing(analysis)
    for start, end, doubling in doublings(analysis.words):
        first = 2 * start - end
        is_reported = doubling is not Doubling.MAY_BE_RIGHT or max(analysis.errors(first, end)) > 0.5
        if is_reported and all(map(analysis.is_spaced, range(first + 1, end))):
            claim = _claim(doubling is Doubling.WRONG)
            if _is_mistyped(analysis, first, end):
                claim = _SECOND_BEST, Claim.OFFER
            yield Change(analysis, start, end, (), *claim, "doubled-word")


def _is_mistyped(analysis: Analysis, start: int, end: int) -> bool:
    """Whether the heads would sooner replace one of the two than drop it: "if is is" for "if it is"."""
    wanted = [
        suspect.operations for at in range(start, end) if (suspect := analysis.prediction.suspects.get(at))
    ]
    replaced, dropped = (
        max((one.get(name, 0) for one in wanted), default=0) for name in ("replace", "delete")
    )
    return replaced > dropped


def _claim(is_sure: bool) -> tuple[float, Claim]:
    return (1.0, Claim.CERTAIN) if is_sure else (_LIKELY, Claim.OFFER)


def _spacing(analysis: Analysis) -> Iterator[Change]:
    sentence, tokens = analysis.sentence.text, analysis.tokens
    for slip in spacing_slips(sentence):
        # A space belongs to no token, so the change takes in those on both sides of it.
        margin = slip.kind != "abbreviation"
        start, end = tokens_within(tokens, slip.start - margin, slip.end + margin)
        if any(map(analysis.is_placeholder, range(start, end))):
            continue
        text = (
            sentence[tokens[start].start : slip.start] + slip.text + sentence[slip.end : tokens[end - 1].end]
        )
        words = tuple(token.text for token in tokenize(text))
        yield Change(analysis, start, end, words, *_claim(slip.is_sure), slip.kind, text)

"""Whether a fix leaves the sentence whole where it edited."""

from itertools import pairwise

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.rules import governing_word
from gec_cli.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DO,
    HAVE,
    MODALS,
    SUBJECT_PRONOUNS,
    expand,
)
from gec_cli.english.inflections import DEGREE_TAGS, tags_of
from gec_cli.english.sounds import indefinite_article

_BEFORE_PREPOSITION_TO = frozenset(
    """forward used accustomed committed dedicated devoted addicted opposed object objects objected addition
    prior due lead leads led contribute contributes contributed comes key close related limited""".split()
)


def leaves_whole(reading: Reading, proposal: Proposal) -> bool:
    """Whether every pair of neighbours that the edit makes could be English."""
    before, after = reading.word(proposal.start - 1), reading.word(proposal.end)
    old = set(pairwise(_expanded([before, *reading.old_words(proposal), after])))
    new = pairwise(_expanded([before, *proposal.words, after]))
    pairs = [pair for pair in new if pair not in old]
    if reading.word(proposal.start - 2).lower() in AUXILIARIES and before.lower() in SUBJECT_PRONOUNS:
        # In a question, the subject stands between: "Have you seen".
        pairs = [pair for pair in pairs if pair[0] != before.lower()]
    if proposal.operation == "move" and _expanded(list(proposal.words))[0] in AUXILIARIES:
        # The same holds when the move is what makes it a question: "Why is she crying".
        pairs = [pair for pair in pairs if pair[0] not in SUBJECT_PRONOUNS]
    # An adverb can stand between a verb and its auxiliary: "has never ate".
    governor = governing_word(reading, proposal.start)
    if governor in AUXILIARIES and proposal.operation.startswith("VB"):
        pairs += [(governor, word.lower()) for word in proposal.words[:1]]
    if (
        before == "to"
        and proposal.operation == "VBG"
        and reading.word(proposal.start - 2).lower() not in _BEFORE_PREPOSITION_TO
    ):
        return False
    return not any(_clash(*pair) for pair in pairs)


def _expanded(words: list[str]) -> list[str]:
    # "'s" and "'d" each stand for two verbs, so nothing is known of what may follow them.
    parts = [(word.lower(),) if word.endswith(("'s", "'d")) else expand(word) for word in words if word]
    return [part for word in parts for part in word if part != "not"]


def _clash(first: str, second: str) -> bool:
    if not first[0].isalnum() or not second[0].isalnum():
        return (first in ",;:" and second in ",;:.!?") or (first in ARTICLES and second in ",;:.!?")
    tags = tags_of(second)
    if first in ARTICLES:
        plural = first != "the" and "NNS" in tags and not tags & {"NN", "JJ"}
        return (
            plural
            or second in ARTICLES
            or (first != "the" and indefinite_article(second) not in (first, None))
        )
    if first in ("more", "most") and tags and tags <= DEGREE_TAGS:
        return True
    finite = second in (BE | MODALS | {"has", "does", "did"}) - {"be", "been", "being"}
    if first.endswith("'s") and len(expand(first)) > 1:
        return finite
    if first in MODALS | {"to"}:
        return (
            finite
            or second == "been"
            or (first != "to" and bool(tags) and tags <= {"VBZ", "VBD", "VBN", "VBG", "NNS"})
        )
    if first in DO:
        return second in ("been", "has", "did") or (bool(tags) and tags <= {"VBZ", "VBD"})
    if first in HAVE:
        return finite or second in ("be", "being") or (bool(tags) and tags <= {"VB", "VBZ", "VBD"})
    if first in BE:
        return finite or second in ("be", "been") or (bool(tags) and tags <= {"VB", "VBZ", "VBD"})
    return first == second or (first in SUBJECT_PRONOUNS and (second == "been" or tags in ({"VBG"}, {"VBN"})))

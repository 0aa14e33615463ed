"""Which rule a proposal falls under."""

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DO,
    HAVE,
    MID_ADVERBS,
    MODALS,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    expand,
)
from gec_cli.english.inflections import are_related, tags_of
from gec_cli.english.words import confusables, is_word

INDEPENDENT_RULES = ("spelling", "punctuation", "capitalization")
"""Their fixes do not depend on the grammar around them."""

_AGREEING = [
    {"am", "is", "are"},
    {"was", "were"},
    {"has", "have"},
    {"does", "do"},
    {"this", "these"},
    {"that", "those"},
]


def governing_word(reading: Reading, index: int) -> str:
    """The auxiliary, "to" or preposition that settles the form of a verb at this position, if any."""
    for position in range(index - 1, max(index - 4, -1), -1):
        parts = [part for part in expand(reading.word(position)) if part != "not"]
        word = parts[-1] if parts else "not"
        if reading.word(position).lower() == "let's":
            return "let's"
        if word in AUXILIARIES | PREPOSITIONS | {"without"}:
            return word if word in AUXILIARIES or position == index - 1 or word == "to" else ""
        in_question = word in SUBJECT_PRONOUNS and position - 1 <= reading.first_word + 2
        if word not in MID_ADVERBS and not word.endswith("ly") and not in_question:
            break
    return ""


def rule_of(reading: Reading, proposal: Proposal) -> str:
    old, new = (
        [word.lower() for word in reading.old_words(proposal)],
        [word.lower() for word in proposal.words],
    )
    words = set(old + new)
    if proposal.operation == "move":
        return "word-order"
    if old == new:
        return "capitalization"
    if not any(word[0].isalpha() for word in words) or "possessive" in proposal.operation:
        return "spelling" if words & {"its", "lets", "thats"} else "punctuation"
    if proposal.operation in ("respell", "merge", "split", "dialect"):
        return "spelling"
    if not old and new[0] != "to" and words <= PREPOSITIONS:
        return "preposition"
    if words <= ARTICLES and not is_doubled(reading, proposal):
        return "article"
    if old and new:
        return _swap_rule(reading, proposal, old[0], new[0])
    if is_doubled(reading, proposal):
        return "extra-word"
    if (
        words == {"to"}
        and "VB" in tags_of(following := reading.word(proposal.end).lower())
        and following != "home"
    ):
        return "verb-form"
    return "preposition" if words <= PREPOSITIONS else "missing-word" if new else "extra-word"


def is_doubled(reading: Reading, proposal: Proposal) -> bool:
    neighbours = reading.word(proposal.start - 1).lower(), reading.word(proposal.end).lower()
    return not proposal.words and reading.word(proposal.start).lower() in neighbours


def _swap_rule(reading: Reading, proposal: Proposal, old: str, new: str) -> str:
    if old.replace("'", "") == new.replace("'", ""):
        return "spelling"
    differing = set(expand(old)) ^ set(expand(new))
    governed = governing_word(reading, proposal.start) in AUXILIARIES | {"to", "let's"}
    if proposal.operation in ("NN", "NNS"):
        return "noun-number"
    if any(differing <= forms for forms in _AGREEING):
        return "verb-form" if governed and differing <= AUXILIARIES else "agreement"
    if proposal.operation.startswith("VB") or any(differing <= forms for forms in (BE, HAVE, DO)):
        tags = tags_of(old) | tags_of(new)
        if governed or not is_word(old) or "VBG" in tags or differing & {"be", "been"}:
            return "verb-form"
        if "VBD" in tags:
            return "verb-form" if tags <= {"VBD", "VBN"} else "tense"
        return "verb-form" if "VBN" in tags and "VBZ" not in tags else "agreement"
    if differing <= AUXILIARIES:
        return "tense" if differing <= MODALS or not governed else "verb-form"
    if {old, new} <= PREPOSITIONS:
        return "preposition"
    if (old, new) == ("of", "have"):
        return "verb-form"
    if new in confusables().get(old, ()) or not is_word(old):
        return "spelling"
    if (
        proposal.operation == "replace"
        and are_related(old, new)
        and {"NN", "NNS"} <= tags_of(old) | tags_of(new)
    ):
        return "noun-number"
    return "word-choice"

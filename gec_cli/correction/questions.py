"""An indirect question loses its "does" or "did", and the main verb must then take over the tense."""

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.english.grammar import DETERMINERS, DO, QUESTION_WORDS, SUBJECT_PRONOUNS
from gec_cli.english.inflections import inflect, tags_of

_TAGS = {"do": "VB", "does": "VBZ", "did": "VBD"}
# In words, as in "how many times a day did" and "did the owner of the shop say".
_LONGEST_QUESTION_PHRASE, _LONGEST_SUBJECT = 5, 6
_LIKELY = 0.1


def drops_do_support(reading: Reading, proposal: Proposal) -> bool:
    """Whether it deletes only the "do" that stands between a question word and a subject."""
    start = proposal.start
    if proposal.words or proposal.end != start + 1 or reading.word(start).lower() not in DO:
        return False
    following = reading.word(start + 1).lower()
    leads_subject = (
        following in SUBJECT_PRONOUNS or "NNS" in (tags := tags_of(following)) or not tags & {"VB"}
    )
    asked = reading.words[max(start - _LONGEST_QUESTION_PHRASE, 0) : start]
    return leads_subject and following not in DO and any(word.lower() in QUESTION_WORDS for word in asked)


def without_do_support(reading: Reading, proposal: Proposal) -> Proposal | None:
    """ "does it cost" as "it costs". None if it is no such deletion, or the verb cannot be told."""
    if not drops_do_support(reading, proposal):
        return None
    tag = _TAGS[reading.word(proposal.start).lower()]
    if tag == "VB" or (index := _main_verb(reading, proposal.end)) is None:
        return None
    verb = reading.word(index)
    words = (*reading.words[proposal.end : index], inflect(verb, tag) or verb)
    return proposal._replace(end=index + 1, words=words)


def _main_verb(reading: Reading, subject: int) -> int | None:
    verbs = []
    for index in range(subject + 1, subject + _LONGEST_SUBJECT + 1):
        if not reading.word(index)[:1].isalpha():
            break
        if "VB" in tags_of(reading.word(index)) and reading.word(index - 1) not in DETERMINERS | {"to"}:
            verbs.append(index)
    if len(verbs) == 1 or (verbs and reading.word(subject).lower() in SUBJECT_PRONOUNS):
        return verbs[0]
    # In "does the test run fail", only the heads can tell the noun from the verb.
    likeliest = max(verbs, key=lambda index: _chance_of_tense(reading, index), default=None)
    return likeliest if likeliest and _chance_of_tense(reading, likeliest) > _LIKELY else None


def _chance_of_tense(reading: Reading, index: int) -> float:
    suspect = reading.prediction.suspects.get(index)
    return suspect.operations.get("VBZ", 0) + suspect.operations.get("VBD", 0) if suspect else 0

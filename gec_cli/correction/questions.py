"""An indirect question loses its "does" or "did", and the main verb must then take over the tense."""

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.english.grammar import DETERMINERS, DO, MID_ADVERBS, QUESTION_WORDS, SUBJECT_PRONOUNS
from gec_cli.english.inflections import paradigms, tags_of

_TAGS = {"do": "VB", "does": "VBZ", "did": "VBD"}
# In words, as in "how many times a day did" and "did the owner of the shop say".
_LONGEST_QUESTION_PHRASE, _LONGEST_SUBJECT = 5, 6
_LIKELY = 0.1


def drops_do_support(reading: Reading, proposal: Proposal) -> bool:
    """Whether it deletes only the "do" that stands between a question word and a subject."""
    is_deletion = not proposal.words and proposal.end == proposal.start + 1
    return is_deletion and _question_word(reading, proposal.start) is not None


def without_do_support(reading: Reading, proposal: Proposal) -> Proposal | None:
    """ "does it cost" as "it costs". None for any other edit, a direct question, or an unclear verb."""
    if (
        not drops_do_support(reading, proposal)
        or _question_word(reading, proposal.start) == reading.first_word
    ):
        return None
    if (index := _main_verb(reading, proposal.end)) is None:
        return None
    verb, tag = reading.word(index), _TAGS[reading.word(proposal.start).lower()]
    if tag in tags_of(verb):
        return proposal
    # "did lie" is "lied" or "lay".
    forms = {
        form
        for paradigm in paradigms(verb)
        if verb in paradigm.get("VB", ())
        for form in paradigm.get(tag, ())
    }
    words = (*reading.words[proposal.end : index], *forms)
    return proposal._replace(end=index + 1, words=words) if len(forms) == 1 else None


def is_do_supported(reading: Reading, verb: int) -> bool:
    """Whether the "do" of a question carries this verb's tense."""
    return any(
        _question_word(reading, index) is not None and _main_verb(reading, index + 1) == verb
        for index in range(max(verb - _LONGEST_SUBJECT - 1, 0), verb - 1)
    )


def _question_word(reading: Reading, index: int) -> int | None:
    """Where the question starts, if this is a "do" before its subject."""
    before, word, following = (reading.word(index + offset).lower() for offset in (-1, 0, 1))
    if word not in DO or before in SUBJECT_PRONOUNS | {"to"} or following in DO:
        return None
    if "VB" in (tags := tags_of(following)) and "NNS" not in tags:
        return None
    earlier = range(index - 1, max(index - _LONGEST_QUESTION_PHRASE - 1, -1), -1)
    return next((at for at in earlier if reading.word(at).lower() in QUESTION_WORDS), None)


def _main_verb(reading: Reading, subject: int) -> int | None:
    verbs: list[int] = []
    for index in range(subject + 1, subject + _LONGEST_SUBJECT + 1):
        before, word = reading.word(index - 1), reading.word(index)
        if word == "not" and not verbs:
            # "not" cannot do without its "do".
            return None
        if not word[:1].isalpha():
            break
        tags = tags_of(word)
        if word in MID_ADVERBS or (word.endswith("ly") and "VB" not in tags):
            continue
        if reading.word(subject).lower() in SUBJECT_PRONOUNS:
            return index if tags & {"VB", "VBZ", "VBD"} else None
        is_in_noun_phrase = before in DETERMINERS | {"to"} or tags_of(before) & {"JJ", "NN", "NNS"} == {"JJ"}
        if not is_in_noun_phrase and (tags & {"VB", "VBD"} or tags == {"VBZ"}):
            verbs.append(index)
    if len(verbs) == 1:
        return verbs[0]
    # In "does the test run fail", only the heads can tell the noun from the verb.
    likeliest = max(verbs, key=lambda index: _chance_of_tense(reading, index), default=None)
    return likeliest if likeliest and _chance_of_tense(reading, likeliest) > _LIKELY else None


def _chance_of_tense(reading: Reading, index: int) -> float:
    suspect = reading.prediction.suspects.get(index)
    return suspect.operations.get("VBZ", 0) + suspect.operations.get("VBD", 0) if suspect else 0

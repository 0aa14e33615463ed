"""A subject such as "me and him" is mended whole: "he and I", not "I and he" or "me and he"."""

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.english.grammar import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PRONOUNS, expand
from gec_cli.english.inflections import tags_of

_SUBJECT_FORMS = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they"}
# In words, as in "my little sister".
_LONGEST_CONJUNCT = 3


def with_speaker_last(reading: Reading, proposal: Proposal) -> Proposal | None:
    """None unless it makes a subject of either pronoun of "me and ...", and the phrase's end is clear."""
    old, new = reading.old_words(proposal), proposal.words
    if not old or not new or _SUBJECT_FORMS.get(old[0].lower()) != new[0].lower():
        return None
    is_first = old[0].lower() == "me"
    start = proposal.start if is_first else proposal.start - 2
    if [reading.word(start + n).lower() for n in (0, 1)] != ["me", "and"] or (is_first and old[1:]):
        return None
    if (end := _conjunct_end(reading, start + 2) if is_first else start + 3) is None:
        return None
    other = reading.words[start + 2 : end]
    if len(other) == 1:
        other = [_SUBJECT_FORMS.get(other[0].lower(), other[0])]
    return proposal._replace(start=start, end=max(end, proposal.end), words=(*other, "and", "I", *new[1:]))


def _conjunct_end(reading: Reading, start: int) -> int | None:
    """Where the verb starts after a pronoun, a name, or a determiner and its noun."""
    first = reading.word(start)
    # The other pronouns can lead a noun: "you guys", "her brother".
    if first.lower() in ("he", "him", "she", "they"):
        return start + 1
    if first not in DETERMINERS | PRONOUNS and not first.istitle():
        return None
    for index in range(start + 1, start + _LONGEST_CONJUNCT + 1):
        word = reading.word(index)
        tags = tags_of(word)
        is_verb = word.islower() and any(tag.startswith("VB") for tag in tags)
        if expand(word)[0] in AUXILIARIES or (is_verb and not tags & {"NN", "NNS", "JJ", "VBG"}):
            # "my newly adopted son" has not ended at "adopted".
            last = reading.word(index - 1)
            is_head = last in PRONOUNS | {"her"} or last.istitle() or tags_of(last) & {"NN", "NNS"}
            return index if is_head and not _is_modifier(reading, index) else None
        # In "my friends play tennis", the verb might as well be a noun.
        follows_determiner = index == start + 1 and first in DETERMINERS
        if not word.isalpha() or ((is_verb or word in FUNCTION_WORDS) and not follows_determiner):
            break
    return None


def _is_modifier(reading: Reading, index: int) -> bool:
    """Whether a noun and the real verb follow this participle: "my state appointed lawyer went"."""
    word, noun, verb = (reading.word(index + n) for n in range(3))
    has_subject = word not in AUXILIARIES and "VBN" in tags_of(word) and noun not in FUNCTION_WORDS
    return has_subject and (verb in AUXILIARIES or "VBD" in tags_of(verb))

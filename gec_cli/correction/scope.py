"""What is none of a grammar checker's business, however sure the model is. It is not even reported."""

import re

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.names import is_command, is_variable
from gec_cli.correction.questions import is_do_supported
from gec_cli.english.grammar import (
    ARTICLES,
    DETERMINERS,
    FUNCTION_WORDS,
    NUMBERS,
    PRONOUNS,
    SUBJECT_PRONOUNS,
    expand,
)
from gec_cli.english.inflections import tags_of
from gec_cli.english.spelling import differ_by_dialect, listed_misspellings, spelling_cost
from gec_cli.english.words import frequency, is_common_word, is_technical_term, is_word, word_counts
from gec_cli.text.document import Role
from gec_cli.text.sentences import has_end_mark
from gec_cli.text.tokens import PLACEHOLDER, Kind

PAIRED_MARKS = frozenset("\"'()")
END_MARKS = frozenset(".!?")
_COLLECTIVES = frozenset("team staff committee crew jury audience council band board".split())
_ENDINGS = FUNCTION_WORDS | {"ion", "ions", "able", "ness", "full"}
# "callout", "signoff": a verb and its particle.
_PHRASAL = re.compile(r"(.{3,})(?:out|off|up|down|over)")
_PREFIXED = re.compile(r"(?:re|un|de|pre|non|sub|mis|over|under|auto|multi)(.{5,})")
CLOSING_MARKS = END_MARKS | frozenset(",;:")


def in_scope(reading: Reading, proposal: Proposal) -> bool:
    old, new = reading.old_words(proposal), list(proposal.words)
    if old == new or not all(
        is_open_to_doubt(reading, index) for index in range(proposal.start, proposal.end)
    ):
        return False
    is_spelling = proposal.operation in ("respell", "dialect") or {*old, *new} == {"a", "an"}
    if reading.sentence.role == Role.LABEL and len(reading.tokens) < 4 and not is_spelling:
        return False
    if _is_usage(reading, proposal):
        return False
    if proposal.operation in ("VBZ", "VBD") and is_do_supported(reading, proposal.start):
        # The ending comes with the loss of the "do", or not at all.
        return False
    follows_name = is_variable(reading, proposal.start - 1) or is_command(reading, proposal.start - 1)
    if follows_name and proposal.operation not in ("respell", "VBZ"):
        return False
    if proposal.operation == "respell" and _is_coinage(old[0].lower(), "".join(new).lower()):
        return False
    if (
        proposal.operation == "VB"
        and proposal.start
        and reading.tokens[proposal.start - 1].kind == Kind.OPAQUE
    ):
        # Whatever a piece of code says, it is one thing.
        return False
    if any(not word[0].isalpha() for word in old + new):
        return _punctuation_in_scope(reading, proposal, old, new)
    if not old:
        return _insertion_in_scope(reading, proposal.start, new[0])
    if len(old) == len(new) == 1:
        return proposal.operation == "dialect" or _swap_in_scope(reading, proposal.start, old[0], new[0])
    leaves_no_opening = proposal.start <= reading.first_word and not reading.word(proposal.end)[:1].isalnum()
    return all(reading.is_spaced(index) for index in range(proposal.start + 1, proposal.end)) and not (
        not new and (leaves_no_opening or _is_hyphenated(reading, proposal.start))
    )


def is_open_to_doubt(reading: Reading, index: int) -> bool:
    """A word in quotation marks of its own is mentioned, not used."""
    token = reading.tokens[index]
    mentioned = reading.word(index - 1) == reading.word(index + 1) in ('"', "'") and not reading.is_spaced(
        index
    )
    is_name = is_technical_term(token.text) or is_variable(reading, index) or is_command(reading, index)
    return token.editable and not mentioned and not is_name


def is_fragment(reading: Reading) -> bool:
    """A heading, a list item or a record: it need not start or end like a sentence."""
    sentence = reading.sentence
    return sentence.role != Role.PARAGRAPH or not (has_end_mark(sentence.text) or sentence.follows_another)


def is_headline(reading: Reading) -> bool:
    """A fragment that may also leave out articles and verbs: "Add test for empty input"."""
    opener = expand(reading.word(reading.first_word))[0]
    has_subject = opener in SUBJECT_PRONOUNS | DETERMINERS | {"there"} and reading.sentence.role != Role.LABEL
    return is_fragment(reading) and not has_end_mark(reading.sentence.text) and not has_subject


def _is_usage(reading: Reading, proposal: Proposal) -> bool:
    """Accepted styles that learners' essays do not have, and the model therefore takes for errors."""
    word, before = reading.word(proposal.start).lower(), reading.word(proposal.start - 1).lower()
    if (
        proposal.start == reading.first_word
        and "VBZ" in tags_of(word)
        and proposal.operation in ("VB", "insert")
        and reading.words[-1] != "?"
    ):
        # Reference manuals leave out the subject: "Returns the length."
        return proposal.operation == "VB" or proposal.words[0] in SUBJECT_PRONOUNS | {"this"}
    # In a heading, or where a noun introduces what follows, its number depends on unseen text.
    introduces = before == "following" or reading.words[proposal.end : proposal.end + 2] == [":"]
    if (introduces or reading.sentence.role == Role.LABEL) and proposal.operation in ("NN", "NNS"):
        return before not in (DETERMINERS | NUMBERS) - {"the"}
    # "The team have" is British.
    is_singular = proposal.operation == "VBZ" or proposal.words in (("is",), ("was",), ("has",), ("does",))
    return (
        before in _COLLECTIVES and is_singular and word not in ("be", "am") and reading.dialect != "american"
    )


def _is_coinage(word: str, guess: str) -> bool:
    """ "manpage" and "pyparsing" are made of words, so are hardly slips for "manage" and "parsing"."""
    if word in listed_misspellings() or guess in PRONOUNS or spelling_cost(word, guess) < 1:
        return False
    if (prefixed := _PREFIXED.fullmatch(word)) and is_word(prefixed[1]) and spelling_cost(word, guess) > 1:
        return True
    if (phrasal := _PHRASAL.fullmatch(word)) and "VB" in tags_of(phrasal[1]):
        return True
    # Where one letter stands for another, as in "dependend", the two words are a coincidence.
    cuts = range(3, len(word) - 2 - (len(word) == len(guess)))
    return word[2:] == guess or any(
        min(frequency(word[:cut]), frequency(word[cut:])) > 200 and is_common_word(word[cut:])
        for cut in cuts
        if word[cut:] not in _ENDINGS
    )


def _is_hyphenated(reading: Reading, index: int) -> bool:
    before = reading.word(index - 1) == "-" and not reading.is_spaced(index)
    return before or (reading.word(index + 1) == "-" and not reading.is_spaced(index + 1))


def _insertion_in_scope(reading: Reading, index: int, word: str) -> bool:
    before, after = reading.word(index - 1), reading.word(index)
    at_edge = index <= reading.first_word or not after
    if (at_edge and is_fragment(reading)) or is_headline(reading) or not after:
        return False
    if word in ARTICLES and (
        reading.tokens[index].kind == Kind.OPAQUE or (word != "the" and reading.article_before(after) is None)
    ):
        return False
    return (
        reading.is_spaced(index)
        or (after in CLOSING_MARKS and before[-1].isalnum() and reading.tokens[index].editable)
        or (before in PAIRED_MARKS and after.isalpha())
    )


def _swap_in_scope(reading: Reading, index: int, old: str, new: str) -> bool:
    before, after = old.lower(), new.lower()
    if before == after:
        if new.islower():
            is_title = is_fragment(reading) or old.isupper() or reading.starts_sentence(index)
            return is_common_word(old) and not is_title
        starts_fragment = index <= reading.first_word and is_fragment(reading) and old in word_counts()
        # After a comma, the capital comes with the full stop that replaces it, or not at all.
        is_stray = (
            not reading.starts_sentence(index)
            and reading.word(index - 1) in (",", ";", ":")
            and is_common_word(old)
        )
        return old.partition("'")[0] == "i" or (is_word(old) and not starts_fragment and not is_stray)
    if after.endswith("'s") and after[:-2] in SUBJECT_PRONOUNS - {"he", "she", "it"}:
        return False
    if after in ("a", "an"):
        return reading.article_before(reading.word(index + 1)) == after
    return not differ_by_dialect(before, after) and expand(before) != expand(after)


def _punctuation_in_scope(reading: Reading, proposal: Proposal, old: list[str], new: list[str]) -> bool:
    """Marks change only into marks. Quotes and brackets come in pairs, which one edit cannot keep."""
    before, after = reading.word(proposal.start - 1), reading.word(proposal.end)
    if any(word[0].isalpha() or len(word) > 1 for word in old + new) or not before:
        return False
    if (old, new) == ([], ["'"]):
        return before.endswith("s") and before.isalpha() and after.isalpha()
    if PAIRED_MARKS.intersection(old + new) or END_MARKS.intersection(old).intersection([before, after]) - {
        "."
    }:
        return False
    if "-" in old + new:
        between_words = before.isalpha() and after.isalpha() and reading.tokens[proposal.end].editable
        # Whether to write "back-end" or "back end" is taste, so a hyphen is never taken out.
        return between_words and not old
    if not after:
        ends_with_word = before[-1].isalnum() and reading.tokens[proposal.start - 1].kind != Kind.OPAQUE
        may_end = old[0] in END_MARKS if old else ends_with_word and not is_fragment(reading)
        return may_end and bool(END_MARKS.intersection(new))
    if old:
        # A full stop inside a sentence belongs to an abbreviation.
        return old != ["."] or before in CLOSING_MARKS or after in CLOSING_MARKS
    if END_MARKS.intersection(new) and (proposal.start < 2 or not before[-1].isalnum()):
        return False
    follows_text = (
        before[-1].isalnum()
        or before in (")", PLACEHOLDER)
        or reading.tokens[proposal.start - 1].kind == Kind.OPAQUE
    )
    leads_text = (
        after[0].isalnum() or after in ('"', "'") or reading.tokens[proposal.start].kind == Kind.OPAQUE
    )
    return follows_text and leads_text and reading.is_spaced(proposal.start) and not is_headline(reading)

"""Words that name something: people and places, variables, commands."""

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.english.grammar import FUNCTION_WORDS, expand
from gec_cli.english.inflections import tags_of
from gec_cli.english.misspellings import listed_misspellings
from gec_cli.english.slips import spelling_cost
from gec_cli.english.words import frequency, is_common_word, is_word, word_counts
from gec_cli.text.document import Role
from gec_cli.text.language import COMMANDS

_BEFORE_A_LETTER = frozenset(
    """vitamin plan type option letter part point grade class group variable case side item figure table row
    column node index step key let press each""".split()
)
_AFTER_A_LETTER = frozenset("is be in to of equals".split())
# "Monday" and "English" are met this often, and never in lower case.
_HOUSEHOLD_NAME = 200


def rests_on_name(change: Change) -> bool:
    """Whether it decides a name's case, article or number, which only the writer knows."""
    analysis, kind = change.analysis, change.kind.name
    if kind == "name-capital":
        counts = word_counts()
        return change.old[0] in counts or counts.get(change.new[0], 0) < _HOUSEHOLD_NAME
    if kind == "plural-subject":
        # "Requests includes a helper."
        subject = analysis.word(analysis.skip(change.start - 1, -1, "RB"))
        return subject[:1].isupper() and subject.endswith("s") and not analysis.is_all_capitals
    return kind in ("needless-capital", "article-with-name")


def touches_own_word(change: Change) -> bool:
    """The user's own words are safe from every rule, and so are their articles and their number."""
    if not (own := change.analysis.options.words):
        return False
    words = list(change.old)
    if change.kind.rule == "article" and change.kind.name != "a-or-an":
        words.append(change.after)
    elif change.kind.name in ("plural-subject", "possessive-apostrophe", "compound-hyphen"):
        words.append(change.before)
    return any(word.lower().removesuffix("'s") in own for word in words)


def is_name(analysis: Analysis, index: int, becomes: str = "") -> bool:
    """`becomes` is the lower-case word that a fix would put there."""
    word, following = analysis.word(index), analysis.word(index + 1)
    lower = word.lower()
    if not word[0].isalpha() or word.partition("'")[0] == "I":
        return False
    if {lower, becomes} == {"a", "an"} and analysis.word(index - 1) == ":":
        return False
    listed = listed_misspellings().get(lower)
    if word.islower() or analysis.is_all_capitals:
        # "apple" is a word as well as a name, though the name is the commoner.
        is_ordinary = is_common_word(word) or 4 * word_counts().get(lower, 0) > frequency(word)
        return not is_ordinary and not listed and (is_word(word) or not word.islower())
    if listed and (not listed.islower() or analysis.sentence.role == Role.LABEL) and len(word) > 3:
        return False
    if not analysis.starts_sentence(index) or analysis.word(index - 1) == ".":
        return True
    if len(expand(becomes)) > 1 and lower == becomes.replace("'", "") and not following.istitle():
        # "Whos" and "Itll" only lack an apostrophe.
        return False
    in_full_name = following.istitle() and following != "I"
    if expand(lower)[0] in FUNCTION_WORDS or (listed and not in_full_name):
        return False
    if is_word(word):
        return in_full_name or word_counts().get(word, 0) * 8 >= word_counts().get(lower, 0)
    # An unlisted first word is a name, unless it is one slip from a common word; the shorter, the commoner.
    # Names are often a word with another ending, as "Innocenti" is, or another name's variant.
    is_telling = len(word) > 7 and lower[-1] == becomes[-1:] and is_common_word(becomes)
    is_common = frequency(becomes) > (100 if is_telling else 3000)
    is_opener = becomes in FUNCTION_WORDS or becomes.endswith(("ly", "ing")) or is_common
    return in_full_name or not (is_opener and len(word) > 5 and spelling_cost(lower, becomes) <= 1)


def is_variable(analysis: Analysis, index: int) -> bool:
    """A letter that is not the word "a" or "I"."""
    word, before, after = analysis.word(index), analysis.word(index - 1).lower(), analysis.word(index + 1)
    if len(word) != 1 or not word.isalpha() or word == "I":
        return False
    if (
        word.lower() not in "ai"
        or after in set("=<>+*/")
        or (word == "i" and after in _AFTER_A_LETTER and before != "am")
    ):
        return True
    # "plan a" is a name, but not in "plan a trip".
    starts_phrase = word == "a" and bool(tags_of(after) & {"NN", "JJ"}) and "VBZ" not in tags_of(after)
    return before in _BEFORE_A_LETTER and not (starts_phrase and before not in ("let", "vitamin"))


def is_command(analysis: Analysis, index: int) -> bool:
    """As in "make builds it": a program's name keeps its case even at the start."""
    following = analysis.word(index + 1)
    return index == analysis.first_word and analysis.word(index) in COMMANDS and "VBZ" in tags_of(following)

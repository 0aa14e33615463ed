"""What is none of a grammar checker's business, however sure the model is. It is not even reported."""

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.correction.policy.names import is_command, is_variable, touches_own_word
from gec_cli.correction.policy.respelling import is_coinage
from gec_cli.correction.rendering import CLOSING_MARKS, END_MARKS
from gec_cli.english.clauses import is_concessive
from gec_cli.english.grammar import ARTICLES, DETERMINERS, FUNCTION_WORDS, NUMBERS, SUBJECT_PRONOUNS, expand
from gec_cli.english.inflections import tags_of
from gec_cli.english.spelling import differ_by_dialect
from gec_cli.english.words import is_common_word, is_technical_term, is_word, word_counts
from gec_cli.text.document import Role
from gec_cli.text.sentences import has_end_mark

PAIRED_MARKS = frozenset("\"'()")
_SUBJECT_OPENERS = SUBJECT_PRONOUNS | DETERMINERS | {"there"}
_COLLECTIVES = frozenset("team staff committee crew jury audience council band board".split())


def in_scope(change: Change) -> bool:
    """A proposer that gives the exact text answers for which tokens it touches."""
    span = range(change.start, change.end) if change.text is None else ()
    if touches_own_word(change) or not all(_is_editable(change.analysis, index) for index in span):
        return False
    return change.claim != Claim.POSSIBLE or _guess_in_scope(change)


def _is_editable(analysis: Analysis, index: int) -> bool:
    """A word in quotation marks of its own is mentioned, not used."""
    token = analysis.tokens[index]
    is_quoted = analysis.word(index - 1) == analysis.word(index + 1) in ('"', "'")
    is_name = is_technical_term(token.text) or is_variable(analysis, index) or is_command(analysis, index)
    return token.editable and not (is_quoted and not analysis.is_spaced(index)) and not is_name


def _guess_in_scope(change: Change) -> bool:
    analysis, start, kind = change.analysis, change.start, change.kind.name
    old, new = list(change.old), list(change.new)
    if kind == "misspelling":
        return not is_coinage(old[0].lower(), "".join(new).lower())
    is_bare_label = analysis.sentence.role == Role.LABEL and len(analysis.tokens) < 4
    follows_name = is_variable(analysis, start - 1) or is_command(analysis, start - 1)
    if (
        (is_bare_label and kind != "a-or-an")
        or (follows_name and kind != "singular-subject")
        or _is_style(change)
    ):
        return False
    if any(not word[0].isalpha() for word in old + new):
        return _punctuation_in_scope(change, old, new)
    if not old:
        return _insertion_in_scope(analysis, start, new[0])
    if len(old) == len(new) == 1:
        return _swap_in_scope(analysis, start, old[0], new[0])
    leaves_no_opening = start <= analysis.first_word and not change.after[:1].isalnum()
    return all(analysis.is_spaced(index) for index in range(start + 1, change.end)) and not (
        not new and (leaves_no_opening or _is_hyphenated(analysis, start))
    )


def _is_style(change: Change) -> bool:
    """Accepted styles that a model may take for errors."""
    analysis, kind, before = change.analysis, change.kind, change.before.lower()
    word, new = analysis.lower(change.start), " ".join(change.new).lower()
    if change.start == analysis.first_word and "VBZ" in tags_of(word) and analysis.words[-1] != "?":
        # Reference manuals leave out the subject: "Returns the length."
        loses_ending = kind.rule in ("agreement", "verb-form") and "VB" in tags_of(new)
        contracts = kind.name == "missing-apostrophe" and not analysis.may_be(change.end, "VB", "RB")
        if loses_ending or contracts or (not change.old and new in SUBJECT_PRONOUNS | {"this"}):
            return True
    # In a heading, or where a noun introduces what follows, its number depends on unseen text.
    introduces = before == "following" or analysis.words[change.end : change.end + 2] == [":"]
    if (introduces or analysis.sentence.role == Role.LABEL) and kind.rule == "noun-number":
        return before not in (DETERMINERS | NUMBERS) - {"the"}
    # "The team have" is British.
    return (
        before in _COLLECTIVES and kind.name == "singular-subject" and analysis.options.dialect != "american"
    )


def is_fragment(analysis: Analysis) -> bool:
    """A heading, a list item or a record: it need not start or end like a sentence."""
    sentence = analysis.sentence
    return sentence.role != Role.PARAGRAPH or not (has_end_mark(sentence.text) or sentence.follows_another)


def is_headline(analysis: Analysis) -> bool:
    """A fragment that may also leave out articles and verbs: "Add test for empty input"."""
    opener = expand(analysis.word(analysis.first_word))[0]
    has_subject = opener in _SUBJECT_OPENERS and analysis.sentence.role != Role.LABEL
    return not has_subject and not has_end_mark(analysis.sentence.text) and is_fragment(analysis)


def _is_hyphenated(analysis: Analysis, index: int) -> bool:
    before = analysis.word(index - 1) == "-" and not analysis.is_spaced(index)
    return before or (analysis.word(index + 1) == "-" and not analysis.is_spaced(index + 1))


def _insertion_in_scope(analysis: Analysis, index: int, word: str) -> bool:
    before, after = analysis.word(index - 1), analysis.word(index)
    at_edge = index <= analysis.first_word or not after
    if (at_edge and is_fragment(analysis)) or is_headline(analysis) or not after:
        return False
    if word in ARTICLES and (
        analysis.is_placeholder(index) or (word != "the" and analysis.article_before(after) is None)
    ):
        return False
    return (
        analysis.is_spaced(index)
        or (after in CLOSING_MARKS and before[-1].isalnum() and analysis.tokens[index].editable)
        or (before in PAIRED_MARKS and after.isalpha())
    )


def _swap_in_scope(analysis: Analysis, index: int, old: str, new: str) -> bool:
    before, after = old.lower(), new.lower()
    if before == after:
        if new.islower():
            is_title = is_fragment(analysis) or old.isupper() or analysis.starts_sentence(index)
            return is_common_word(old) and not is_title
        starts_fragment = index <= analysis.first_word and is_fragment(analysis) and old in word_counts()
        # The capital comes with the full stop that is missing before it, or not at all.
        is_stray = (
            not analysis.starts_sentence(index)
            and (analysis.word(index - 1) in (",", ";", ":") or old in FUNCTION_WORDS)
            and is_common_word(old)
        )
        return old.partition("'")[0] == "i" or (is_word(old) and not starts_fragment and not is_stray)
    if after.endswith("'s") and after[:-2] in SUBJECT_PRONOUNS - {"he", "she", "it"}:
        return False
    if after in ("a", "an"):
        return analysis.article_before(analysis.word(index + 1)) == after
    return not differ_by_dialect(before, after) and expand(before) != expand(after)


def _punctuation_in_scope(change: Change, old: list[str], new: list[str]) -> bool:
    """Marks change only into marks. Quotes and brackets come in pairs, which one edit cannot keep."""
    analysis, before, after = change.analysis, change.before, change.after
    if any(word[0].isalpha() or len(word) > 1 for word in old + new) or not before:
        return False
    if before == "However" and is_concessive(analysis.words, analysis.prediction.tags):
        return False
    if (old, new) == ([], ["'"]):
        return before.endswith("s") and before.isalpha() and after.isalpha()
    if PAIRED_MARKS.intersection(old + new) or END_MARKS.intersection(old).intersection([before, after]) - {
        "."
    }:
        return False
    if "-" in old + new:
        between_words = before.isalpha() and after.isalpha() and analysis.tokens[change.end].editable
        # Whether to write "back-end" or "back end" is taste, so a hyphen is never taken out.
        return between_words and not old
    if not after:
        ends_with_word = before[-1].isalnum() and not analysis.is_placeholder(change.start - 1)
        may_end = old[0] in END_MARKS if old else ends_with_word and not is_fragment(analysis)
        return may_end and bool(END_MARKS.intersection(new))
    if old:
        # A full stop inside a sentence belongs to an abbreviation.
        return old != ["."] or before in CLOSING_MARKS or after in CLOSING_MARKS
    if END_MARKS.intersection(new) and (change.start < 2 or not before[-1].isalnum()):
        return False
    follows_text = before[-1].isalnum() or before == ")" or analysis.is_placeholder(change.start - 1)
    leads_text = after[0].isalnum() or after in ('"', "'") or analysis.is_placeholder(change.start)
    return follows_text and leads_text and analysis.is_spaced(change.start) and not is_headline(analysis)

"""A change of tokens as a change of characters, with the capitals, article and spaces that go with it."""

from itertools import pairwise

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.english.words import capitalize, is_common_word, match_case
from gec_cli.text.finding import Splice
from gec_cli.text.tokens import Kind

END_MARKS = frozenset(".!?")
CLOSING_MARKS = END_MARKS | frozenset(",;:")
_CLOSING = CLOSING_MARKS | {")"}


def widened(change: Change) -> Change:
    """With the neighbours that must change too: the next word's capital, or the "a" before it."""
    if change.text is not None:
        return change
    analysis, start, end, words = change.analysis, change.start, change.end, list(change.new)
    old = list(change.old)
    following = analysis.word(end)
    can_follow = following[:1].isalpha() and analysis.tokens[end].kind == Kind.WORD
    if analysis.starts_sentence(start) and analysis.word(start)[:1].isupper() and old[:1] != words[:1]:
        if can_follow and not (old and words) and (words or following.islower()):
            words, end = [*words, following], end + 1
        starts_title = any(word.istitle() for word in analysis.words[start + 1 : start + 3])
        first = "" if starts_title and not old else analysis.word(start)
        words = [
            word.lower()
            if word == first and is_common_word(word) and word.istitle() and word != "I"
            else word
            for word in words
        ]
        if words and not (old and [word.lower() for word in old] == words):
            words[0] = capitalize(words[0])
        elif not words or old:
            words = list(change.new)
    elif words and words[-1] in END_MARKS and can_follow and following.islower():
        words, end = [*words, capitalize(following)], end + 1
    article = analysis.word(start - 1)
    if (
        article.lower() in ("a", "an")
        and analysis.is_spaced(start)
        and (article.islower() or analysis.starts_sentence(start - 1))
    ):
        right = analysis.article_before(words[0] if words else analysis.word(end))
        if right and right != article.lower():
            words, start = [match_case(right, article), *words], start - 1
    if analysis.is_all_capitals and change.kind.name != "needless-capital":
        words = [word.upper() for word in words]
    return Change(analysis, start, end, tuple(words))


def render(change: Change) -> Splice:
    """Of a change that has been widened."""
    analysis, start, end, words = change.analysis, change.start, change.end, change.new
    tokens, text = analysis.tokens, analysis.sentence.text
    if change.text is not None:
        return Splice(tokens[start].start, tokens[end - 1].end, change.text)
    if not words:
        return _deletion(analysis, start, end)
    # Words that only move keep the writer's own characters.
    typed = {token.text: text[token.start : token.end] for token in tokens[start:end]}
    new = typed.get(words[0], words[0])
    # So do the gaps, which may be non-breaking spaces.
    gaps = iter([text[a.end : b.start] for a, b in pairwise(tokens[start:end]) if b.start > a.end])
    for previous, word in pairwise(words):
        new += ("" if word in _CLOSING or "-" in (previous, word) else next(gaps, " ")) + typed.get(
            word, word
        )
    first = tokens[start].start if start < len(tokens) else len(text)
    last = tokens[end - 1].end if end > start else first
    is_mark = not words[0][0].isalpha()
    if end == start:
        if words == ("-",):
            return Splice(tokens[start - 1].end, first, new)
        if is_mark or (analysis.word(start) in _CLOSING and start):
            return Splice(tokens[start - 1].end, tokens[start - 1].end, new if is_mark else " " + new)
        return Splice(first, first, new + " ")
    if is_mark and start:
        first = tokens[start - 1].end
    elif not analysis.is_spaced(start) and not analysis.word(start)[0].isalpha():
        new = " " + new
    if (
        not words[-1][0].isalpha()
        and words[-1] != "-"
        and not analysis.is_spaced(end)
        and analysis.word(end)[:1].isalpha()
    ):
        new += " "
    return Splice(first, last, new)


def _deletion(analysis: Analysis, start: int, end: int) -> Splice:
    tokens = analysis.tokens
    first, last = tokens[start].start, tokens[end - 1].end
    before, after = analysis.is_spaced(start), analysis.is_spaced(end)
    is_word = analysis.word(start)[0].isalpha()
    if after and end < len(tokens) and (before or (is_word and analysis.word(start - 1) in "\"'([")):
        # Of two gaps, the odd one stays: it may be deliberate.
        keeps_after = start and before and analysis.sentence.text[last : tokens[end].start] != " "
        return (
            Splice(tokens[start - 1].end, last, "") if keeps_after else Splice(first, tokens[end].start, "")
        )
    if before and start and (is_word or end == len(tokens)):
        return Splice(tokens[start - 1].end, last, "")
    glues_words = (
        not before
        and not after
        and analysis.word(start - 1)[-1:].isalnum()
        and analysis.word(end)[:1].isalnum()
    )
    return Splice(first, last, " " if glues_words else "")

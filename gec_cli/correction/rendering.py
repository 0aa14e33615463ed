"""A change of tokens as a change of characters, with the case, article and spaces that it entails."""

from itertools import pairwise

from gec_cli.correction.conjuncts import with_speaker_last
from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.questions import without_do_support
from gec_cli.correction.scope import CLOSING_MARKS, END_MARKS
from gec_cli.english.words import capitalize, is_common_word, match_case
from gec_cli.text.finding import Splice
from gec_cli.text.tokens import Kind

_CLOSING = CLOSING_MARKS | {")"}


def entail(reading: Reading, proposal: Proposal) -> Proposal:
    """Widens a proposal to the neighbours that must change with it."""
    proposal = without_do_support(reading, proposal) or with_speaker_last(reading, proposal) or proposal
    start, end, words = proposal.start, proposal.end, list(proposal.words)
    old = reading.old_words(proposal)
    following = reading.word(end)
    can_follow = following[:1].isalpha() and reading.tokens[end].kind == Kind.WORD
    if reading.starts_sentence(start) and reading.word(start)[:1].isupper() and old[:1] != words[:1]:
        if can_follow and not (old and words) and (words or following.islower()):
            words, end = [*words, following], end + 1
        starts_title = any(word.istitle() for word in reading.words[start + 1 : start + 3])
        first = "" if starts_title and not old else reading.word(start)
        words = [
            word.lower()
            if word == first and is_common_word(word) and word.istitle() and word != "I"
            else word
            for word in words
        ]
        if words and not (old and [word.lower() for word in old] == words):
            words[0] = capitalize(words[0])
        elif not words or old:
            words = list(proposal.words)
    elif words and words[-1] in END_MARKS and can_follow and following.islower():
        words, end = [*words, capitalize(following)], end + 1
    article = reading.word(start - 1)
    if (
        article.lower() in ("a", "an")
        and reading.is_spaced(start)
        and (article.islower() or reading.starts_sentence(start - 1))
    ):
        right = reading.article_before(words[0] if words else reading.word(end))
        if right and right != article.lower():
            words, start = [match_case(right, article), *words], start - 1
    if reading.is_all_capitals and not (old and proposal.operation == "lowercase"):
        words = [word.upper() for word in words]
    return proposal._replace(start=start, end=end, words=tuple(words))


def render(reading: Reading, proposal: Proposal) -> Splice:
    tokens, text = reading.tokens, reading.sentence.text
    start, end, words = proposal.start, proposal.end, proposal.words
    if not words:
        return _deletion(reading, start, end)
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
        if is_mark or (reading.word(start) in _CLOSING and start):
            return Splice(tokens[start - 1].end, tokens[start - 1].end, new if is_mark else " " + new)
        return Splice(first, first, new + " ")
    if is_mark and start:
        first = tokens[start - 1].end
    elif not reading.is_spaced(start) and not reading.word(start)[0].isalpha():
        new = " " + new
    if (
        not words[-1][0].isalpha()
        and words[-1] != "-"
        and not reading.is_spaced(end)
        and reading.word(end)[0].isalpha()
    ):
        new += " "
    return Splice(first, last, new)


def _deletion(reading: Reading, start: int, end: int) -> Splice:
    tokens = reading.tokens
    first, last = tokens[start].start, tokens[end - 1].end
    before, after = reading.is_spaced(start), reading.is_spaced(end)
    is_word = reading.word(start)[0].isalpha()
    if after and end < len(tokens) and (before or (is_word and reading.word(start - 1) in "\"'([")):
        # Of two gaps, the odd one stays: it may be deliberate.
        keeps_after = start and before and reading.sentence.text[last : tokens[end].start] != " "
        return (
            Splice(tokens[start - 1].end, last, "") if keeps_after else Splice(first, tokens[end].start, "")
        )
    if before and start and (is_word or end == len(tokens)):
        return Splice(tokens[start - 1].end, last, "")
    glues_words = (
        not before and not after and reading.word(start - 1)[-1].isalnum() and reading.word(end)[0].isalnum()
    )
    return Splice(first, last, " " if glues_words else "")

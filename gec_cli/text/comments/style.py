"""What is no error in a comment, though it would be one in an essay."""

import re
from collections.abc import Container

from gec_cli.english.grammar import ARTICLES, FUNCTION_WORDS
from gec_cli.english.inflections import are_related, tags_of
from gec_cli.english.words import is_word
from gec_cli.text.alignment import changes
from gec_cli.text.sentences import has_end_mark

_WORD = re.compile(r"[\w'’]++|\S")


def is_comment_style(names: Container[str], sentence: str, start: int, end: int, text: str | None) -> bool:
    """Whether the change mends only terseness, or takes one of the code's `names` for an English word."""
    if text is None:
        return any(_is_name(word, names) for word in _WORD.findall(sentence, start, end))
    old, new = _WORD.findall(sentence), _WORD.findall(sentence[:start] + text + sentence[end:])
    return any(
        _is_style(names, old, link.start, link.end, new[link.target_start : link.target_end])
        for link in changes(old, new)
    )


def _is_style(names: Container[str], words: list[str], start: int, end: int, new: list[str]) -> bool:
    old = words[start:end]
    if start == 0 and len(old) == len(new) == 1 and old[0].lower() == new[0].lower():
        return old[0] != "i" or "i" in names
    if not old:
        if new[0].lower() in ARTICLES:
            return _is_fragment(words) or any(_is_name(word, names) for word in words[end : end + 1])
        return start in (0, len(words))
    if not new:
        is_doubled = old in (words[end : end + 1], words[start - 1 : start])
        return not is_doubled and any(_is_name(word, names) for word in old)
    return any(_is_name(word, names) for word in old) and not _conjugates(words, start, new[0])


def _is_name(word: str, names: Container[str]) -> bool:
    """A name takes a capital at the start of a sentence, and a plural or a possessive anywhere."""
    if word.lower() in FUNCTION_WORDS:
        return word in names and len(word) == 1 and word != "a"
    forms = (word,) if is_word(word) else (word, word.lower(), re.sub(r"['’]?s\Z", "", word))
    return any(form in names for form in forms)


def _conjugates(words: list[str], index: int, new: str) -> bool:
    """After "it" or "will", a word is a verb, whatever the code calls by it."""
    before = words[index - 1].lower() if index else ""
    leads_verb = before in ("it", "we", "they", "you", "be", "been", "can", "will", "should", "must")
    return leads_verb and are_related(words[index], new)


def _is_fragment(words: list[str]) -> bool:
    """ "Return length of list." has a capital and a full stop, but is as terse as "length of list"."""
    first = words[0].lower()
    lacks_subject = first not in FUNCTION_WORDS and not tags_of(first).isdisjoint(("VB", "VBZ", "VBN"))
    return lacks_subject or not words[0][0].isupper() or not has_end_mark(" ".join(words))

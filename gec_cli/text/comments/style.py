"""What is no error in a comment, though it would be one in an essay."""

import re
from collections.abc import Container

from gec_cli.english.grammar import ARTICLES, BE, FUNCTION_WORDS, MODALS, SUBJECT_PRONOUNS
from gec_cli.english.inflections import are_related, tags_of
from gec_cli.english.misspellings import listed_misspellings
from gec_cli.english.words import is_word
from gec_cli.text.alignment import Link, changes
from gec_cli.text.sentences import has_end_mark

_WORD = re.compile(r"[\w'’]++|\S")
_PART_OF_NAME = re.compile(r"[A-Z]?[a-z]{3,}+")
_BEFORE_VERBS = MODALS | {"be", "been"} | (SUBJECT_PRONOUNS - {"i"})
# So many characters around a change hold the words beside it.
_CONTEXT = 40


def with_coined_parts(names: set[str]) -> set[str]:
    """Code that has `is_valid_cidr` speaks of a "cidr"."""
    parts = {part.lower() for name in names for part in _PART_OF_NAME.findall(name)}
    return names | {part for part in parts if not is_word(part) and part not in listed_misspellings()}


def is_comment_style(names: Container[str], sentence: str, start: int, end: int, text: str | None) -> bool:
    """Whether the change mends only terseness, or takes one of the code's `names` for an English word."""
    if text is None:
        words = _WORD.findall(sentence, start, end)
        is_terse = (start == 0 or _is_fragment(sentence)) and all(map(is_word, filter(str.isalpha, words)))
        return is_terse or any(_is_name(word, names) for word in words)
    head, tail = sentence[max(start - _CONTEXT, 0) : start], sentence[end : end + _CONTEXT]
    old, new = _WORD.findall(head + sentence[start:end] + tail), _WORD.findall(head + text + tail)
    return any(
        _is_style(names, sentence, old, link, new[link.target_start : link.target_end])
        for link in changes(old, new)
    )


def _is_style(names: Container[str], sentence: str, words: list[str], link: Link, new: list[str]) -> bool:
    start, end = link[:2]
    old, before, after = words[start:end], words[max(start - 1, 0) : start], words[end : end + 1]
    if not before and len(old) == len(new) == 1:
        first, other = old[0].lower(), new[0].lower()
        if first == other:
            return first != "i" or "i" in names
        # "Test that" and "Tests that" are both usual.
        if are_related(first, other) and _is_fragment(sentence):
            return True
    if not old:
        if new[0].lower() in ARTICLES:
            return _is_fragment(sentence) or any(_is_name(word, names) for word in after)
        if new[0] in BE and after:
            # "The name defined by the script." describes a thing, and needs no verb.
            return _is_fragment(sentence) or "VBN" in tags_of(after[0])
        return not before or not after
    if not any(_is_name(word, names) for word in old):
        return False
    return not _conjugates(before, old[0], new[0]) if new else old not in (before, after)


def _is_name(word: str, names: Container[str]) -> bool:
    """A name takes a capital at the start of a sentence, and a plural or a possessive anywhere."""
    if word.lower() in FUNCTION_WORDS:
        return word in names and len(word) == 1 and word != "a"
    forms = (word,) if is_word(word) else (word, word.lower(), re.sub(r"['’]?s\Z", "", word))
    return any(form in names for form in forms)


def _conjugates(before: list[str], old: str, new: str) -> bool:
    """After "it" or "will", a word is a verb, whatever the code calls by it."""
    return any(word.lower() in _BEFORE_VERBS for word in before) and are_related(old, new)


def _is_fragment(sentence: str) -> bool:
    """With a capital and a full stop, "Return length of list." is as terse as "length of list"."""
    first = sentence[:_CONTEXT].split()[0].lower()
    lacks_subject = first not in FUNCTION_WORDS and not tags_of(first).isdisjoint(("VB", "VBZ", "VBN"))
    return lacks_subject or not sentence[0].isupper() or not has_end_mark(sentence)

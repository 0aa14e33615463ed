"""Sentences before and after each commit, and those beside them that nobody has had to correct."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel

from gec_cli.errors import GecError
from gec_cli.text.decoding import decode
from gec_cli.text.language import is_prose
from gec_cli.text.readers import read
from gec_cli.text.sentences import split
from gec_cli.text.tokens import tokenize
from gec_cli.training.mining.kinds import edit_kinds
from gec_cli.training.mining.repository import Repository, Revision

_NAMES_A_FIX = re.compile(
    r"\b(?:typos?|typographic\w*|gramm[ae]\w*|(?:mis|code)?spell\w*|punctuation|proof-?read\w*"
    r"|copy[- ]?edit\w*|wording|english)\b",
    re.IGNORECASE,
)
_FEWEST_WORDS, _MOST_WORDS = 4, 100
_LEAST_SIMILARITY = 75
# A corrected sentence is sought within this many new ones, so that a rewritten book takes linear time.
_MOST_CANDIDATES = 50
_LARGEST_FILE = 2_000_000


class Correction(NamedTuple):
    wrong: str
    right: str
    kinds: list[str]
    marks: list[str]
    """`said`: the commit's subject names a fix of language. `stands`: the right side is in today's text."""
    commit: str


class Mined(NamedTuple):
    corrections: list[Correction]
    settled: list[str]
    unread: dict[str, str]
    """By path, why some version of a file was passed over."""


def mine(repository: Repository, syntax_of: Callable[[str], str | None]) -> Mined:
    """`syntax_of` says how to read the file at a path, if at all."""
    unread: dict[str, str] = {}

    # What one commit found is what an earlier one left.
    @lru_cache(maxsize=256)
    def sentences(path: str, blob: str) -> list[str]:
        try:
            return _sentences(repository.content(blob), syntax) if (syntax := syntax_of(path)) else []
        except _UnreadableError as error:
            unread[path] = str(error)
            return []

    today = {sentence for path, blob in repository.files() for sentence in sentences(path, blob)}
    found: dict[tuple[str, str], Correction] = {}
    beside: dict[str, None] = {}
    for revision in repository.revisions():
        old, new = sentences(revision.path, revision.old_blob), sentences(revision.path, revision.new_blob)
        kept = set(old).intersection(new)
        for wrong, index in _changed(old, new, kept):
            if correction := _correction(wrong, new[index], revision, today):
                # Of equal corrections, one that its commit calls a fix is the surest.
                if (known := found.get(correction[:2])) is None or len(correction.marks) > len(known.marks):
                    found[correction[:2]] = correction
                beside |= dict.fromkeys(
                    other for other in new[max(index - 1, 0) : index + 2] if other in kept
                )
    corrections = [each for each in found.values() if not _was_undone(each, found, today)]
    changed = {side for pair in found for side in pair}
    settled = [each for each in beside if each in today and each not in changed and _is_sentence(each)]
    return Mined(corrections, settled, unread)


class _UnreadableError(Exception):
    """Unlike a failure of git, it is no reason to stop."""


def _sentences(content: bytes, syntax: str) -> list[str]:
    if len(content) > _LARGEST_FILE:
        raise _UnreadableError(f"it is over {_LARGEST_FILE // 10**6} MB")
    try:
        blocks = read(decode(content)[0], syntax).blocks
    except GecError as error:
        raise _UnreadableError(error) from None
    return [" ".join(sentence.text.split()) for block in blocks for _, sentence in split(block)]


def _changed(old: Sequence[str], new: Sequence[str], kept: set[str]) -> Iterator[tuple[str, int]]:
    """Each sentence that is gone, with the index of the new one that is most like it."""
    start = new_start = 0
    for end, new_end, size in Indel.opcodes(old, new).as_matching_blocks():
        for at in range(start, end):
            middle = new_start + (at - start) * (new_end - new_start) // (end - start)
            near = range(max(new_start, middle - _MOST_CANDIDATES), min(new_end, middle + _MOST_CANDIDATES))
            candidates = {index: new[index] for index in near if new[index] not in kept}
            best = process.extractOne(old[at], candidates, scorer=fuzz.ratio, score_cutoff=_LEAST_SIMILARITY)
            if best and old[at] not in kept:
                yield old[at], best[2]
        start, new_start = end + size, new_end + size


def _correction(wrong: str, right: str, revision: Revision, today: set[str]) -> Correction | None:
    if not (
        _is_sentence(right) and len(wrong.split()) <= _MOST_WORDS and (kinds := edit_kinds(wrong, right))
    ):
        return None
    marks = ["said"] * bool(_NAMES_A_FIX.search(revision.subject)) + ["stands"] * (right in today)
    return Correction(wrong, right, kinds, marks, revision.commit[:10])


def _is_sentence(text: str) -> bool:
    return _FEWEST_WORDS <= len(text.split()) <= _MOST_WORDS and is_prose(text, tokenize(text))


def _was_undone(correction: Correction, found: dict[tuple[str, str], Correction], today: set[str]) -> bool:
    """Of a change and its reverse, only one that has lasted can be trusted."""
    wrong, right = correction[:2]
    return (right, wrong) in found and (right not in today or wrong in today)

"""The sentence splitter."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gec_cli.english.words import frequency
from gec_cli.text.document import Block, Document, Role

# These stand before something, so they end no sentence even before a capital.
_TITLES = frozenset(
    "mr mrs ms dr prof st mt rev hon gen col capt sgt lt sen rep vs cf e.g i.e viz fig figs eq eqs".split()
)
_ABBREVIATIONS = frozenset(
    """etc al no nos vol vols p pp ch sec ed eds approx dept est inc ltd co corp jr sr oz lb lbs ft in min max
    tsp tbsp jan feb mar apr jun jul aug sep sept oct nov dec mon tue wed thu fri sat sun ave rd ref resp
    incl et esp misc temp tel ext govt univ""".split()
)
_STOP = re.compile(r"""(?<![.!?…])([.!?…]++)(["'”’)\]»]*+)\s+(?=\S)""")
_LAST_WORD = re.compile(r"[\w.'’]*$")
_ENDED = re.compile(r"""[.!?…]["'”’)\]»]*\W*$""")


class Sentence(NamedTuple):
    """All that its findings depend on."""

    text: str
    role: Role = Role.PARAGRAPH
    follows_another: bool = False
    """Set only where it has no end mark, which it then probably lacks by mistake."""


def has_end_mark(text: str) -> bool:
    return _ENDED.search(text[-12:]) is not None


def sentences_of(document: Document) -> Iterator[Sentence]:
    return (sentence for block in document.blocks for _, sentence in split(block))


def split(block: Block) -> Sequence[tuple[int, Sentence]]:
    """Each sentence, with its offset in the block's text. The block keeps them, so it is split once."""
    if block.sentences is None:
        block.sentences = tuple(_sentences(block))
    return block.sentences


def _sentences(block: Block) -> Iterator[tuple[int, Sentence]]:
    text = block.text
    start = first = len(text) - len(text.lstrip())
    ends = [(stop.end(2), stop.end()) for stop in _STOP.finditer(text) if _is_boundary(text, stop)]
    for end, following in [*ends, (len(text.rstrip()), 0)]:
        if sentence := text[start:end]:
            yield start, Sentence(sentence, block.role, start > first and not has_end_mark(sentence))
        start = following


def surely_ends(text: str) -> bool:
    """Whether a sentence ends here, whatever comes next."""
    word = _word_before(text, len(text) - 1)
    return (
        text.endswith(".") and len(word) > 1 and word not in _TITLES | _ABBREVIATIONS and frequency(word) > 0
    )


def _is_boundary(text: str, stop: re.Match[str]) -> bool:
    following = text[stop.end() : stop.end() + 3].lstrip("\"'“‘([")[:1]
    if stop[1] != "." or stop[2]:
        return not following.islower()
    word = _word_before(text, stop.start())
    if word in _TITLES or (len(word) == 1 and word != "i" and word.isalpha()):
        return False
    if "." in word and word.replace(".", "").isalpha() and len(word) < 8:
        # "the U.S. Army" goes on; "in the U.S. They" does not.
        return (
            re.match(r"(The|This|It|He|She|They|We|I|But|In|However)\b", text[stop.end() : stop.end() + 9])
            is not None
        )
    if word in _ABBREVIATIONS:
        return following.isupper()
    return not following.islower() or surely_ends(word + ".")


def _word_before(text: str, end: int) -> str:
    match = _LAST_WORD.search(text[max(end - 30, 0) : end])
    return match[0].lower() if match else ""

"""The texts that are timed. A sentence that comes twice is checked only once."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from random import Random

from gec_cli.corpora.lines import read_lines
from gec_cli.text.readers import read
from gec_cli.text.sentences import sentences_of

EDITED = ("guides", "openstax", "wikipedia")
"""The fast model trained on none of the first, and on a small sample of the others."""
_SENTENCES_A_PARAGRAPH = 5
_PARAGRAPHS_A_PAGE = 10
_WORDS_A_TYPO = 10


def essays(data: Path) -> list[str]:
    return [json.loads(line)["text"] for line in read_lines(data / "wi/dev.essays.jsonl")]


def edited_prose(data: Path, words: int) -> list[str]:
    """Published paragraphs, from each genre in turn, then from Wikipedia alone. No sentence repeats."""
    lines = [read_lines(data / "native" / f"{genre}.txt.xz") for genre in EDITED]
    mixed = chain.from_iterable(
        zip(*(_paragraphs(islice(genre, 40_000)) for genre in lines), strict=False),
    )
    paragraphs, seen = [], set()
    for sentences in chain(mixed, _paragraphs(lines[-1])):
        if words <= 0:
            break
        if fresh := [sentence for sentence in dict.fromkeys(sentences) if sentence not in seen]:
            seen.update(fresh)
            paragraphs.append(" ".join(fresh))
            words -= len(paragraphs[-1].split())
    return paragraphs


def _paragraphs(sentences: Iterable[str]) -> Iterator[list[str]]:
    source = iter(sentences)
    return iter(lambda: list(islice(source, _SENTENCES_A_PARAGRAPH)), [])


def pages(paragraphs: list[str]) -> list[str]:
    starts = range(0, len(paragraphs), _PARAGRAPHS_A_PAGE)
    return ["\n\n".join(paragraphs[start : start + _PARAGRAPHS_A_PAGE]) + "\n" for start in starts]


def reshuffled(paragraphs: list[str], words: int) -> list[str]:
    """New paragraphs of the same sentences: the network reads each once, and all else works on every word."""
    sentences = [one.text for one in sentences_of(read("\n\n".join(paragraphs), "text"))]
    # Any other would run into the next, and make a new sentence.
    whole = [text for text in sentences if re.fullmatch(r"[A-Z].* [a-z]{4,}\.", text)]
    random, made = Random(0), []
    while words > 0:
        made.append(" ".join(random.choices(whole, k=_SENTENCES_A_PARAGRAPH)))
        words -= len(made[-1].split())
    return made


def misspelt(paragraph: str) -> str:
    """Two letters change places in about one word in ten."""
    words = paragraph.split()
    long = [n for n, word in enumerate(words) if len(word) > 4 and word.isalpha() and word.islower()]
    random = Random(paragraph)
    for n in random.sample(long, min(len(long), len(words) // _WORDS_A_TYPO)):
        word, at = words[n], random.randrange(1, len(words[n]) - 1)
        words[n] = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    return " ".join(words)

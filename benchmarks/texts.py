"""The texts that are timed. No sentence comes twice, as it would be checked only once."""

import html
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import docx

from gec_cli.corpora.lines import read_lines

EDITED = ("guides", "openstax", "wikipedia")
"""The fast model trained on none of the first, and on a small sample of the others."""
_SENTENCES_A_PARAGRAPH = 5
_PARAGRAPHS_A_PAGE = 10


def _without(marks: str, paragraph: str) -> str:
    return paragraph.translate(dict.fromkeys(map(ord, marks)))


MARKUPS: dict[str, Callable[[str], str]] = {
    ".txt": lambda paragraph: paragraph,
    ".md": lambda paragraph: f"{_without('*_`<[', paragraph)} See [the *notes*](notes.md) on `make`.",
    ".tex": lambda paragraph: _without("\\{}$%&#_^~", paragraph) + r" See the \emph{notes} on $x$~\cite{a}.",
    ".rst": lambda paragraph: f"{_without('*_`|', paragraph)} See the *notes* on ``make``.",
    ".html": lambda paragraph: f"<p>{html.escape(paragraph)} See the <i>notes</i> on <code>make</code>.</p>",
}
"""Each adds the same short sentence to every paragraph, for its reader to work on."""


def essays(data: Path) -> list[str]:
    return [json.loads(line)["text"] for line in read_lines(data / "wi/dev.essays.jsonl")]


def edited_prose(data: Path, words: int) -> list[str]:
    """Paragraphs of published text, from each genre in turn, then from Wikipedia alone."""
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


def pages(paragraphs: list[str], suffix: str = ".txt") -> list[str]:
    starts = range(0, len(paragraphs), _PARAGRAPHS_A_PAGE)
    return ["\n\n".join(map(MARKUPS[suffix], paragraphs[n : n + _PARAGRAPHS_A_PAGE])) + "\n" for n in starts]


def as_word_file(plain: Path) -> Path:
    document = docx.Document()
    for paragraph in plain.read_text("utf-8").strip().split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(str(plain.with_suffix(".docx")))
    return plain.with_suffix(".docx")

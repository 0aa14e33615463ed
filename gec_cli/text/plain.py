"""Reads plain text: paragraphs, wrapped or not, lists, tab-separated cells and quoted mail."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gec_cli.english.grammar import ARTICLES, CONJUNCTIONS, FUNCTION_WORDS, PREPOSITIONS
from gec_cli.english.words import is_common_word
from gec_cli.text.benchmark_tokens import joins
from gec_cli.text.document import Block, Document, Piece, Role
from gec_cli.text.hyphenation import AwaitedHalf, ends_in_half, mended
from gec_cli.text.sentences import has_end_mark, surely_ends

_LINE = re.compile(
    r"""(?P<quote>\ufeff?(?:[ ]*+>)*+) [^\S\r\n]*+
    (?P<marker>(?:[-*+•‣◦–]|\#{1,6}|\(?(?:\d{1,3}|[a-z])[.)]|\d+(?:\.\d+)+\.)[ \t]++(?:\[[ xX]\][ ])?)?
    (?P<body>[^\r\n]*+) (?:\r\n|\r|\n|$)""",
    re.VERBOSE,
)
_CELL = re.compile(r"[^\t\v\f\x85\u2028\u2029]+")
_INNER_END = re.compile(r"[a-z]{2}[.!?][\"”’)]? +[\"“]?[A-Z]")
_DANGLING = (
    ARTICLES
    | (CONJUNCTIONS - {"so", "then", "though"})
    | (PREPOSITIONS & {"of", "to", "with", "from", "for", "at"})
)
_NARROWEST, _WIDEST = 18, 140
# No sentence is wrapped over more lines than this, and a stream must not be held back for ever.
_LONGEST_RUN = 200


class Line(NamedTuple):
    start: int
    end: int
    """After the line break."""
    quote: str
    marker: str
    body: str
    body_start: int

    @property
    def width(self) -> int:
        return self.body_start - self.start + len(self.body)

    @property
    def dangles(self) -> bool:
        """Whether it stops where no heading, record or sentence would."""
        words = self.body[-40:].split()
        last = words[-1] if words else ""
        is_cut = last.endswith(",") or (last.endswith("-") and last[:-1].isalpha())
        return last in _DANGLING or (is_cut and len(words) > 3)


def read_plain(text: str) -> Document:
    return Document(text, mended([block for run in _runs(text) for block in _blocks(run)]))


def read_lines(text: str) -> Document:
    """Every line stands alone."""
    blocks = [block for line in _lines(text) for block in mended([*_blocks([line])])]
    return Document(text, blocks, curly=False)


def read_tokenized(text: str) -> Document:
    blocks = []
    for line in re.finditer(r"[^\r\n]+", text):
        tokens = list(re.compile(r"[^\s\ufeff]+").finditer(text, *line.span()))
        pieces: list[Piece] = []
        for token, joined in zip(tokens, joins([token[0] for token in tokens]), strict=True):
            if pieces and not joined:
                pieces.append(Piece(" ", token.start() - 1, token.start()))
            pieces.append(
                Piece('"', *token.span(), False)
                if token[0] in ("``", "''")
                else Piece(token[0], *token.span())
            )
        if pieces:
            blocks.append(Block(pieces))
    return Document(text, blocks, tokenized=True, curly=False)


def settled_length(text: str) -> int:
    """How much of these whole lines is read the same whatever lines follow."""
    settled, awaited = 0, AwaitedHalf()
    runs = [*_runs(text)]
    for run in runs if runs and _closes(runs[-1]) else runs[:-1]:
        if awaited or ends_in_half(run[-1].body):
            for block in _blocks(run):
                awaited.passing(block.text)
        settled = settled if awaited else run[-1].end
    return settled


def _lines(text: str) -> Iterator[Line]:
    for match in _LINE.finditer(text):
        if match[0]:
            quote = match["quote"].strip("\ufeff ")
            yield Line(
                *match.span(), quote, match["marker"] or "", match["body"].rstrip(), match.start("body")
            )


def _runs(text: str) -> Iterator[list[Line]]:
    """Lines that might be wrapped from one another."""
    run: list[Line] = []
    for line in _lines(text):
        if run and (_closes(run) or _opens(line, run[0], run[-1])):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _stands_alone(line: Line) -> bool:
    return not re.search(r"\w", line.body) or not _CELL.fullmatch(line.body) or line.marker.startswith("#")


def _closes(run: list[Line]) -> bool:
    return len(run) >= _LONGEST_RUN or _stands_alone(run[-1]) or surely_ends(run[-1].body)


def _opens(line: Line, run_start: Line, previous: Line) -> bool:
    if _stands_alone(line) or line.quote != previous.quote:
        return True
    if (previous.dangles or ends_in_half(previous.body)) and not previous.marker:
        return bool(line.marker) and line.marker[0] in "-*+•‣◦"
    # A list does not start at 30, though a wrapped line can: "on April / 30. The next".
    if re.match(r"[1-9]\d+\.", line.marker) and not run_start.marker and previous.body[-1].isalnum():
        return False
    first = re.match(r"[A-Z][a-z]*\b", line.body)
    starts_afresh = first and first[0] != "I" and is_common_word(first[0]) and not previous.dangles
    is_wrapped_already = previous.body[0].islower() and not previous.body.endswith(":")
    in_name = previous.body.rpartition(" ")[2].istitle() and first and first[0].lower() not in FUNCTION_WORDS
    goes_on = is_wrapped_already or in_name or has_end_mark(previous.body)
    return bool(line.marker or (starts_afresh and not goes_on))


def _blocks(run: list[Line]) -> Iterator[Block]:
    first = run[0]
    quoted = bool(first.quote)
    if _stands_alone(first):
        for cell in _CELL.finditer(first.body):
            piece = Piece(cell[0], first.body_start + cell.start(), first.body_start + cell.end())
            yield Block([piece], Role.LABEL if first.marker.startswith("#") else Role.ITEM, quoted)
        return
    pieces, role = [_body(first)], Role.ITEM if first.marker else Role.PARAGRAPH
    for (previous, line), wrapped in zip(pairwise(run), _wraps(run), strict=True):
        if wrapped:
            end = previous.body_start + len(previous.body)
            pieces += [
                Piece(" ", end, line.body_start - len(line.marker), False),
                _body(line, line.marker),
            ]
        else:
            yield Block(pieces, role, quoted)
            # In lower case it may yet be the rest of the line above, so it is not made to start a sentence.
            pieces, role = [_body(line)], Role.ITEM if line.body[0].islower() else Role.PARAGRAPH
    yield Block(pieces, role, quoted)


def _body(line: Line, marker: str = "") -> Piece:
    return Piece(marker + line.body, line.body_start - len(marker), line.body_start + len(line.body))


def _wraps(run: list[Line]) -> list[bool]:
    """For each line but the last, whether it was broken only because the next word did not fit."""
    if len(run) == 1:
        return []
    # One long address can stick out of a wrapped paragraph.
    width = max((line.width for line in run if " " in line.body), default=0)
    full = [
        _NARROWEST <= width <= _WIDEST
        and line.width + 1 + len(following.body.split(None, 1)[0]) > 0.75 * width
        for line, following in pairwise(run)
    ]
    ends = has_end_mark(run[-1].body) or run[-1].body.endswith(":")
    capital = not run[0].body[0].islower()
    # Records, such as commit subjects, all start alike and hold no full stops.
    is_prose = (
        (ends and (capital or all(full)))
        or (capital and all(line.body[0].islower() for line in run[1:]))
        or (all(full) and any(line.dangles for line in run))
        or any(_INNER_END.search(line.body) for line in run)
    )
    goes_on = [
        ends and capital and following.body[0].islower() and line.body.count(" ") > 2
        for line, following in pairwise(run)
    ]
    return [
        line.dangles or ends_in_half(line.body) or (is_prose and fits) or lower
        for line, fits, lower in zip(run, full, goes_on, strict=False)
    ]

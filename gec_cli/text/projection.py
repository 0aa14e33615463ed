"""A change to a block's prose, as splices that leave the source's markup and line breaks in place."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, product

from rapidfuzz.distance import Postfix, Prefix

from gec_cli.text.alignment import Link, changes
from gec_cli.text.document import Block, Document
from gec_cli.text.finding import Finding, Splice, splice
from gec_cli.text.retokenizing import retokenized
from gec_cli.text.tokens import PLACEHOLDER

Span = tuple[int, int]

_UNIT = re.compile(r"[\w'’]+|\S")
_NOT_WRITABLE = re.compile(rf"[\r\n{PLACEHOLDER}]")
# What cannot be taken for a bullet, a fence or a tag when a deletion brings it to the start of a line.
_HARMLESS_START = re.compile(r"""(?!\w[.)]\s|\d+[.)]\s)["'“‘(`*_$\\]{0,2}\w""")
# Each way to delete doubles the ways to try, and no real fix deletes in more places than this.
_MOST_LINKS = 6


class Padding(Splice):
    """Changes no prose, but keeps the layout: a cell's spaces, a title's underline."""


def project(document: Document, block: Block, change: Splice) -> list[Splice] | None:
    """None if the change cannot be made without harm."""
    if document.tokenized:
        return retokenized(document, block, change)
    for steps in _ways(block, change):
        splices = [made for step in steps if (made := _in_source(document.text, block, step))]
        if len(splices) == len(steps) and all(a.end <= b.start for a, b in pairwise(splices)):
            fitted = block.fit([made._replace(text=document.escape(made.text)) for made in splices])
            return None if fitted and block.wall_within(fitted[0].start, fitted[-1].end) else fitted
    return None


def spanning(finding: Finding, source: str, splices: list[Splice]) -> Finding:
    """The finding, with the extent and the replacement that these splices give."""
    start, end = splices[0].start, splices[-1].end
    new = splice(source, splices, start, end)
    return replace(finding, start=start, end=end, original=source[start:end], replacement=new)


def unpadded(finding: Finding, source: str) -> Finding:
    """As a person is to see it: only the words that change. Its splices still make the whole fix."""
    words = [change for change in finding.splices if not isinstance(change, Padding)]
    return spanning(finding, source, words) if len(words) < len(finding.splices) else finding


def rivals(finding: Finding) -> list[Finding]:
    """The finding once with each of its fixes, the likeliest first. Mere alternatives make no fix."""
    others = [replace(finding, **alternative._asdict()) for alternative in finding.alternatives]
    return [] if finding.replacement is None else [finding, *others]


def _ways(block: Block, change: Splice) -> Iterator[list[Splice]]:
    """Series of smaller changes to the block's text that read like the change, the simplest first."""
    for same in _equivalents(block.text, change):
        yield [same]
        for steps in _word_by_word(block, same):
            if steps and _reads_alike(block.text, steps, same):
                yield steps


def _equivalents(text: str, change: Splice) -> Iterator[Splice]:
    """Of a doubled word, either can go."""
    yield change
    start, end, new = change
    for shift in (start - end, end - start):
        if not new and start + shift >= 0 and text[start + shift : end + shift] == text[start:end]:
            yield Splice(start + shift, end + shift, "")


def _reads_alike(text: str, steps: list[Splice], change: Splice) -> bool:
    start, end = max(change.start - 2, 0), change.end + 2
    return splice(text, steps, start, end).split() == splice(text, [change], start, end).split()


def _word_by_word(block: Block, change: Splice) -> Iterator[list[Splice]]:
    """For a change that spans markup or a line break: each word is changed where it stands."""
    spans = [unit.span() for unit in _UNIT.finditer(block.text, change.start, change.end)]
    old, new = [block.text[start:end] for start, end in spans], _UNIT.findall(change.text)
    if len(old) != len(new):
        links = list(changes(old, new))
    elif _moves_words(old, new) and _crosses_markup(block, change):
        return
    else:
        links = [Link(n, n + 1, n, n + 1) for n in range(len(old)) if old[n] != new[n]]
    if len(links) > _MOST_LINKS:
        return
    choices = []
    for link in links:
        words = " ".join(new[link.target_start : link.target_end])
        if link.start < link.end:
            choices.append(list(_replacements(block, spans[link.start : link.end], words)))
        elif words[0].isalnum() and link.start < len(spans):
            at = spans[link.start][0]
            choices.append([[Splice(at, at, words + " ")]])
        else:
            at = spans[link.start - 1][1] if link.start else change.start
            choices.append([[Splice(at, at, " " * words[0].isalnum() + words)]])
    for chosen in product(*choices):
        yield _joined(block, [step for steps in chosen for step in steps])


def _moves_words(old: list[str], new: list[str]) -> bool:
    changed = [(a, b) for a, b in zip(map(str.lower, old), map(str.lower, new), strict=True) if a != b]
    return not {a for a, _ in changed}.isdisjoint(b for _, b in changed)


def _crosses_markup(block: Block, change: Splice) -> bool:
    pieces = block.pieces[block.piece_after(change.start) : block.piece_before(change.end) + 1]
    return any(left.closer or right.opener for left, right in pairwise(pieces))


def _replacements(block: Block, spans: list[Span], words: str) -> Iterator[list[Splice]]:
    """The new words take the place of one of the old, and the others go."""
    for kept in range(len(spans)) if words else [None]:
        choices = [
            _rewritings(block.text, Splice(*span, words)) if n == kept else _deletions(block.text, *span)
            for n, span in enumerate(spans)
        ]
        yield from map(list, product(*choices))


def _rewritings(text: str, change: Splice) -> list[Splice]:
    """A word with markup or an entity inside can still change where the differing letters are plain."""
    old, new = text[change.start : change.end], change.text
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    # One letter of context ties added letters to the run of prose that they join.
    spare = [(head - 1, tail), (head, tail - 1)] * (head + tail == len(old)) + [(head, tail)]
    return [change] + [
        Splice(change.start + left, change.end - right, new[left : len(new) - right])
        for left, right in spare
        if min(left, right) >= 0
    ]


def _deletions(text: str, start: int, end: int) -> list[Splice]:
    """A word goes with the space after it, or else with the one before."""
    after, before = text[end : end + 1] == " ", text[start - 1 : start] == " "
    spans = [(start, end + 1)] * after + [(start - 1, end)] * before
    return [Splice(*span, "") for span in (spans if text[start].isalnum() else [(start, end), *spans])]


def _joined(block: Block, steps: list[Splice]) -> list[Splice]:
    """Steps in one piece become one, so that its edges are judged by their joint effect."""
    if any(left.end > right.start for left, right in pairwise(steps)):
        return []
    joined = []
    for _, group in groupby(steps, key=lambda step: _piece_for(block, step)):
        run = list(group)
        start, end = run[0].start, run[-1].end
        joined.append(Splice(start, end, splice(block.text, run, start, end)))
    return joined


def _piece_for(block: Block, step: Splice) -> int:
    """Should markup lie between, "the " belongs with the word after it and "," with the word before."""
    leans_back = step.start == step.end and not step.text.endswith(" ")
    return block.piece_before(step.start) if leans_back else block.piece_after(step.start)


def _in_source(source: str, block: Block, step: Splice) -> Splice | None:
    index = _piece_for(block, step)
    piece, offset = block.pieces[index], block.offsets[index]
    start, end, text = step.start - offset, step.end - offset, step.text
    if _NOT_WRITABLE.search(text) or end > len(piece.text):
        return None
    if start == end and start in (0, len(piece.text)):
        # At the edge of a link or an emphasis, new text goes outside it, unless it is the end of a word.
        is_word = text[:1].isalnum()
        at = piece.end + piece.closer * (not is_word) if start else piece.start - piece.opener
        return None if is_word and _ends_in_command(source, at) else Splice(at, at, text)
    made = Splice(piece.start + start, piece.start + end, text)
    return made if piece.verbatim and _keeps_edges(source, block, index, made) else None


def _ends_in_command(source: str, at: int) -> bool:
    r"""After LaTeX's "\item" a letter would lengthen the name, and after "\TeX" a space would be lost."""
    return re.search(r"\\[a-zA-Z]+\Z", source[max(at - 40, 0) : at]) is not None


def _keeps_edges(source: str, block: Block, index: int, made: Splice) -> bool:
    """Markup is recognised by what touches it, so the ends of a piece must stay the same kind of thing."""
    piece = block.pieces[index]
    at_start, at_end = made.start == piece.start, made.end == piece.end
    # Two characters beside the change are all that can become an edge.
    head = source[max(made.start - 2, piece.start) : made.start]
    tail = source[made.end : min(made.end + 2, piece.end)]
    new = head + made.text + tail
    if not new.strip() and (piece.opener or piece.closer) and at_start + at_end + len(new) >= 2:
        return False
    return (not at_start or _may_start(source, block, index, made, new)) and (
        not at_end or not new or _may_end(block, index, new)
    )


def _may_start(source: str, block: Block, index: int, made: Splice, new: str) -> bool:
    old = block.pieces[index].text
    before = block.pieces[index - 1].text[-1] if index else " "
    if new[:1] == old[0] or (new[:1].isalpha() and old[0].isalpha()):
        return True
    if before.isspace() or old[0].isalnum():
        exposed = made.text + source[made.end : made.end + 16]
        is_exposed_safely = _HARMLESS_START.match(exposed) is not None
        return is_exposed_safely and bool(new or not block.pieces[index].opener)
    if not new:
        following = block.pieces[index + 1].text[0] if index + 1 < len(block.pieces) else ""
        return not following.isalnum() and following != PLACEHOLDER
    joins_name = before == PLACEHOLDER and new[0] == "-"
    loses_space = new[0].isspace() and _ends_in_command(source, made.start)
    return not (new[0].isalnum() or joins_name or loses_space or block.pieces[index].opener)


def _may_end(block: Block, index: int, new: str) -> bool:
    old = block.pieces[index].text
    following = block.pieces[index + 1].text[0] if index + 1 < len(block.pieces) else " "
    if old[-1].isspace():
        return new[-1].isspace() or (new[-1] == "-" and following != PLACEHOLDER)
    touches_word = following.isalnum() or following == PLACEHOLDER
    return not new[-1].isspace() and (new[-1].isalnum() == old[-1].isalnum() or not touches_word)

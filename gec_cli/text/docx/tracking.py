"""Writes cuts into the XML as `w:del` and `w:ins`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, groupby
from operator import itemgetter

from gec_cli.text.docx.markup import (
    Element,
    attribute,
    name_of,
    new_element,
    new_text,
    qualified,
    run_properties,
    text_of,
)
from gec_cli.text.docx.placing import Cut

AUTHOR = "gec"

_Changes = list[tuple[Cut, Element | None]]
"""Cuts, each with its mark or the `w:ins` for its new text."""


class Tracker:
    def __init__(self, roots: Iterable[Element]) -> None:
        # Changes share their numbers with bookmarks and comments, in every part.
        taken = {attribute(element, "id") for root in roots for element in root.iter("{*}*")}
        self._ids = (number for number in map(str, count(1)) if number not in taken)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._insertions: dict[Element, None] = {}
        self._deletions: set[Element] = set()
        self._numbered: set[str] = set()

    def track(self, cuts: Iterable[Cut]) -> None:
        """Cuts at one place must be in order. Each run is rebuilt once, however many cuts it has."""
        runs: dict[Element, dict[Element, _Changes]] = defaultdict(dict)
        last_after: dict[Element, Element] = {}
        for cut in cuts:
            insertion = self._insertion(cut) if cut.text else cut.mark
            if insertion is not None:
                self._insertions[insertion] = None
            parent = cut.element.getparent()
            if name_of(parent) == "r":
                runs[parent].setdefault(cut.element, []).append((cut, insertion))
            elif cut.start:
                last_after.get(cut.element, cut.element).addnext(insertion)
                last_after[cut.element] = insertion
            else:
                cut.element.addprevious(insertion)
        for run, changes in runs.items():
            self._rebuild(run, changes)
        for parent in dict.fromkeys(insertion.getparent() for insertion in self._insertions):
            if name_of(parent) in ("ins", "moveTo"):
                self._divide(parent)

    def _rebuild(self, run: Element, changes: dict[Element, _Changes]) -> None:
        properties = run_properties(run)
        contents = [
            part
            for element in list(run)
            if element is not properties
            for part in _parts(element, changes.get(element, []))
        ]
        for fate, parts in groupby(contents, itemgetter(0)):
            elements = [element for _, element in parts]
            if fate == "inserted":
                for insertion in elements:
                    run.addprevious(insertion)
                continue
            piece = run.makeelement(run.tag, run.attrib)
            run.addprevious(piece)
            if properties is not None:
                piece.append(self._renumbered(deepcopy(properties)))
            piece.extend(elements)
            if fate == "deleted":
                self._delete(piece)
        run.getparent().remove(run)

    def _delete(self, run: Element) -> None:
        # A word that was split over several runs is still one change.
        deletion = run.getprevious()
        if deletion not in self._deletions:
            deletion = self.signed(run, "del")
            run.addprevious(deletion)
            self._deletions.add(deletion)
        deletion.append(run)

    def _insertion(self, cut: Cut) -> Element:
        # An equation is in another namespace than the paragraph around it.
        word = next(cut.element.iterancestors("{*}p"), cut.element)
        insertion, run = self.signed(word, "ins"), new_element(word, "r")
        properties = None if cut.model is None else run_properties(cut.model.getparent())
        if properties is not None:
            run.append(deepcopy(properties))
            # The history of the old text is not that of the new.
            for change in list(run[0].iterchildren("{*}rPrChange", "{*}ins", "{*}del")):
                run[0].remove(change)
        run.append(new_text(word, cut.text))
        insertion.append(run)
        return insertion

    def _divide(self, earlier: Element) -> None:
        """Word does not nest insertions: someone else's is closed before ours and reopened after it."""
        for ours, elements in groupby(list(earlier), self._insertions.__contains__):
            if ours:
                for insertion in elements:
                    earlier.addprevious(insertion)
            else:
                part = self._renumbered(earlier.makeelement(earlier.tag, earlier.attrib, earlier.nsmap))
                earlier.addprevious(part)
                part.extend(elements)
        earlier.getparent().remove(earlier)

    def signed(self, word: Element, name: str) -> Element:
        """An empty change or comment, with its number, author and date."""
        return new_element(word, name, id=next(self._ids), author=AUTHOR, date=self._date)

    def _renumbered(self, copy: Element) -> Element:
        """Of the parts of a divided earlier change, the first keeps its number."""
        for element in copy.iter("{*}rPrChange", "{*}ins", "{*}del", "{*}moveTo", "{*}moveFrom"):
            if attribute(element, "id") in self._numbered:
                element.set(qualified(element, "id"), next(self._ids))
            self._numbered.add(attribute(element, "id"))
        return copy


def _parts(element: Element, changes: _Changes) -> Iterator[tuple[str, Element]]:
    """What becomes of one child of a run, in order."""
    if not changes or name_of(element) != "t":
        yield from (("inserted", insertion) for cut, insertion in changes if not cut.start)
        yield "kept", element
        yield from (("inserted", insertion) for cut, insertion in changes if cut.start)
        return
    text, reached = text_of(element), 0
    for cut, insertion in sorted(changes, key=lambda change: (change[0].start, change[0].end)):
        if reached < cut.start:
            yield "kept", new_text(element, text[reached : cut.start])
        if cut.start < cut.end:
            yield "deleted", new_text(element, text[cut.start : cut.end], "delText")
        if insertion is not None:
            yield "inserted", insertion
        reached = cut.end
    if reached < len(text):
        yield "kept", new_text(element, text[reached:])

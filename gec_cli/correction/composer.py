"""Maps the edits of several passes back to the original sentence, as edits that do not overlap."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from gec_cli.correction.edits import Edit
from gec_cli.text.finding import Splice, splice

# Two such fixes side by side are one change to a verb phrase, and neither makes sense alone.
_VERB_RULES = {"verb-form", "tense", "agreement", "missing-word", "extra-word"}


class Change(NamedTuple):
    """An edit of the original, and where its text now stands."""

    edit: Edit
    start: int
    end: int


@dataclass
class Draft:
    """A sentence on its way through the passes."""

    original: str
    text: str
    changes: list[Change] = field(default_factory=list)

    def revised(self, fixes: list[Edit]) -> "Draft":
        """The draft after fixes to its present text. A fix that touches an earlier one joins it."""
        spans = sorted(
            [(change.start, change.end, False, change.edit) for change in self.changes]
            + [(fix.start, fix.end, True, fix) for fix in fixes],
            key=lambda span: span[:3],
        )
        groups: list[list[tuple[int, int, bool, Edit]]] = []
        reach = -1
        for span in spans:
            in_one_phrase = bool(groups) and {span[3].rule, groups[-1][-1][3].rule} <= _VERB_RULES
            if span[0] > reach + in_one_phrase:
                groups.append([])
            groups[-1].append(span)
            reach = max(reach, span[1])
        changes = []
        # How far the present text, and the next, have shifted from the original so far.
        shift = new_shift = 0
        for group in groups:
            start, end = group[0][0], max(span[1] for span in group)
            earlier = [edit for _, _, is_new, edit in group if not is_new]
            later = [edit for _, _, is_new, edit in group if is_new]
            text = splice(
                self.text, (Splice(fix.start, fix.end, fix.text or "") for fix in later), start, end
            )
            first = start - shift
            shift += sum(len(edit.text or "") - (edit.end - edit.start) for edit in earlier)
            last = end - shift
            if text != self.original[first:last]:
                changes.append(
                    Change(
                        _merged(earlier + later, first, last, text),
                        first + new_shift,
                        first + new_shift + len(text),
                    )
                )
            new_shift += len(text) - (last - first)
        return Draft(
            self.original,
            splice(self.original, (Splice(c.edit.start, c.edit.end, c.edit.text or "") for c in changes)),
            changes,
        )

    def edits(self, advice: list[Edit]) -> list[Edit]:
        """The fixes, and the advice on the present text that does not touch them."""
        edits = [change.edit for change in self.changes]
        ends = [change.end for change in self.changes]
        for edit in advice:
            # A hint changes nothing, so it may stand right beside a fix.
            gap = 0 if edit.text is None else 1
            following = bisect_right(ends, edit.start - gap)
            if following == len(ends) or self.changes[following].start >= edit.end + gap:
                shift = ends[following - 1] - self.changes[following - 1].edit.end if following else 0
                edits.append(edit._replace(start=edit.start - shift, end=edit.end - shift))
        return sorted(edits, key=lambda edit: edit[:2])


def _merged(parts: list[Edit], start: int, end: int, text: str) -> Edit:
    """It goes by the rule of its last part; `reconsidering.py` gives it a message of its own."""
    confidence, passes = min(part.confidence for part in parts), sum(part.passes for part in parts)
    return parts[-1]._replace(start=start, end=end, text=text, confidence=confidence, passes=passes)

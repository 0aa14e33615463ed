"""Sentences that changed go round again, until they stop changing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from gec_cli.correction.composer import Draft
from gec_cli.correction.edits import Edit, Reading
from gec_cli.correction.engines import Engine
from gec_cli.correction.reconsidering import reconsider
from gec_cli.correction.review import Reviewer
from gec_cli.correction.verifying import reread, verified
from gec_cli.text.language import is_prose
from gec_cli.text.sentences import Sentence, split_again
from gec_cli.text.tokens import tokenize

MOST_PASSES = 8


@dataclass
class Progress:
    sentence: Sentence
    drafts: list[Draft]
    first_reading: Reading | None = None
    circling: bool = False
    """Whether it has come back to an earlier text, and so would change for ever."""
    restarts: set[str] = field(default_factory=set)
    """The texts that it has been taken back to."""

    def parts(self) -> list[tuple[int, Sentence]]:
        """A fix can make two sentences of one, and a second run would read them apart."""
        return split_again(self.sentence, self.drafts[-1].text)

    def revise(self, fixes: list[Edit]) -> None:
        draft = self.drafts[-1].revised([fix._replace(last_pass=len(self.drafts)) for fix in fixes])
        texts = [earlier.text for earlier in self.drafts]
        self.circling = draft.text in texts
        self.drafts = self.drafts[: texts.index(draft.text) + 1] if self.circling else [*self.drafts, draft]

    def restart(self, judged: list[Edit]) -> bool:
        """Goes back to the text with only the fixes that held, as no pass has read that. False if one has."""
        held = {edit.start for edit in judged if edit.safe}
        changes = self.drafts[-1].changes
        kept = [change.edit._replace(last_pass=0) for change in changes if change.edit.start in held]
        if len(kept) in (0, len(changes)):
            return False
        draft = Draft(self.sentence.text, self.sentence.text).revised(kept)
        if draft.text == self.drafts[-1].text or draft.text in self.restarts:
            return False
        self.restarts.add(draft.text)
        self.drafts, self.circling = [draft], False
        return True


def correct_sentences(
    sentences: Iterable[Sentence], engine: Engine, reviewer: Reviewer
) -> dict[Sentence, list[Edit]]:
    done: dict[Sentence, list[Edit]] = {sentence: [] for sentence in sentences}
    tokens_of = cache(tokenize)
    active = [Progress(s, [Draft(s.text, s.text)]) for s in done if is_prose(s.text, tokens_of(s.text))]
    for remaining in reversed(range(MOST_PASSES)):
        parts = [progress.parts() for progress in active]
        unread = [part for row in parts for _, part in row]
        readings = iter(engine.read(unread, reviewer.options.dialect, tokens_of))
        unfinished = []
        for progress, row in zip(active, parts, strict=True):
            edits = []
            placed = [(offset, reading) for (offset, _), reading in zip(row, readings, strict=False)]
            for offset, reading in placed:
                original = progress.first_reading = progress.first_reading or reading
                found = reviewer.review(reading, may_fix=remaining > 0 and not progress.circling)
                edits += [edit._replace(start=edit.start + offset, end=edit.end + offset) for edit in found]
            if fixes := [edit for edit in edits if edit.safe]:
                progress.revise(fixes)
                unfinished.append(progress)
            else:
                edits = [reconsider(original, e) for e in reread(progress.drafts[-1], placed).edits(edits)]
                done[progress.sentence] = verified(edits, engine.verifier, reviewer.verify_threshold)
                if remaining > 1 and progress.restart(done[progress.sentence]):
                    unfinished.append(progress)
        if not (active := unfinished):
            break
    return done

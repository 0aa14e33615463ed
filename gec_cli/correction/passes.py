"""From sentences to their edits. A sentence that changes is read again, until nothing more is found.

The fixes that are applied come first, so that none of them rests on one that is only offered.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.correction.choosing import Review, compatible, splices
from gec_cli.correction.drafts import Draft, Revision
from gec_cli.correction.edits import Edit
from gec_cli.correction.engines import Engine
from gec_cli.correction.hints import hints
from gec_cli.correction.messages import explain
from gec_cli.correction.policy import Action, Thresholds
from gec_cli.correction.policy.reasons import HeldBack
from gec_cli.correction.policy.verifying import verify
from gec_cli.correction.rereading import Request, Work, analyse
from gec_cli.correction.scoring import scored_changes
from gec_cli.options import Options
from gec_cli.text.language import is_prose
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import tokenize

MOST_PASSES = 4
"""For the fixes that are applied, and again for those that are offered."""
_MOST_RESTARTS = 2

type Watcher = Callable[[Analysis], None]


def correct_sentences(
    sentences: Iterable[Sentence], engine: Engine, options: Options, watch: Watcher | None = None
) -> dict[Sentence, list[Edit]]:
    done: dict[Sentence, list[Edit]] = {sentence: [] for sentence in sentences}
    prose = {s: tokens for s in done if is_prose(s.text, tokens := tokenize(s.text))}
    thresholds = Thresholds.of(engine.thresholds, options.threshold)
    waiting: list[tuple[Sentence, Work[list[Edit]], Request]] = []

    def resume(sentence: Sentence, work: Work[list[Edit]], analysis: Analysis | None) -> None:
        try:
            waiting.append((sentence, work, work.send(analysis) if analysis else next(work)))
        except StopIteration as finished:
            done[sentence] = finished.value

    for analysis in engine.read(list(prose), options, list(prose.values())):
        if watch:
            watch(analysis)
        if (changes := scored_changes(analysis, engine.chooser)) or analysis.prediction.suspects:
            resume(analysis.sentence, _Passes(engine, Review(analysis, changes, thresholds)).edits(), None)
    while batch := waiting[:]:
        waiting.clear()
        drafts = [sentence._replace(text=draft.text) for sentence, _, (draft, _) in batch]
        analyses = engine.read(
            drafts, options, [r.draft.tokens for _, _, r in batch], [r.watched for _, _, r in batch]
        )
        for (sentence, work, _), analysis in zip(batch, analyses, strict=True):
            resume(sentence, work, analysis)
    return done


@dataclass
class _Passes:
    """The passes over one sentence."""

    engine: Engine
    first: Review
    read: dict[str, Review] = field(default_factory=dict)
    origins: dict[Change, Review] = field(default_factory=dict)
    """The pass in which each step was chosen."""
    failed: dict[tuple[tuple[str, ...], tuple[str, ...]], HeldBack] = field(default_factory=dict)
    """By their old and new words, the fixes that did not hold once they were made."""
    restarts: int = 0

    def edits(self) -> Work[list[Edit]]:
        while True:
            applied, review = yield from self._revise(self.first, lambda *step: not self._held_back(*step))
            checks = [
                verify(applied, revision, review, self.engine.verifier) for revision in applied.revisions
            ]
            failures = {
                (step.old, step.new): check.failure
                for revision, check in zip(applied.revisions, checks, strict=True)
                for step in revision.steps
                if check.failure and not step.is_mechanical
            }
            if not failures:
                break
            self.failed, self.restarts = self.failed | failures, self.restarts + 1
        edits = [
            self._edit(applied, revision, None)._replace(confidence=check.confidence, scores=check.scores)
            for revision, check in zip(applied.revisions, checks, strict=True)
        ]
        offered, review = yield from self._revise(review, None)
        offers = [self._edit(offered, revision, self._reason(revision)) for revision in offered.revisions]
        offers += offered.traced(list(hints(review, self.engine.doubter)))
        return sorted([*edits, *applied.traced(offers)], key=lambda edit: edit[:2])

    def _revise(
        self, review: Review, applies: Callable[[Review, Change], bool] | None
    ) -> Work[tuple[Draft, Review]]:
        """Makes the fixes that apply or, with no such test, all of them."""
        draft = Draft.of(review.analysis)
        seen = {draft.text}
        for _ in range(MOST_PASSES):
            chosen = list(compatible([c for c in review.verdicts if not applies or applies(review, c)]))
            if not chosen or (revised := draft.revised(chosen)).text in seen:
                break
            draft = revised
            seen.add(draft.text)
            self.origins |= dict.fromkeys(chosen, review)
            if draft.text not in self.read:
                analysis = yield from analyse(draft, review, chosen, bool(self.engine.screen), bool(applies))
                self.read[draft.text] = self._review(analysis)
            review = self.read[draft.text]
        return draft, review

    def _review(self, analysis: Analysis) -> Review:
        return Review(analysis, scored_changes(analysis, self.engine.chooser), self.first.thresholds)

    def _held_back(self, review: Review, change: Change) -> HeldBack | None:
        verdict = review.verdicts[change]
        if verdict.action != Action.APPLY or change.is_mechanical:
            return verdict.reason
        gives_up = HeldBack.UNSURE if self.restarts > _MOST_RESTARTS else None
        return self.failed.get((change.old, change.new), gives_up)

    def _reason(self, revision: Revision) -> HeldBack:
        reasons = (self._held_back(self.origins[step], step) for step in revision.steps)
        return next(filter(None, reasons), HeldBack.DEPENDENT)

    def _edit(self, draft: Draft, revision: Revision, reason: HeldBack | None) -> Edit:
        change, made = draft.change(revision), draft.splice(revision)
        assert made
        others = []
        if review := self.origins.get(change):
            others = review.others(change.start, change.end, change)
        # They were found in a text that earlier passes may have shifted.
        shift = made.start - splices([change])[0].start if others else 0
        return Edit(
            *made,
            rule=change.kind.rule,
            message=explain(change),
            confidence=change.confidence,
            safe=not reason,
            scores=tuple(change.scores.items()),
            kind=change.kind.name,
            held_back=reason and reason.value,
            alternatives=tuple(s._replace(start=s.start + shift, end=s.end + shift) for s in splices(others)),
        )

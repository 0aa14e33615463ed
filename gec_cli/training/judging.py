"""What a model proposes on a dev corpus, and which of it is right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from gec_cli.corpora.pairs import Pair
from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.correction.edits import Edit
from gec_cli.correction.engines import Engine
from gec_cli.correction.policy import Action, judge
from gec_cli.correction.rendering import widened
from gec_cli.correction.scoring import Features, chooser_features, is_weighed, scored_changes
from gec_cli.detector.detector import Detector
from gec_cli.detector.screen import doubt
from gec_cli.text.alignment import changes
from gec_cli.text.finding import Splice, splice
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import tokenize
from gec_cli.training.detector.labels import label

# Long enough to keep most of an essay on one side, and short enough for both sides to get every level.
_RUN = 50


class Judged(NamedTuple):
    change: Change
    features: Features | None
    """None if its confidence is not the chooser's."""
    right: bool
    suspicion: float
    """The screen's, of the sentence; 1 if there is no screen."""


class DevSentence(NamedTuple):
    analysis: Analysis
    targets: list[list[str]]
    """Its words as each annotator corrected them."""
    wrong: list[bool]
    suspicion: float

    def judged(self) -> Iterator[Judged]:
        """Each change that would be applied or offered, were it sure enough."""
        for change in scored_changes(self.analysis, {}):
            features = chooser_features(change) if is_weighed(change) else None
            if (features or change.claim > Claim.HINT) and judge(change).action != Action.DROP:
                right = any(is_right(change, target) for target in self.targets)
                yield Judged(change, features, right, self.suspicion)

    def is_improved_by(self, fix: Edit) -> bool:
        fixed = splice(self.analysis.sentence.text, [Splice(fix.start, fix.end, fix.text or "")])
        words = [token.text for token in tokenize(fixed)]
        return any(leads_to(self.analysis.words, words, target, not fix.text) for target in self.targets)


@dataclass
class DevSet:
    name: str
    sentences: list[DevSentence]

    @cached_property
    def judged(self) -> list[Judged]:
        return [entry for sentence in self.sentences for entry in sentence.judged()]

    @cached_property
    def gold_edits(self) -> int:
        return sum(1 for one in self.sentences for _ in changes(one.analysis.words, one.targets[0]))

    @cached_property
    def wrong_words(self) -> int:
        return sum(sum(sentence.wrong) for sentence in self.sentences)


def half[Item](items: Sequence[Item], held_out: bool) -> list[Item]:
    """Every other run of sentences."""
    return [item for number, item in enumerate(items) if number // _RUN % 2 == held_out]


def dev_set(corpus: str, annotated: list[list[Pair]], engine: Engine, screen: Detector | None) -> DevSet:
    """The engine reads every sentence, so that the cost of each threshold for the screen can be seen."""
    analyses = engine.read([Sentence(pairs[0].source) for pairs in annotated])
    suspicions = [1.0] * len(analyses)
    if screen:
        screened = screen.predict([analysis.tokens for analysis in analyses], with_suspects=False)
        suspicions = list(map(doubt, screened))
        for analysis, prediction in zip(analyses, screened, strict=True):
            analysis.prediction.screened = prediction.error
    sentences = [
        DevSentence(
            analysis,
            [[token.text for token in tokenize(pair.target)] for pair in pairs],
            [any(entry.error for entry in row) for row in zip(*map(label, pairs), strict=True)][:-1],
            suspicion,
        )
        for analysis, pairs, suspicion in zip(analyses, annotated, suspicions, strict=True)
    ]
    return DevSet("/".join(Path(corpus.split(",")[0]).parts[-2:]).lstrip("/"), sentences)


def is_right(change: Change, target: list[str]) -> bool:
    whole, old = widened(change), change.analysis.words
    return leads_to(old, [*old[: whole.start], *whole.new, *old[whole.end :]], target, not change.new)


def leads_to(old: list[str], new: list[str], target: list[str], is_deletion: bool) -> bool:
    """Whether all of the change from `old` to `new` is on some shortest way to the target."""

    def distance(first: list[str], second: list[str]) -> int:
        # With a swap as dear as a deletion and an insertion, a wrong word is no step towards the right one.
        return Levenshtein.distance(first, second, weights=(1, 1, 2))

    gain = distance(old, target) - distance(new, target)
    if is_deletion:
        gain = min(gain, 2 * (Levenshtein.distance(old, target) - Levenshtein.distance(new, target)))
    return gain >= distance(old, new)

"""Which of a model's parts read a sentence: the detector, the classifiers, or both."""

from collections.abc import Collection, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from gec_cli.confusion.classifiers import Classifiers, Suggestion
from gec_cli.correction.analysis import Analysis
from gec_cli.detector.detector import Detector, Prediction, thread_pool
from gec_cli.detector.folder import CLASSIFIERS, ModelFolder, has_only_classifiers, locate_model
from gec_cli.detector.screen import Screen
from gec_cli.errors import GecError
from gec_cli.options import ENGINES, Options
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import Token, tokenize

# Alone, each classifier applies its own threshold, and its probability is the confidence.
_CLASSIC_CHOOSER = {"classifier": 1.0}
_CLASSIC_THRESHOLDS = {"edit": 0.0, "apply": 0.0, "detect": 1.0}


@dataclass
class Engine:
    detector: Detector | None
    classifiers: Classifiers | None
    chooser: dict[str, float]
    thresholds: dict[str, float]
    verifier: dict[str, float]
    doubter: dict[str, float]
    screen: Screen | None = None

    @classmethod
    def load(cls, name: str, model: str | Path, device: str = "cpu", jobs: int | None = None) -> "Engine":
        if name not in ENGINES:
            raise GecError(f"unknown engine '{name}'; the engines are {', '.join(ENGINES)}")
        has_detector = not has_only_classifiers(locate_model(model))
        if name == "neural" and not has_detector:
            raise GecError(f"{model}: has only classifiers; gec train-detector adds a detector")
        if name == "classic" or not has_detector:
            if not (path := locate_model(model) / CLASSIFIERS).is_dir():
                raise GecError(f"{model}: has no classifiers; gec train-classifier adds them")
            return cls(None, Classifiers.load(path), _CLASSIC_CHOOSER, _CLASSIC_THRESHOLDS, {}, {})
        pool, folder = thread_pool(jobs), ModelFolder(model)
        # The screen's network is needed first, so it is opened first.
        small = Detector(folder.open_screen(), device, pool) if folder.manifest.screen else None
        engine = cls.of(folder, name, pool, device)
        if small:
            engine.screen = Screen(small, folder.manifest.thresholds["screen"])
        return engine

    @classmethod
    def of(cls, folder: ModelFolder, name: str, pool: Executor, device: str = "cpu") -> "Engine":
        """The model's own parts, with no screen."""
        manifest = folder.manifest
        classifiers = None
        if name == "hybrid" and folder.classifiers:
            classifiers = Classifiers.load(folder.classifiers, with_tagger=not manifest.encoder.get("tags"))
        chooser = (classifiers and manifest.hybrid_chooser) or manifest.chooser
        detector = Detector(folder, device, pool)
        return cls(detector, classifiers, chooser, manifest.thresholds, manifest.verifier, manifest.doubter)

    def read(
        self,
        sentences: Sequence[Sentence],
        options: Options | None = None,
        tokens: list[list[Token]] | None = None,
        watched: Sequence[Collection[int] | None] = (),
    ) -> list[Analysis]:
        options = options or Options()
        tokens = tokens or [tokenize(sentence.text) for sentence in sentences]
        if self.detector and self.screen:
            predictions = self.screen.predict(tokens, self.detector, watched)
        elif self.detector:
            predictions = self.detector.predict(tokens)
        else:
            predictions = [Prediction([0.0] * (len(row) + 1)) for row in tokens]
        known_words = self.detector.known_words if self.detector else ()
        analyses = [
            Analysis(*parts, options, known_words)
            for parts in zip(sentences, tokens, predictions, strict=True)
        ]
        asked = [analysis for analysis in analyses if analysis.prediction.suspects or not self.detector]
        for analysis, suggestions in zip(asked, self._suggest(asked), strict=False):
            analysis.suggestions = suggestions
        return analyses

    def _suggest(self, analyses: list[Analysis]) -> list[list[Suggestion]]:
        if not self.classifiers or not analyses:
            return []
        words = [analysis.words for analysis in analyses]
        if self.detector:
            suspects = [analysis.prediction.suspects for analysis in analyses]
            return self.classifiers.suggest(words, suspects, [one.prediction.tags for one in analyses])
        return [[entry for entry in found if entry.accepted] for found in self.classifiers.suggest(words)]

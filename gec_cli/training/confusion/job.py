"""From corpus files to the `classifiers` folder of a model."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from gec_cli.confusion.classifier import layers_needed
from gec_cli.confusion.features import GROUPS
from gec_cli.confusion.folder import check_destination, write_folder
from gec_cli.confusion.layers import AWC, POS, Annotator
from gec_cli.confusion.sets import ConfusionSet
from gec_cli.confusion.slots import METHODS
from gec_cli.confusion.syntax import labellers, locate_tagger
from gec_cli.confusion.word_classes import SHIPPED, WordClasses, read_classes
from gec_cli.corpora.lines import short_name
from gec_cli.corpora.pairs import read_pairs
from gec_cli.detector.folder import CLASSIFIERS
from gec_cli.errors import GecError
from gec_cli.training.confusion.learners import Learners, words_of
from gec_cli.training.confusion.native import sample_lines
from gec_cli.training.confusion.progress import report
from gec_cli.training.confusion.settings import Settings
from gec_cli.training.confusion.training import Corpora, train_set


@dataclass(frozen=True)
class Data:
    learners: Sequence[str] = ()
    native: Sequence[Path] = ()
    lines_per_file: int | None = None
    dev: str | None = None
    awc: Path | None = None
    tagger: Path | None = None

    def read(self, annotator: Annotator, seed: int) -> Corpora:
        learners = Learners.of((pair for corpus in self.learners for pair in read_pairs(corpus)), annotator)
        dev = Learners.of(read_pairs(self.dev) if self.dev else [], annotator)
        native = annotator.annotate(map(words_of, sample_lines(self.native, self.lines_per_file, seed)))
        return Corpora(learners, native, dev)

    def describe(self) -> dict[str, object]:
        return {
            "learners": list(map(short_name, self.learners)),
            "native": [path.name for path in self.native],
            "lines per file": self.lines_per_file,
            "dev": self.dev and short_name(self.dev),
            "word classes": self.awc.name if self.awc else SHIPPED,
        }


def train_classifiers(sets: Sequence[ConfusionSet], data: Data, settings: Settings, model: Path) -> None:
    if not settings.features or set(settings.features) - GROUPS.keys():
        raise GecError(f"--features takes one or more of {', '.join(GROUPS)}")
    if settings.slots not in METHODS:
        raise GecError(f"--slots takes one of {', '.join(METHODS)}")
    if len({each.name.lower() for each in sets}) < len(sets):
        raise GecError("two confusion sets have the same name")
    check_destination(model / CLASSIFIERS)
    layers = layers_needed(settings.features, settings.slots)
    word_classes = WordClasses.of(read_classes(data.awc)) if AWC in layers else None
    tagger = locate_tagger(data.tagger) if data.tagger and POS in layers else None
    report("reading the corpora")
    corpora = data.read(Annotator(word_classes, labellers(layers, tagger)), settings.seed)
    members, figures = [], {}
    for confusion_set in sets:
        report(f"{confusion_set.name}: training")
        classifier, figures[confusion_set.name] = train_set(confusion_set, corpora, settings)
        members.append(classifier)
        summary = ", ".join(f"{name} {value}" for name, value in figures[confusion_set.name].items())
        report(f"{confusion_set.name}: {summary}, threshold {classifier.threshold}")
    size = {"native tokens": int(corpora.native.is_token.sum())}
    training = {"data": data.describe() | size, "settings": asdict(settings), "figures": figures}
    write_folder(model / CLASSIFIERS, members, word_classes, tagger, training)

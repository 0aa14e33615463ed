"""Redoes Tables 2 and 3 of Grundkiewicz and Junczys-Dowmunt, and scores a model's classifiers alone."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import click
import numpy as np

from gec_cli.confusion.classifier import Classifier, Suggestion
from gec_cli.confusion.classifiers import Classifiers
from gec_cli.confusion.layers import PHRASES, POS, Annotator, Text
from gec_cli.confusion.sets import ConfusionSet, read_set
from gec_cli.confusion.slots import Sites, Slots
from gec_cli.confusion.syntax import labellers, locate_tagger
from gec_cli.confusion.word_classes import WordClasses, read_classes
from gec_cli.corpora.m2 import M2Sentence, read_m2
from gec_cli.corpora.pairs import Pair, pair_from_m2, read_pairs
from gec_cli.detector.folder import CLASSIFIERS
from gec_cli.english.words import match_case
from gec_cli.evaluation.confusion_set import confusion_set_counts
from gec_cli.evaluation.scores import FScore, f_score
from gec_cli.text.benchmark_tokens import detokenize
from gec_cli.text.tokens import tokenize
from gec_cli.training.confusion.contexts import learn_slots
from gec_cli.training.confusion.learners import Learners, words_of
from gec_cli.training.confusion.native import corpus_files, sample_lines
from gec_cli.training.confusion.settings import Settings
from gec_cli.training.confusion.training import Corpora, train_set

TRAIN = ("wi/train.A.m2", "wi/train.B.m2", "wi/train.C.m2", "fce/train.m2")
DEV = {"CoNLL-2013": ["conll/test2013.m2"], "W&I and FCE dev": ["wi/dev.m2", "fce/dev.m2"]}
TEST = {"CoNLL-2014": ["conll/test2014.m2"]}

# Method, minimum count, minimum share.
SLOT_ROWS = [
    ("all", 1, 0.0),
    ("np", 1, 0.0),
    ("np-verb-prep", 1, 0.0),
    ("tokens", 1, 0.0),
    ("awc", 1, 0.0),
    ("pos", 1, 0.0),
    ("pos", 5, 0.0),
    ("pos", 20, 0.0),
    ("pos", 10, 0.1),
    ("awc", 10, 0.1),
]
FEATURE_SETS = (
    "tokens",
    "tokens+pos",
    "tokens+pos+mix-pos",
    "tokens+awc",
    "tokens+awc+mix-awc",
    "tokens+pos+awc",
)
# Set, slots, features.
FEATURE_ROWS = [
    *(("articles", slots, "tokens") for slots in ("all", "np", "np-verb-prep", "pos")),
    *(("articles", "awc", features) for features in (*FEATURE_SETS, "tokens+awc+nearby")),
    ("articles", "pos", "tokens+pos"),
    *(("prepositions", "none", features) for features in FEATURE_SETS),
    ("prepositions", "pos", "tokens+pos"),
    ("prepositions", "awc", "tokens+awc"),
    ("prepositions", "awc", "tokens+awc+nearby"),
]


class Benchmark:
    """Gold sentences, annotated once for all the classifiers that are scored on them."""

    def __init__(self, data: Path, files: Sequence[str], annotator: Annotator) -> None:
        self.gold = [sentence for name in files for sentence in read_m2(data / name)]
        self.learners = Learners.of(map(pair_from_m2, self.gold), annotator)

    def score(self, classifier: Classifier, samples: int = 0) -> FScore:
        accepted: list[list[Suggestion]] = [[] for _ in self.gold]
        for sentence, suggestion in classifier.suggest(self.learners.text):
            if suggestion.accepted:
                accepted[sentence].append(suggestion)
        outputs = list(map(corrected, self.gold, accepted))
        return f_score(confusion_set_counts(self.gold, outputs, classifier.confusion_set.words), samples)

    def slot_cells(self, slots: Slots, confusion_set: ConfusionSet) -> list[str]:
        """How many gaps for missing words are found, how many others, and both as shares."""
        gaps = Sites(self.learners.text, confusion_set).gaps
        missing = np.intersect1d(self.learners.errors(confusion_set)[0], gaps)
        flagged = slots.among(gaps, self.learners.text, confusion_set)
        hits = len(np.intersect1d(missing, flagged))
        shares = hits / len(missing), len(flagged) / len(gaps)
        return [f"{hits:,}", f"{len(flagged) - hits:,}", *map(percent, shares)]


def corrected(sentence: M2Sentence, suggestions: list[Suggestion]) -> list[str]:
    """Suggestions count in the checker's tokens; any that fall inside one of the benchmark's are dropped."""
    output = list(sentence.tokens)
    if suggestions:
        text, spans = detokenize(sentence.tokens)
        tokens, starts = tokenize(text), [start for start, _ in spans]
        for start, end, word, *_ in sorted(suggestions, reverse=True):
            token = tokens[start]
            if start == end and token.start in starts:
                output.insert(starts.index(token.start), word)
            elif start < end and (token.start, token.end) in spans:
                output[starts.index(token.start)] = match_case(word, token.text)
    return [token for token in output if token]


def print_slots(native: Text, dev: Benchmark) -> None:
    articles = read_set("articles")
    print_head("slots", "count", "share", "found", "others", "recall", "flagged")
    for method, count, share in SLOT_ROWS:
        slots = learn_slots(native, articles, Settings(slots=method, slot_count=count, slot_share=share))
        print_row(method, count, share, *dev.slot_cells(slots, articles))


def print_features(corpora: Corpora, benchmarks: dict[str, Benchmark]) -> None:
    print_head("set", "slots", "features", *(f"{name}: P / R / F0.5" for name in benchmarks))
    for name, slots, features in FEATURE_ROWS:
        settings = Settings(slots=slots, features=("source", *features.split("+")))
        classifier, _ = train_set(read_set(name), corpora, settings)
        print_row(
            name, slots, features, *(score_cell(each.score(classifier)) for each in benchmarks.values())
        )


def print_model(data: Path, model: Path, sets: dict[str, list[str]]) -> None:
    started = time.process_time()
    classifiers = Classifiers.load(model / CLASSIFIERS)
    print(f"loading: {1000 * (time.process_time() - started):.0f} ms of CPU")
    sentences = [pair.source for pair in read_pairs(str(data / "wi/dev.m2"))]
    started = time.process_time()
    classifiers.suggest(list(map(words_of, sentences)))
    speed = sum(len(sentence.split()) for sentence in sentences) / (time.process_time() - started)
    print(f"tokenising and suggesting: {speed:,.0f} words a CPU second")
    print_head("corpus", "set", "P / R / F0.5", "95% interval", "slots: found, others, recall, flagged")
    for name, files in sets.items():
        benchmark = Benchmark(data, files, classifiers.annotator)
        # These corpora have too few errors to score the small sets.
        for each in (one for one in classifiers.members if one.confusion_set.empty is not None):
            score = benchmark.score(each, samples=1000)
            interval = " to ".join(map(percent, score.interval or ()))
            slots = "; ".join(benchmark.slot_cells(each.slots, each.confusion_set))
            print_row(name, each.confusion_set.name, score_cell(score), interval, slots)


def score_cell(score: FScore) -> str:
    return " / ".join(map(percent, (score.precision, score.recall, score.f05)))


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def print_head(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" * len(names) + "|")


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def sampled(pairs: Iterable[Pair], count: int) -> list[Pair]:
    """Kept in order, so that a writer's sentences stay in one fold."""
    everything = list(pairs)
    chosen = Random(1).sample(range(len(everything)), min(count, len(everything)))
    return [everything[index] for index in sorted(chosen)]


@click.command(context_settings={"show_default": True})
@click.option("--data", required=True, type=Path, envvar="GEC_DATA")
@click.option("--tagger", type=Path, help="A folder from gec train-tagger, not Stanza's English model.")
@click.option("--learner-sentences", default=12_000)
@click.option("--lines-per-file", default=1_000, help="Of native text.")
@click.option("--model", type=Path, help="Train nothing; score this model's classifiers.")
@click.option("--test", is_flag=True, help="With --model: on CoNLL-2014 too.")
def main(
    data: Path,
    tagger: Path | None,
    learner_sentences: int,
    lines_per_file: int,
    model: Path | None,
    test: bool,
) -> None:
    if model:
        print_model(data, model, DEV | TEST if test else DEV)
        return
    annotator = Annotator(
        WordClasses.of(read_classes()), labellers([POS, PHRASES], locate_tagger(tagger) if tagger else None)
    )
    benchmarks = {name: Benchmark(data, files, annotator) for name, files in DEV.items()}
    native = annotator.annotate(
        map(words_of, sample_lines(corpus_files([data / "native"]), lines_per_file, 1))
    )
    print(f"{learner_sentences:,} learner sentences, {native.is_token.sum():,} native tokens")
    print_slots(native, benchmarks["W&I and FCE dev"])
    pairs = sampled((pair for name in TRAIN for pair in read_pairs(str(data / name))), learner_sentences)
    print_features(
        Corpora(Learners.of(pairs, annotator), native, benchmarks["CoNLL-2013"].learners), benchmarks
    )


if __name__ == "__main__":
    main()

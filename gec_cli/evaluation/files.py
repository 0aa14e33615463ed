"""Each metric from files to a report."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from gec_cli.confusion.sets import ConfusionSet
from gec_cli.errors import GecError
from gec_cli.evaluation.confusion_set import confusion_set_counts
from gec_cli.evaluation.detection import detection_counts, labels_from_m2, read_labels, require_same_tokens
from gec_cli.evaluation.error_types import SPACY_MODEL, errant_counts, has_errant_types
from gec_cli.evaluation.gleu import ORDER, gleu_counts, gleu_score
from gec_cli.evaluation.inputs import display_name, read_gold, read_tokens, require_same_count
from gec_cli.evaluation.maxmatch import MAX_UNCHANGED, maxmatch_counts
from gec_cli.evaluation.report import Report
from gec_cli.evaluation.scores import SAMPLES, f_score, f_scores


@dataclass(frozen=True)
class Options:
    annotator: int | None = None
    grouping: str = "full"
    samples: int = SAMPLES
    seed: int = 0
    confusion_set: ConfusionSet | None = None


def evaluate_m2(hypothesis: Path, gold: Path, options: Options) -> Report:
    sentences = read_gold(gold, options.annotator)
    hypotheses = _read_parallel(hypothesis, gold, len(sentences))
    settings = {"gold": str(gold), "annotator": _annotator(options), "max_unchanged": MAX_UNCHANGED}
    if options.confusion_set:
        counts = confusion_set_counts(sentences, hypotheses, options.confusion_set.words, options.annotator)
        settings["confusion_set"] = options.confusion_set.name
    else:
        counts = maxmatch_counts(sentences, hypotheses, options.annotator)
    return Report(
        "m2",
        f_score(counts, options.samples, options.seed),
        settings | _sampling(len(counts), options),
        warning=_tokenization_warning(hypothesis, hypotheses, [sentence.tokens for sentence in sentences]),
    )


def evaluate_errant(hypothesis: Path, gold: Path, options: Options) -> Report:
    sentences = read_gold(gold, options.annotator)
    hypotheses = _read_parallel(hypothesis, gold, len(sentences))
    counts = errant_counts(sentences, hypotheses, options.annotator, options.grouping)
    settings = {
        "gold": str(gold),
        "annotator": _annotator(options),
        "gold_edits": "given" if has_errant_types(sentences) else "reannotated",
        **{package: version(package) for package in ("errant", "spacy", SPACY_MODEL)},
    }
    return Report(
        "errant",
        f_score(counts.overall, options.samples, options.seed),
        settings | _sampling(len(sentences), options),
        by_type=dict(zip(counts.types, f_scores(counts.by_type, options.samples, options.seed), strict=True)),
        warning=_tokenization_warning(hypothesis, hypotheses, [sentence.tokens for sentence in sentences]),
    )


def evaluate_detection(hypothesis: Path, gold: Path, options: Options) -> Report:
    settings: dict[str, object] = {"gold": str(gold)}
    if ".tsv" not in gold.suffixes:
        settings["annotator"] = annotator = options.annotator or 0
        expected = labels_from_m2(gold, annotator)
    elif options.annotator is None:
        expected = read_labels(gold)
    else:
        raise GecError(f"{gold}: a TSV file has no annotators to choose from")
    found = read_labels(hypothesis)
    require_same_tokens(hypothesis, found, gold, expected)
    counts = detection_counts([each.wrong for each in expected], [each.wrong for each in found])
    score = f_score(counts, options.samples, options.seed)
    return Report("detection", score, settings | _sampling(len(counts), options))


def evaluate_gleu(hypothesis: Path, source: Path, references: Sequence[Path], options: Options) -> Report:
    sources = read_tokens(source)
    corrected = [_read_parallel(reference, source, len(sources)) for reference in references]
    hypotheses = _read_parallel(hypothesis, source, len(sources))
    settings = {"source": str(source), "references": len(references), "order": ORDER}
    return Report(
        "gleu",
        gleu_score(gleu_counts(sources, corrected, hypotheses), options.samples, options.seed),
        settings | _sampling(len(sources), options),
        warning=_tokenization_warning(hypothesis, hypotheses, sources),
    )


def _read_parallel(path: Path, gold: Path, gold_count: int) -> list[list[str]]:
    sentences = read_tokens(path)
    require_same_count(path, len(sentences), gold, gold_count)
    return sentences


def _annotator(options: Options) -> int | str:
    return "best" if options.annotator is None else options.annotator


def _sampling(sentences: int, options: Options) -> dict[str, object]:
    return {"sentences": sentences, "samples": options.samples, "seed": options.seed}


def _tokenization_warning(path: Path, hypotheses: list[list[str]], sources: list[list[str]]) -> str | None:
    """Typed text can be scored against tokenised gold, but the score is low and means nothing."""
    endings = [new[-1] for new, old in zip(hypotheses, sources, strict=True) if new and old[-1:] == ["."]]
    if sum(ending != "." and ending.endswith(".") for ending in endings) > len(endings) / 2:
        return f"{display_name(path)} does not look tokenised as the gold is; use gec correct --tokenized"
    return None

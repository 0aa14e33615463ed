"""A score with the settings behind it, as text or JSON."""

import json
from dataclasses import asdict, dataclass, field

from gec_cli.evaluation.gleu import GleuScore
from gec_cli.evaluation.scores import CONFIDENCE, FScore


@dataclass(frozen=True)
class Report:
    metric: str
    score: FScore | GleuScore
    settings: dict[str, object]
    by_type: dict[str, FScore] = field(default_factory=dict)
    warning: str | None = None


def format_json(report: Report) -> str:
    fields = {"metric": report.metric, **asdict(report.score)}
    if report.by_type:
        fields["by_type"] = {kind: asdict(score) for kind, score in report.by_type.items()}
    return json.dumps({**fields, "settings": report.settings})


def format_text(report: Report) -> str:
    score = report.score
    if isinstance(score, GleuScore):
        rows = [["", "GLEU"], [report.metric, _percent(score.gleu)]]
    else:
        rows = [["", "TP", "FP", "FN", "precision", "recall", "F0.5"]]
        rows += [_cells(name, each) for name, each in [*report.by_type.items(), (report.metric, score)]]
    if score.interval:
        intervals = [_interval(each) for each in [*report.by_type.values(), score]]
        for row, cell in zip(rows, [f"{CONFIDENCE:.0%} interval", *intervals], strict=True):
            row.append(cell)
    settings = " ".join(f"{name}={value}" for name, value in report.settings.items())
    return f"{_table(rows)}\nsettings: {settings}"


def _cells(name: str, score: FScore) -> list[str]:
    counts = score.true_positives, score.false_positives, score.false_negatives
    return [name, *map(str, counts), *map(_percent, (score.precision, score.recall, score.f05))]


def _interval(score: FScore | GleuScore) -> str:
    return " to ".join(map(_percent, score.interval or ()))


def _percent(share: float) -> str:
    return f"{100 * share:.2f}"


def _table(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows)

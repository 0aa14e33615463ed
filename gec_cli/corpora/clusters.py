"""Clusters, one JSON object a line: a correct sentence and its wrong versions, with exact edits."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gec_cli.corpora.lines import read_lines
from gec_cli.corpora.pairs import Mark, Pair
from gec_cli.errors import GecError


class Repair(NamedTuple):
    """Characters of a wrong version, and what the correct sentence has there."""

    start: int
    end: int
    replacement: str
    type: str


class Version(NamedTuple):
    text: str
    repairs: list[Repair]


def format_cluster(correct: str, versions: list[Version]) -> str:
    wrong = [{"text": text, "edits": [repair._asdict() for repair in repairs]} for text, repairs in versions]
    return json.dumps({"correct": correct, "wrong": wrong}, ensure_ascii=False) + "\n"


def read_clusters(path: Path) -> Iterator[list[Pair]]:
    """Each cluster as pairs, the correct sentence first."""
    for number, line in enumerate(read_lines(path), 1):
        try:
            cluster = json.loads(line)
            correct = cluster["correct"].strip("\n")
            yield [Pair(correct, correct)] + [
                Pair(
                    version["text"].strip("\n"),
                    correct,
                    tuple(
                        Mark(e["start"], e["end"], e["type"])
                        for e in version["edits"]
                        if e["start"] < e["end"]
                    ),
                )
                for version in cluster["wrong"]
            ]
        except (ValueError, KeyError, TypeError, AttributeError):
            raise GecError(f"{path}:{number}: not a cluster") from None

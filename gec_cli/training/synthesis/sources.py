"""What synthesis reads: correct sentences, or clusters that were made before."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from gec_cli.corpora.clusters import Repair, Version
from gec_cli.corpora.m2 import read_m2
from gec_cli.corpora.pairs import pair_from_m2, read_pairs
from gec_cli.errors import GecError
from gec_cli.training.confusion.native import stream_lines
from gec_cli.training.synthesis.versions import Cluster


def correct_sentences(corpora: Sequence[Path], lines_per_file: int | None, seed: int) -> Iterator[str]:
    """A file is sampled by counting its lines first, so that none of them is held in memory."""
    for path in corpora:
        share = 1.0
        if lines_per_file:
            if str(path) == "-" or path.is_fifo():
                raise GecError("--lines-per-file reads its input twice, so it needs files, not a pipe")
            share = lines_per_file / max(sum(1 for _ in _correct_side(path)), 1)
        random = Random(f"{seed} {path.name}")
        yield from (line for line in _correct_side(path) if random.random() < share)


def _correct_side(path: Path) -> Iterator[str]:
    if ".m2" in path.suffixes:
        # A sentence with an error that has no correction is still wrong.
        corrected = (s for s in read_m2(path) if all(edit.has_correction for edit in s.edits()))
        return (pair_from_m2(sentence).target for sentence in corrected)
    if ".tsv" in path.suffixes or ("," in str(path) and not path.exists()):
        return (pair.target for pair in read_pairs(str(path)))
    return stream_lines([path])


def written_clusters(paths: Sequence[Path]) -> Iterator[Cluster]:
    for path in paths:
        for number, line in enumerate(stream_lines([path]), 1):
            try:
                cluster = json.loads(line)
                versions = [
                    Version(wrong["text"].strip("\n"), [Repair(**edit) for edit in wrong["edits"]])
                    for wrong in cluster["wrong"]
                ]
                yield Cluster(cluster["correct"].strip("\n"), versions)
            except (ValueError, KeyError, TypeError, AttributeError):
                raise GecError(f"{path}:{number}: not a cluster") from None

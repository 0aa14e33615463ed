"""Which sentences a run trains on, and in which batches."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate, takewhile
from pathlib import Path
from random import Random

from gec_cli.corpora.clusters import read_clusters
from gec_cli.corpora.pairs import Pair, read_pairs
from gec_cli.corpora.treebank import tagged_pairs
from gec_cli.training.detector.recipe import Recipe, Source
from gec_cli.training.detector.twins import partly_mended

Group = tuple[Pair, ...]
"""Sentences that share a batch: one, or two from the same cluster."""

LONGEST = 192
"""Subwords. Longer sentences are left out of training; they are run-ons that would only slow it."""

_BATCHES_PER_POOL = 40


def locate(corpus: str, data: Path | None) -> str:
    """Relative names are looked for in the working folder, then in the data folder."""
    parts = [corpus] if Path(corpus).exists() else corpus.split(",", 1)
    return ",".join(part if data is None or Path(part).exists() else str(data / part) for part in parts)


def read_source(source: Source, data: Path | None) -> list[list[Pair]]:
    """The corpus as clusters. A learner's sentence is a cluster of one."""
    corpus = locate(source.corpus, data)
    if ".jsonl" in Path(corpus).suffixes:
        clusters = list(read_clusters(Path(corpus)))
    else:
        pairs = tagged_pairs(Path(corpus)) if ".conllu" in Path(corpus).suffixes else read_pairs(corpus)
        clusters = [[pair] for pair in pairs]
    if source.proofread and source.taught:
        return clusters
    return [
        [replace(pair, proofread=source.proofread, taught=source.taught) for pair in row] for row in clusters
    ]


def sample(source: Source, clusters: list[list[Pair]], pairwise: bool, random: Random) -> Iterator[Group]:
    """Each cluster's members in random order, two at a time if training is pairwise."""
    size = 2 if pairwise else 1
    for cluster in clusters:
        members = [
            pair for pair in cluster if random.random() < (source.wrong if pair.is_wrong else source.right)
        ]
        if source.twins and len(cluster) == len(members) == 1 and random.random() < source.twins:
            members += filter(None, [partly_mended(members[0], random)])
        random.shuffle(members)
        yield from (tuple(members[start : start + size]) for start in range(0, len(members), size))


def make_batches(
    groups: list[Group], length: Callable[[Pair], int], budget: int, random: Random, longest: int = LONGEST
) -> list[list[Group]]:
    """Batches of at most `budget` subwords, padding included, each of sentences of about one length."""
    sized = [(size, group) for group in groups if (size := max(map(length, group))) <= longest]
    random.shuffle(sized)
    pool_size = _BATCHES_PER_POOL * max(budget // 20, 1)
    batches: list[list[Group]] = []
    for start in range(0, len(sized), pool_size):
        rows = 0
        for size, group in sorted(sized[start : start + pool_size], key=lambda entry: entry[0]):
            if not rows or (rows + len(group)) * size > budget:
                batches.append([])
                rows = 0
            batches[-1].append(group)
            rows += len(group)
    random.shuffle(batches)
    return batches


def plan(
    recipe: Recipe, corpora: list[list[list[Pair]]], length: Callable[[Pair], int], longest: int = LONGEST
) -> list[list[Group]]:
    """Every batch of the run. It depends on the seed alone, so a resumed run sees the same ones."""
    random = Random(recipe.seed)
    batches = []
    for _ in range(recipe.epochs):
        groups = [
            group
            for source, clusters in zip(recipe.data, corpora, strict=True)
            for group in sample(source, clusters, recipe.pairwise, random)
        ]
        batches += make_batches(groups, length, recipe.batch_tokens, random, longest)
    return up_to(recipe.subwords, batches, length)


def up_to(
    subwords: int | None, batches: list[list[Group]], length: Callable[[Pair], int]
) -> list[list[Group]]:
    """The first batches, up to the one that reaches this many subwords; all, if there is no limit."""
    if not subwords:
        return batches
    totals = accumulate(sum(length(pair) for group in batch for pair in group) for batch in batches)
    return batches[: 1 + sum(1 for _ in takewhile(lambda total: total < subwords, totals))]


def share_of(batch: list[Group], process: int, processes: int) -> tuple[list[Group], int]:
    """A process's part of a batch, and its loss's weight: the gradients' mean is then the whole batch's.

    A process with no part must still take the step, so it gets a group that counts for nothing.
    """
    # Groups of two are dealt first, so that the parts are nearly equal and no process waits long.
    own = sorted(batch, key=len, reverse=True)[process::processes]
    return (own, processes) if own else (batch[:1], 0)

"""Lines in, clusters out, a chunk at a time on all cores."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import NamedTuple

from gec_cli.cores import available_cores
from gec_cli.corpora.clusters import format_cluster
from gec_cli.training.synthesis.filters import Filter, sift
from gec_cli.training.synthesis.versions import Cluster

Generator = Callable[[list[str], int, Random], Iterable[Cluster]]
"""From correct sentences and the number of tries at each, to one cluster for each sentence it can use."""

SHORTEST, LONGEST = 4, 50

_CHUNK = 2000


class Chunk(NamedTuple):
    """JSON Lines, and how many wrong versions went into each filter and came out of it."""

    text: str
    seen: Counter[str]
    kept: Counter[str]


@dataclass(frozen=True)
class Synthesis:
    generator: Generator
    seed: int
    versions: int = 1

    def __call__(self, number: int, lines: list[str]) -> list[Cluster]:
        """Each chunk has its own seed, so the output does not depend on the number of processes."""
        sentences = [line for line in map(str.strip, lines) if SHORTEST <= line.count(" ") + 1 <= LONGEST]
        clusters = self.generator(sentences, self.versions, Random(f"{self.seed} {number}"))
        return [cluster for cluster in clusters if cluster.versions or not self.versions]


def already_made(number: int, clusters: list[Cluster]) -> list[Cluster]:
    return clusters


@dataclass(frozen=True)
class Job[Item]:
    make: Callable[[int, list[Item]], list[Cluster]]
    filters: Sequence[Filter]

    def chunks(self, items: Iterable[Item], jobs: int | None = None) -> Iterator[Chunk]:
        """In the order of the input, of which only a few chunks are held at a time."""
        jobs = jobs or available_cores()
        source = iter(items)
        pending: deque[Future[Chunk]] = deque()
        with ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(self,)) as pool:
            for number in count():
                if chunk := list(islice(source, _CHUNK)):
                    pending.append(pool.submit(_work, number, chunk))
                if not pending:
                    return
                if not chunk or len(pending) > 2 * jobs:
                    yield pending.popleft().result()

    def run(self, number: int, items: list[Item]) -> Chunk:
        clusters = self.make(number, items)
        seen: Counter[str] = Counter()
        kept: Counter[str] = Counter()
        for sieve in self.filters:
            seen[sieve.name] = sum(len(cluster.versions) for cluster in clusters)
            clusters = sift(clusters, sieve)
            kept[sieve.name] = sum(len(cluster.versions) for cluster in clusters)
        return Chunk("".join(format_cluster(*cluster) for cluster in clusters), seen, kept)


_WORKER: list[Job] = []


def _start_worker(job: Job) -> None:
    _WORKER.append(job)


def _work(number: int, items: list) -> Chunk:
    return _WORKER[0].run(number, items)

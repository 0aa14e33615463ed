"""Correct sentences in, clusters out."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from itertools import count, islice
from random import Random

from gec_cli.corpora.clusters import Repair, Version, format_cluster
from gec_cli.english.words import capitalize, match_case
from gec_cli.text.tokens import PLACEHOLDER, Kind, Token, tokenize
from gec_cli.training.synthesis.mined import MinedErrors
from gec_cli.training.synthesis.sites import Error, open_class_tags
from gec_cli.training.synthesis.slips import slips_in

_CHUNK = 2000
_MOST_ERRORS = 3
_SHORTEST, _LONGEST = 4, 36
# Learners err more often than the writers of the sentences that we start from.
_MINED_BOOST = 0.25
_SECOND_ERROR_BOOST = 1.3


@dataclass(frozen=True)
class Generator:
    mined: MinedErrors
    seed: int
    versions: int = 1

    def clusters(self, number: int, lines: list[str]) -> str:
        """Each chunk has its own seed, so the output does not depend on the number of processes."""
        random = Random(f"{self.seed} {number}")
        return "".join(self._cluster(line.strip(), random) for line in lines)

    def _cluster(self, line: str, random: Random) -> str:
        if not _SHORTEST <= line.count(" ") + 1 <= _LONGEST:
            return ""
        correct = _as_in_documents(line, random)
        tokens = tokenize(correct)
        written = [token.text for token in tokens]
        words = [word.lower() for word in written]
        versions = []
        for _ in range(self.versions):
            errors = [
                *slips_in(words, written, random),
                *self.mined.errors_in(words, random, _MINED_BOOST),
            ]
            if errors and random.random() < 0.5:
                errors += self.mined.errors_in(words, random, _SECOND_ERROR_BOOST)
            if (version := _miswrite(correct, tokens, errors)).text != correct:
                versions.append(version)
        return format_cluster(correct, versions) if versions or not self.versions else ""


def synthesize(lines: Iterable[str], generator: Generator, jobs: int | None = None) -> Iterator[str]:
    """JSON Lines, a chunk at a time, in the order of the input."""
    jobs = jobs or os.cpu_count() or 1
    source = iter(lines)
    pending: deque[Future[str]] = deque()
    with ProcessPoolExecutor(jobs, initializer=_WORKER.append, initargs=(generator,)) as pool:
        for number in count():
            if chunk := list(islice(source, _CHUNK)):
                pending.append(pool.submit(_work, number, chunk))
            if not pending:
                return
            if not chunk or len(pending) > 2 * jobs:
                yield pending.popleft().result()


_WORKER: list[Generator] = []


def _work(number: int, lines: list[str]) -> str:
    return _WORKER[0].clusters(number, lines)


def _as_in_documents(sentence: str, random: Random) -> str:
    """Sometimes no full stop, as in a list, or inline code in place of a name or beside a noun."""
    if random.random() < 0.06:
        sentence = sentence.removesuffix(".")
    if random.random() > 0.1:
        return sentence
    words = sentence.split(" ")
    for index in random.sample(range(1, len(words) - 1), min(len(words) - 2, 6)):
        before, word, after = words[index - 1 : index + 2]
        if word.istitle() and word.isalpha() and len(word) > 2 and before.islower() and after.islower():
            words[index] = PLACEHOLDER
        elif before == "the" and "NN" in open_class_tags(word):
            words[index - 1 : index + 1] = (
                ["the", f"{PLACEHOLDER} {word}"]
                if open_class_tags(after) or random.random() < 0.5
                else ["", PLACEHOLDER]
            )
        else:
            continue
        break
    return " ".join(filter(None, words))


def _miswrite(correct: str, tokens: list[Token], errors: list[Error]) -> Version:
    text, repairs, done = "", [], 0
    for error in sorted(_apart(tokens, errors)):
        start, end = tokens[error.start].start, tokens[error.end - 1].end
        wrong = match_case(error.text, tokens[error.start].text) if error.keeps_case else error.text
        if not wrong:
            if error.end == len(tokens) or correct[end] != " ":
                continue
            end += 1
        if error.start == 0 and error.keeps_case:
            end += not wrong
            wrong = capitalize(wrong or correct[end - 1])
        text += correct[done:start]
        repairs.append(Repair(len(text), len(text) + len(wrong), correct[start:end], error.type))
        text += wrong
        done = end
    return Version(text + correct[done:], repairs)


def _apart(tokens: list[Token], errors: list[Error]) -> list[Error]:
    """The first few errors that are on ordinary words and do not touch: two that do can cancel out."""
    kept: list[Error] = []
    for error in errors:
        on_words = all(token.kind == Kind.WORD for token in tokens[error.start : error.end])
        if on_words and all(error.end < other.start or other.end < error.start for other in kept):
            kept.append(error)
    return kept[:_MOST_ERRORS]

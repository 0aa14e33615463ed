"""Floors on the dev sentences in the repository: a better model passes, and a worse one fails."""

from pathlib import Path
from random import Random

from gec_cli.text.finding import apply
from gec_cli.text.readers import read

ROOT = Path(__file__).parent.parent


def rows(path, step=1):
    return [line.split("\t") for line in (ROOT / path).read_text("utf-8").splitlines()[::step]]


def sample(pairs, size):
    return Random(0).sample(pairs, size)


def shares(checker, pairs):
    """The sentences that end up right, those changed in another way, and those right with offers."""
    found = checker.check_documents([read(source, "lines") for source, _ in pairs])
    outcomes = [
        (applied == target, applied not in (source, target), apply(source, findings, unsafe=True) == target)
        for (source, target), findings in zip(pairs, found, strict=True)
        for applied in [apply(source, findings)]
    ]
    return [sum(column) / len(pairs) for column in zip(*outcomes, strict=True)]


def test_plain_errors_are_fixed(checker):
    # Every other line is kept for testing a finished model.
    pairs = [row[1:] for row in rows("benchmarks/data/plain-errors.tsv", step=2)]
    applied, otherwise, offered = shares(checker, sample(pairs, 100))
    assert applied >= 0.75 and otherwise <= 0.04 and offered >= 0.88


def test_everyday_errors_are_fixed(checker):
    pairs = [pair for pair in rows("data/everyday-dev.tsv") if pair[0] != pair[1]]
    applied, otherwise, offered = shares(checker, sample(pairs, 100))
    assert applied >= 0.28 and otherwise <= 0.2 and offered >= 0.6


def test_correct_sentences_are_left_alone(checker):
    tricky = [row * 2 for row in rows("benchmarks/data/tricky-correct.txt", step=2)]
    everyday = [pair for pair in rows("data/everyday-dev.tsv") if pair[0] == pair[1]]
    _, changed, untouched = shares(checker, sample(tricky, 60) + sample(everyday, 90))
    assert changed <= 0.02 and untouched >= 0.9

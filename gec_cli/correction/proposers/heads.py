"""What the edit heads propose where the gate is open."""

from collections.abc import Iterator

from gec_cli.correction.edits import Proposal, Reading
from gec_cli.detector.detector import Suspect
from gec_cli.detector.operations import MOVES, REWRITES, UNLISTED
from gec_cli.english.sounds import by_sound
from gec_cli.english.words import is_word, usual_case

FEATURE = "heads"

_WORTH_TRYING = 0.02


def propose(reading: Reading) -> Iterator[Proposal]:
    for index, suspect in reading.prediction.suspects.items():
        for word, chance in _words(suspect.insertions, suspect.missing, reading.word(index)):
            yield Proposal(index, index, (usual_case(word, ""),), "insert", chance)
        if index < len(reading.tokens):
            yield from _changes(reading, index, suspect)


def _changes(reading: Reading, index: int, suspect: Suspect) -> Iterator[Proposal]:
    word, following = reading.word(index), reading.word(index + 1)
    for operation, chance in suspect.operations.items():
        if chance < _WORTH_TRYING:
            continue
        if operation == "delete":
            # Of a doubled word it is always the second that goes, so the two votes count as one.
            at = index + (following.lower() == word.lower())
            yield Proposal(at, at + 1, (), operation, chance)
        elif operation == "replace":
            for new, share in _words(suspect.replacements, chance, following):
                yield Proposal(index, index + 1, (usual_case(new, word),), operation, share)
        elif operation == "merge" and following.isalpha() and is_word(word + following):
            yield Proposal(index, index + 2, (word + following,), operation, chance)
        elif operation in MOVES:
            yield from _move(reading, index, MOVES[operation], chance)
        elif operation in REWRITES and (rewritten := REWRITES[operation](word)):
            yield Proposal(index, index + 1, tuple(rewritten.split()), operation, chance)


def _words(chances: dict[str, float], weight: float, following: str) -> Iterator[tuple[str, float]]:
    for word, chance in chances.items():
        if word != UNLISTED and weight * chance >= _WORTH_TRYING:
            yield by_sound(word, following), weight * chance


def _move(reading: Reading, index: int, distance: int, chance: float) -> Iterator[Proposal]:
    start, end = min(index, index + distance), max(index, index + distance) + 1
    if start >= 0 and end <= len(reading.tokens):
        words = reading.words[start:end]
        moved = words[1:] + words[:1] if distance > 0 else words[-1:] + words[:-1]
        yield Proposal(start, end, tuple(moved), "move", chance)

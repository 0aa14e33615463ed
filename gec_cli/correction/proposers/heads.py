"""What the edit heads propose where the gate is open."""

from collections.abc import Iterator

from gec_cli.correction.analysis import NOUN_PHRASE, Analysis
from gec_cli.correction.change import Change
from gec_cli.detector.detector import Suspect
from gec_cli.detector.operations import MOVES, REWRITES, UNLISTED
from gec_cli.english.grammar import QUESTION_WORDS
from gec_cli.english.inflections import paradigms, tags_of
from gec_cli.english.sounds import by_sound
from gec_cli.english.words import is_word, usual_case

FEATURE = "heads"

_WORTH_TRYING = 0.02
_TENSE_OF_DO = {"do": "VB", "does": "VBZ", "did": "VBD"}


def propose(analysis: Analysis) -> Iterator[Change]:
    for index, suspect in analysis.prediction.suspects.items():
        for word, chance in _words(suspect.insertions, suspect.missing, analysis.word(index)):
            yield Change(analysis, index, index, (usual_case(word, ""),), chance)
        if index < len(analysis.tokens):
            yield from _changes(analysis, index, suspect)


def _changes(analysis: Analysis, index: int, suspect: Suspect) -> Iterator[Change]:
    word, following = analysis.word(index), analysis.word(index + 1)
    for operation, chance in suspect.operations.items():
        if chance < _WORTH_TRYING:
            continue
        if operation == "delete":
            # Of a doubled word it is always the second that goes, so the two votes count as one.
            at = index + (following.lower() == word.lower())
            yield _without_do(analysis, at, chance) or Change(analysis, at, at + 1, (), chance)
        elif operation == "replace":
            for new, share in _words(suspect.replacements, chance, following):
                yield Change(analysis, index, index + 1, (usual_case(new, word),), share)
        elif operation == "merge" and following.isalpha() and is_word(word + following):
            yield Change(analysis, index, index + 2, (word + following,), chance)
        elif operation in MOVES:
            yield from _move(analysis, index, MOVES[operation], chance)
        elif operation in REWRITES and (rewritten := REWRITES[operation](word)):
            yield Change(analysis, index, index + 1, tuple(rewritten.split()), chance)


def _words(chances: dict[str, float], weight: float, following: str) -> Iterator[tuple[str, float]]:
    for word, chance in chances.items():
        if word != UNLISTED and weight * chance >= _WORTH_TRYING:
            yield by_sound(word, following), weight * chance


def _move(analysis: Analysis, index: int, distance: int, chance: float) -> Iterator[Change]:
    start, end = min(index, index + distance), max(index, index + distance) + 1
    if start >= 0 and end <= len(analysis.tokens):
        words = analysis.words[start:end]
        moved = words[1:] + words[:1] if distance > 0 else words[-1:] + words[:-1]
        yield Change(analysis, start, end, tuple(moved), chance)


def _without_do(analysis: Analysis, index: int, chance: float) -> Change | None:
    """An indirect question loses its "does" or "did", and the main verb takes over the tense."""
    tag, opener = _TENSE_OF_DO.get(analysis.lower(index)), analysis.words[max(index - 4, 0) : index]
    if not tag or QUESTION_WORDS.isdisjoint(opener) or analysis.may_be(index - 1, "PRP", "TO"):
        return None
    if not analysis.may_be(index + 1, *NOUN_PHRASE):
        return None
    subject_end = index + 2 + (analysis.must_be(index + 1, "DT") and analysis.may_be(index + 2, "NN", "JJ"))
    at = analysis.skip(subject_end, 1, "NN", "JJ", "RB")
    verb = analysis.word(at)
    is_last_verb = analysis.must_be(at, "VB") or not analysis.may_be(at + 1, "VB")
    if not analysis.may_be(at, "VB") or not is_last_verb or "not" in analysis.words[index:at]:
        return None
    bases = (paradigm for paradigm in paradigms(verb) if verb in paradigm.get("VB", ()))
    forms = {verb} if tag in tags_of(verb) else {form for base in bases for form in base.get(tag, ())}
    new = (*analysis.words[index + 1 : at], *forms)
    # "did lie" is "lied" or "lay".
    return (
        Change(analysis, index, at + 1, new, chance, named="do-in-indirect-question")
        if len(forms) == 1
        else None
    )

"""Why a fix is only offered. Users see these as `held_back`."""

from enum import StrEnum


class HeldBack(StrEnum):
    # policy/__init__.py
    UNSURE = "it is likely, but not sure enough"
    USAGE = "it is a matter of usage, which is the writer's to decide"
    # policy/meaning.py, which asks policy/names.py what a name is
    NEGATION = "it changes a negation"
    NUMBER = "it changes a number or a unit"
    NAME = "it changes a name, or depends on one"
    PLACEHOLDER = "it depends on code, maths or a citation that was not read"
    CONTENT = "it adds or removes a word that carries meaning"
    OTHER_WORD = "it swaps one word for a different one"
    # policy/wholeness.py
    HALF = "it is only part of the fix"
    RIVAL = "another fix, with another meaning, is likely too"
    # policy/verifying.py
    STILL_WRONG = "the new words look doubtful in their sentence"
    # passes.py
    DEPENDENT = "it depends on a fix that is only offered"
    # locating.py
    QUOTED = "it is inside a quotation"
    LINKED = "links may name this title or term by its words"

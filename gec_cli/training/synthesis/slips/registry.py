"""What all slips share."""

from collections.abc import Callable
from random import Random

from gec_cli.english.grammar import (
    DETERMINERS,
)
from gec_cli.english.inflections import inflect
from gec_cli.text.tokens import PLACEHOLDER
from gec_cli.training.synthesis.sites import Error, Site

Slip = Callable[[Site, Random], Error | None]
SLIPS: list[tuple[Slip, float]] = []

OBJECT_STARTS = DETERMINERS | {"me", "him", "us", "them", "it", "you", PLACEHOLDER}


def slip(rate: float) -> Callable[[Slip], Slip]:
    """Registers a slip to be tried on this share of sentences; those with few sites are tried more."""

    def register(function: Slip) -> Slip:
        SLIPS.append((function, rate))
        return function

    return register


def lemma_of(word: str) -> str:
    return inflect(word, "VB") or word

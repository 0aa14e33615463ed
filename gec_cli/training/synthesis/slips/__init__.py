"""Plain, everyday errors. Learner corpora hold few of each kind, so they are made on purpose."""

from collections.abc import Iterator
from random import Random

from gec_cli.training.synthesis.sites import Error, Site
from gec_cli.training.synthesis.slips import clauses, nouns, typos, verbs
from gec_cli.training.synthesis.slips.registry import SLIPS

__all__ = ["clauses", "nouns", "slips_in", "typos", "verbs"]


def slips_in(words: list[str], written: list[str], random: Random) -> Iterator[Error]:
    sites = [Site(words, written, position) for position, word in enumerate(words) if word[0].isalpha()]
    for function, rate in SLIPS:
        if random.random() < rate:
            found = [error for site in sites if (error := function(site, random))]
            if found:
                yield random.choice(found)

"""Plain, everyday errors. Learner corpora hold few of each kind, so they are made on purpose."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from gec_cli.training.synthesis.sites import Error, Site
from gec_cli.training.synthesis.slips import anywhere, clauses, marks, nouns, typos, verbs
from gec_cli.training.synthesis.slips.registry import SLIPS

__all__ = ["anywhere", "clauses", "marks", "nouns", "slips_in", "typos", "verbs"]


def slips_in(words: list[str], written: list[str], random: Random, boost: float = 1.0) -> Iterator[Error]:
    sites = [Site(words, written, position) for position, word in enumerate(words) if word[0].isalpha()]
    for function, rate in SLIPS:
        if random.random() < rate * boost:
            random.shuffle(sites)
            yield from islice(filter(None, (function(site, random) for site in sites)), 1)

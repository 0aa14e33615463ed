"""A sentence with some of its errors mended: a partner for the pair loss, and what a later pass reads."""

from dataclasses import replace
from random import Random

from gec_cli.corpora.pairs import Mark, Pair
from gec_cli.text.finding import Splice, splice
from gec_cli.training.synthesis.versions import aligned_cluster


def partly_mended(pair: Pair, random: Random) -> Pair | None:
    """One repair is made, and about half of the others. None if there is nothing to repair."""
    versions = aligned_cluster(pair.target, [pair.source], "").versions
    if not versions:
        return None
    repairs = [Splice(*repair[:3]) for repair in versions[0].repairs]
    surely = random.choice(repairs)
    chosen = {repair for repair in repairs if repair == surely or random.random() < 0.5}
    # An error that alignment cut in two, as it does a moved word, is mended whole.
    for mark in pair.marks:
        parts = {repair for repair in repairs if _touches(repair, mark)}
        chosen |= parts if parts & chosen else set()
    made = sorted(chosen)
    left = (_shifted(mark, made) for mark in pair.marks if not any(_touches(repair, mark) for repair in made))
    return replace(pair, source=splice(pair.source, made), marks=tuple(left))


def _touches(repair: Splice, mark: Mark) -> bool:
    # A missing word's mark is on the word after the gap, past a space.
    return repair.start <= mark.end and mark.start <= repair.end + 1


def _shifted(mark: Mark, made: list[Splice]) -> Mark:
    shift = sum(len(text) - (end - start) for start, end, text in made if end < mark.start)
    return mark._replace(start=mark.start + shift, end=mark.end + shift)

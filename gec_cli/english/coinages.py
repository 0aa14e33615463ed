"""What suggests that an unlisted word is meant as it stands: jargon, a name, a new derivation."""

from functools import cache, lru_cache
from math import log

from gec_cli.english.files import SortedTable, lexicon_counts
from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.english.slips import Features
from gec_cli.english.words import uses

_PREFIXES = tuple(
    """anti auto bi bio co counter cross de dis down hyper inter intra macro meta micro mis mono multi nano
    non out over poly post pre pseudo quasi re semi sub super tri ultra un under up""".split()
)
_SUFFIXES = tuple(
    """s es ed ing er ers or ors able ability ly ally ness less ful like wise ish ism ist ists ity al ic ical
    ian ive ize ized izes izing izer ization ise ised ising isation ify ation ations
    ion ions""".split()
)
_VOWELS = "aeiouy"


@cache
def _rare_words() -> SortedTable[int]:
    return lexicon_counts("rare-words.tsv")


def is_rare_word(word: str) -> bool:
    """Whether a large dictionary has this lower-case word, though the corpora do not."""
    return word in _rare_words()


@lru_cache(maxsize=500)
def coinage_features(word: str) -> Features:
    """For a lower-case spelling."""
    return {
        "kept": 1,
        "length": min(len(word), 14),
        "log length": log(len(word)),
        "rare word": is_rare_word(word),
        "prefixed": _has_prefix(word),
        "suffixed": any(_is_stem(stem) for stem in _stems(word)),
        "suffixed rare word": any(is_rare_word(stem) for stem in _stems(word)),
        "compound": _compound_strength(word),
    }


def is_derived(word: str) -> bool:
    """Whether it is built from a known one as "unshardable" is."""
    stems = _stems(word)
    return any(map(_is_stem, stems)) or any(map(_has_prefix, [word, *stems]))


def _is_stem(word: str) -> bool:
    return len(word) > 2 and uses(word) > 2


def _has_prefix(word: str) -> bool:
    return any(
        word.startswith(prefix) and len(word) - len(prefix) > 3 and _is_stem(word[len(prefix) :])
        for prefix in _PREFIXES
    )


def _stems(word: str) -> list[str]:
    """What is left without a suffix, where the two are joined by the rules of spelling."""
    stems = []
    for suffix in _SUFFIXES:
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < 3:
            continue
        if suffix == "es" and not stem.endswith(("s", "x", "ch", "sh")):
            continue
        if suffix[0] not in _VOWELS:
            stems += [stem] * (stem[-1] not in "sy" or suffix != "s")
        elif stem[-1] != "e":
            stems += [stem, stem + "e", stem + "y"]
    return stems


def _compound_strength(word: str) -> float:
    """How common the rarer half is, as in "manpage"."""
    halves = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 2)]
    counts = [min(uses(first), uses(last)) for first, last in halves if last not in FUNCTION_WORDS]
    return max(log(max(counts, default=0) + 1) - 3, 0)

"""Everyday misspellings, and spellings that differ only by dialect."""

from functools import cache

from gec_cli.english.files import lexicon_rows
from gec_cli.english.neighbours import near_spellings as near_spellings
from gec_cli.english.slips import spelling_cost as spelling_cost
from gec_cli.english.speller import surprise as surprise


@cache
def listed_misspellings() -> dict[str, str]:
    """Those that can mean nothing else."""
    return {wrong: right for right, *wrongs in lexicon_rows("everyday-misspellings.tsv") for wrong in wrongs}


@cache
def dialect_spellings(dialect: str) -> dict[str, str]:
    """How this dialect writes each word that the other one spells differently."""
    rows = lexicon_rows("dialects.tsv")
    return {row[dialect == "american"]: row[dialect != "american"] for row in rows}


def differ_by_dialect(word: str, other: str) -> bool:
    """Whether two lower-case words are like "colour" and "color"."""
    british = dialect_spellings("british")
    return british.get(word) == other or british.get(other) == word

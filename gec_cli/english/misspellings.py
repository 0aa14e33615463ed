"""The list of misspellings. No entry is a word of the dictionary in lower case."""

from functools import cache

from gec_cli.english.files import SortedTable, lexicon_bytes


@cache
def listed_misspellings() -> SortedTable[str]:
    """For each lower-case misspelling, its usual correction."""
    return SortedTable(lexicon_bytes("misspellings.tsv"), lambda corrections: corrections[0])


def listed_corrections(word: str) -> list[str]:
    """All that a lower-case word may stand for; none if it is not listed."""
    return listed_misspellings().cells(word)

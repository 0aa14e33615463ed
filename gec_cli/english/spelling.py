"""Spellings that differ only by dialect."""

from functools import cache

from gec_cli.english.files import lexicon_rows


@cache
def dialect_spellings(dialect: str) -> dict[str, str]:
    """How this dialect writes each word that the other one spells differently."""
    rows = lexicon_rows("dialects.tsv")
    return {row[dialect == "american"]: row[dialect != "american"] for row in rows}


def differ_by_dialect(word: str, other: str) -> bool:
    """Whether two lower-case words are like "colour" and "color"."""
    british = dialect_spellings("british")
    return british.get(word) == other or british.get(other) == word

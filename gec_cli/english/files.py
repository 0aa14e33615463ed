"""Reads the files in `lexicons/`."""

from importlib.resources import files


def lexicon_text(name: str) -> str:
    return (files("gec_cli.lexicons") / name).read_text("utf-8")


def lexicon_rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in lexicon_text(name).splitlines() if line and not line.startswith("#")]


def lexicon_words(name: str) -> frozenset[str]:
    return frozenset(word for (line,) in lexicon_rows(name) for word in line.split())

"""Which of the files in a folder are somebody's prose."""

import os
import re
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.frontends.system.compression import file_chunks, inner_name
from gec_cli.text.decoding import decode_stream
from gec_cli.text.readers import syntax_for

DOCX = "docx"
RECORDS = ("jsonl", "csv", "tsv")
"""The syntaxes that `--field` reads."""

_RECORDS_BY_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".tsv": "tsv"}
_OTHERS_FOLDER = re.compile(
    r"\.(?!github$|gitlab$).*|node_modules|site-packages|LICENSES|.*\.(egg|dist)-info"
    r"|_?vendor(ed)?|third[-_]?party"
)
# Hidden files, and the lock files that Word keeps beside an open document.
_HIDDEN = (".", "~$")
_LICENCE = re.compile(
    r"(?i:(.*[-_. ])?(un)?licen[cs]es?([-_. ].*)?|l?gpl[-v\d.]*|ofl)|(COPYING|COPYRIGHT|NOTICES?|PATENTS)\b.*"
)
_FOR_PROGRAMS = re.compile(r"(.*[-_])?(requirements|constraints)([-_.].*)?|CMake.*|robots|meson_options")
# A package with its version, marker or comment, or an option of pip.
_REQUIREMENT = re.compile(r"#.*|--?[a-z].*|[\w.-]++(\[[^\]]*+\])?\s*+([<>=!~]=.*|[<>]\s*+\d.*|[;@#].*)?")
_WORD = re.compile(r"\W{0,2}[^\W\d_]+([-'’][^\W\d_]+)*\W{0,3}")
_SAMPLE_BYTES = 8192


def syntax_by_suffix(path: Path) -> str | None:
    inner = inner_name(path)
    return DOCX if inner.suffix.lower() == ".docx" else syntax_for(inner)


def records_by_suffix(path: Path) -> str | None:
    return _RECORDS_BY_SUFFIX.get(inner_name(path).suffix.lower())


def holds_records(file: Path) -> bool:
    return records_by_suffix(file) is not None and not file.name.startswith(_HIDDEN)


def may_hold_prose(folder: Path) -> bool:
    return not _OTHERS_FOLDER.fullmatch(folder.name) and not os.path.lexists(folder / "pyvenv.cfg")


def is_prose(file: Path) -> bool:
    syntax, stem = syntax_by_suffix(file), inner_name(file).stem
    if syntax is None or file.name.startswith(_HIDDEN) or _LICENCE.fullmatch(stem):
        return False
    return syntax != "text" or (not _FOR_PROGRAMS.fullmatch(stem) and _starts_like_prose(file))


def _starts_like_prose(file: Path) -> bool:
    """Word lists have one word a line, and logs and tables of figures have few words."""
    try:
        sample = next(file_chunks(file), b"")[:_SAMPLE_BYTES]
    except (OSError, GecError):
        # Checking it will say what is wrong.
        return True
    text = ""
    try:
        for decoded, _ in decode_stream([sample]):
            text += decoded
    except GecError:
        # The sample may end inside a character.
        if not text:
            return True
    if all(_REQUIREMENT.fullmatch(line.strip()) for line in text.splitlines() if line.strip()):
        return False
    rows = [row for line in text.splitlines() if (row := line.split())]
    tokens = [token for row in rows for token in row if any(map(str.isalnum, token))]
    words = sum(1 for token in tokens if _WORD.fullmatch(token))
    return words >= max(len(tokens) / 2, 1.5 * len(rows))

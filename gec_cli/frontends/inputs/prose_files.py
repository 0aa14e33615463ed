"""Which files are somebody's prose, and why the others are passed over."""

import os
import re
from contextlib import suppress
from pathlib import Path

from gec_cli.errors import GecError
from gec_cli.frontends.system.compression import file_chunks, inner_name
from gec_cli.text.comments.languages import LANGUAGES
from gec_cli.text.decoding import decode_stream
from gec_cli.text.readers import RECORDS, any_syntax_for

_HIDDEN_FOLDER = re.compile(r"\.(?!github$|gitlab$).*")
_OTHERS_FOLDER = re.compile(
    r"node_modules|site-packages|LICENSES|.*\.(egg|dist)-info|_?vendor(ed)?|third[-_]?party"
)
# Hidden files, and the lock files that Word keeps beside an open document.
_HIDDEN = (".", "~$")
# A file of just this name is a licence. In a longer name it may be an essay's subject, so the text decides.
_LICENCE = re.compile(r"(?i:(un)?licen[cs]es?|[al]?gpl[-v\d.]*|ofl)|COPYING|COPYRIGHT|NOTICES?|PATENTS")
_LEGAL_FORMULA = re.compile(
    r"(?i)hereby\s+grant|is\s+hereby|redistribution\s+and\s+use|terms\s+and\s+conditions\s+for|licensed\s+under\s+the"
    r"|without\s+(any\s+)?warrant|copyright\s+(\(c\)|©|\d{4})|all\s+rights\s+reserved|licen[cs]e,?\s+version\s+\d"
)
_GENERATED = re.compile(r"(?is)@generated\b|\bgenerated\b.{0,200}\bdo not (edit|modify)")
_FOR_PROGRAMS = ("CMakeCache", "meson_options")
_FOR_CRAWLERS = re.compile(r"(?im)^user-agent:\s*\S+\s*$")
# A package with its version, marker or address, or an option of pip.
_REQUIREMENT = re.compile(
    r"#.*|--?[a-z].*|\S+://\S+(\s+#.*)?|[\w./-]++(\[[^\]]*+\])?\s*+([<>=!~]=.*|[<>]\s*+\d.*|[;@#].*)?"
)
_WORD = re.compile(r"\W{0,2}[^\W\d_]+([-'’][^\W\d_]+)*\W{0,3}")
_SURELY_CODE = re.compile(
    r"\A(#!|\s*<[?!]\w)|^(```|~~~\w|#\+\w|\\(begin|documentclass|section)\b)", re.MULTILINE
)
_LINE_OF_CODE = re.compile(
    r"""[{}\\]\s*$ | \);\s*$ | ^\s*[\w.\[\]$-]+\s*[:+]?=\s*\S | </\w+> | \\\w+\{ | \]\(\S+\) | \w\(\w*[,)]\W*$
    | ^\s*"[^"]*":\s | ^\.[A-Z]{1,2}\b | ^\s*(def|class)\s\w+[(:]""",
    re.VERBOSE,
)
_SHARE_OF_CODE = 0.25
_SAMPLE_BYTES = 8192


def syntax_by_suffix(path: Path) -> str | None:
    return any_syntax_for(inner_name(path))


def why_not_entered(folder: Path) -> str | None:
    if _HIDDEN_FOLDER.fullmatch(folder.name):
        return "a hidden folder"
    if _OTHERS_FOLDER.fullmatch(folder.name) or os.path.lexists(folder / "pyvenv.cfg"):
        return "a folder of other projects' files"
    return None


def why_not_prose(file: Path, syntax: str, is_declared: bool) -> str | None:
    stem = inner_name(file).stem
    if file.name.startswith(_HIDDEN):
        return "a hidden file"
    if syntax in RECORDS:
        return None
    if syntax in LANGUAGES:
        return "generated code" if stem.endswith(".min") or _GENERATED.search(_sample(file)[:1000]) else None
    if _LICENCE.fullmatch(stem) or (_LICENCE.search(stem) and _LEGAL_FORMULA.search(_sample(file))):
        return "a licence"
    if syntax != "text" or is_declared or not (text := _sample(file)):
        return None
    if stem in _FOR_PROGRAMS or (stem == "robots" and _FOR_CRAWLERS.search(text)):
        return "a file for a program to read"
    rows = [row for line in text.splitlines() if (row := line.split())]
    if all(_REQUIREMENT.fullmatch(" ".join(row)) for row in rows):
        return "it starts like a list of words or packages"
    tokens = [token for row in rows for token in row if any(map(str.isalnum, token))]
    if sum(1 for token in tokens if _WORD.fullmatch(token)) < max(len(tokens) / 2, 1.5 * len(rows)):
        return "it starts like a list, a log or a table of figures"
    return None


def is_named_like_code(path: Path) -> bool:
    """A number is a manual page's suffix, but more often a draft's."""
    if not (inner := inner_name(path)).suffix[1:2].isalpha():
        return False
    from pygments.lexers import get_all_lexers

    patterns = (pattern for _, _, patterns, _ in get_all_lexers(plugins=False) for pattern in patterns)
    return f"*{inner.suffix.lower()}" in patterns


def starts_like_code(file: Path) -> bool:
    return reads_like_code(_sample(file))


def reads_like_code(text: str) -> bool:
    text = text[:_SAMPLE_BYTES]
    lines = [line for line in text.splitlines() if line.strip()]
    of_code = sum(1 for line in lines if _LINE_OF_CODE.search(line))
    return bool(_SURELY_CODE.search(text)) or of_code > _SHARE_OF_CODE * len(lines)


def _sample(file: Path) -> str:
    """Empty if it cannot be read, which checking it will explain, or can be read only once, like a pipe."""
    text = ""
    # The sample may end inside a character.
    with suppress(OSError, GecError):
        if file.is_file():
            for decoded, _ in decode_stream([next(file_chunks(file), b"")[:_SAMPLE_BYTES]]):
                text += decoded
    return text

"""Spaces that are missing or stray beside a mark, and the stops of Latin abbreviations."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gec_cli.english.grammar import ARTICLES, CONJUNCTIONS, FUNCTION_WORDS, PREPOSITIONS
from gec_cli.english.words import is_common_word, is_word


class Slip(NamedTuple):
    """Characters `start:end` of a sentence should be `text`."""

    start: int
    end: int
    text: str
    kind: str
    is_sure: bool


# A program's names follow a dot too, as in "sync.Once" and "errors.Is", but they are none of these.
_OPENER = r"(?:The|This|These|Those|There|They|That|We|He|She|It|I|You|Our|My|In|If|But|So|However|Also|For)"
_STARTS = r"(?<![^\s(\"“])"
_RUN_ON = re.compile(rf"{_STARTS}([A-Za-z][a-z]+)[.!?:]()(?={_OPENER}(?:['’][a-z]+)?,? [a-z])")
_AFTER_COMMA = re.compile(rf"{_STARTS}([A-Za-z][a-z]+)[,;]()(?=([A-Za-z][a-z]+|I|a)(?:['’][a-z]+)?(?: |\.$))")
_AFTER_BRACKET = re.compile(r"(?<= )\((?:[A-Z]{2,}|[^()\s]+ [^()]+)\)()(?=([a-z]{2,}) )")
_BEFORE_BRACKET = re.compile(
    r"(?<![^\s-])([A-Za-z][a-z]{2,})()\((?:([A-Z]{2,7})s?\)|((?:19|20)\d\d)\)"
    r"|(?:e\.g\.|i\.e\.|see )|([A-Za-z]+(?: [A-Za-z]+){2,})[,)])"
)
_BEFORE_MARK = re.compile(rf"{_STARTS}([A-Za-z][a-z'’-]*[a-z]|[A-Z]{{2,}})\)?( +)(?:[,;](?= \S)|([.!?:])$)")
_ABBREVIATIONS = (
    (re.compile(r"\bet\. ?al\b\.?"), "et al."),
    (re.compile(rf"{_STARTS}(?:e\.g|eg\.)(?=[ ,])"), "e.g."),
    (re.compile(rf"{_STARTS}(?:i\.e|ie\.)(?=[ ,])"), "i.e."),
)
# Nearly all sentences have nothing like a slip, and one search says so.
_MAY_HAVE_SLIP = re.compile(r"[.,;:!?)][A-Za-z]| [.,;:!?]|[a-z]\(|\b(?:et|eg|ie)\.")
# A lone full stop may be the current folder, as in "git add ."
_COMMAND = re.compile(r"\b(?:git|docker|podman|pip|npm|cd|cp|mv|ls|cmake|find|rsync|grep|run)\b|\s--?[a-z]")


def _run_on(text: str) -> Iterator[Slip]:
    for match in _RUN_ON.finditer(text):
        if is_word(match[1]):
            yield Slip(*match.span(2), " ", "missing-space", is_common_word(match[1]))


def _after_mark(text: str) -> Iterator[Slip]:
    for match in _AFTER_COMMA.finditer(text):
        if is_word(match[1]) and is_word(match[3]):
            # "name,value" may be a format.
            is_sure = match[3].lower() in FUNCTION_WORDS or match[1].lower().endswith(("ly", "however"))
            if is_sure or min(len(match[1]), len(match[3])) > 3:
                yield Slip(*match.span(2), " ", "missing-space", is_sure)
    for match in _AFTER_BRACKET.finditer(text):
        if match[2] in FUNCTION_WORDS:
            yield Slip(*match.span(1), " ", "missing-space", True)


def _before_bracket(text: str) -> Iterator[Slip]:
    """Only where the brackets hold prose, a year or an acronym, and so are no call of a function."""
    for match in _BEFORE_BRACKET.finditer(text):
        word, _, acronym, year, prose = match.groups()
        if acronym:
            initials = [
                part[0].upper()
                for part in re.findall(r"\w+", text[max(match.end(1) - 100, 0) : match.end(1)])
            ]
            is_prose = initials[-1] in acronym[1:] and acronym[0] in initials[-len(acronym) - 2 : -1]
        elif prose:
            is_prose = all(map(is_word, prose.split())) and not FUNCTION_WORDS.isdisjoint(prose.split())
        else:
            is_prose = not year or not is_common_word(word)
        if is_prose and (is_word(word) or year):
            yield Slip(*match.span(2), " ", "missing-space", False)


def _before_mark(text: str) -> Iterator[Slip]:
    for match in _BEFORE_MARK.finditer(text):
        word = match[1].lower()
        # In "separated by ; or" and "ends with ?", the mark is what is spoken of.
        is_mentioned = (
            word in ARTICLES or word in PREPOSITIONS or word in CONJUNCTIONS or word in ("is", "use")
        )
        if not is_mentioned and not (match[3] == "." and _COMMAND.search(text)):
            is_plain = text[match.end(2)] in ",." and is_word(word.rpartition("-")[2])
            yield Slip(*match.span(2), "", "needless-space", is_plain)


def _abbreviations(text: str) -> Iterator[Slip]:
    for pattern, right in _ABBREVIATIONS:
        for match in pattern.finditer(text):
            yield Slip(*match.span(), right, "abbreviation", match[0] not in ("eg.", "ie."))


_CHECKS: tuple[Callable[[str], Iterator[Slip]], ...] = (
    _run_on,
    _after_mark,
    _before_bracket,
    _before_mark,
    _abbreviations,
)


def spacing_slips(sentence: str) -> list[Slip]:
    return [slip for check in _CHECKS for slip in check(sentence)] if _MAY_HAVE_SLIP.search(sentence) else []

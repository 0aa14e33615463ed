"""The pattern language of `lexicons/phrases.tsv`, which the head of that file describes."""

import re
from collections.abc import Callable, Iterator, Set
from functools import cache, cached_property

from gec_cli.english.grammar import BE, FUNCTION_WORDS, HAVE, MID_ADVERBS
from gec_cli.english.inflections import is_plural, paradigms, tags_of

_PARTS = {"*": ("VB", "VBZ", "VBD", "VBN", "VBG"), "+": ("NN", "NNS")}
_SHORTHANDS = {
    "be": "be|am|is|are|was|were|been|being",
    "modal": "can|could|may|might|must|shall|should|will|would|cannot",
    "subject": "i|you|he|she|we|they",
    "object": "me|him|us|them",
    "possessive": "my|your|his|her|our|their",
    "determiner": "the|a|an|my|your|his|her|its|our|their|this|these|those",
    "end": r"\.|,|;|!|\?|\)",
    "number": r"\d\S*|two|three|four|five|six|seven|eight|nine|ten|twenty|thirty|forty|fifty",
}


def _has_tag(tag: str, *, unless: str = "") -> Callable[[str], bool]:
    return lambda word: tag in (tags := tags_of(word)) and unless not in tags and word not in FUNCTION_WORDS


_CLASSES: dict[str, Callable[[str], bool]] = {
    "verb": lambda word: word in ("be", "have", "do") or _has_tag("VB")(word),
    "only-verb": lambda word: word == "be" or _has_tag("VB", unless="NN")(word),
    "gerund": lambda word: word in ("being", "having") or _has_tag("VBG")(word),
    "adjective": _has_tag("JJ"),
    "noun": lambda word: _has_tag("NN")(word) or is_plural(word),
    "plural": lambda word: is_plural(word) and word not in FUNCTION_WORDS,
    "no-noun": lambda word: word in FUNCTION_WORDS or not tags_of(word) & {"NN", "NNS"},
}


@cache
def _paradigm(entry: str) -> dict[str, list[str]]:
    """Of an entry that ends in `*` or `+`."""
    lemma, base = entry[:-1], _PARTS[entry[-1]][0]
    return next(paradigm for paradigm in paradigms(lemma) if lemma in paradigm.get(base, ()))


def spellings(element: str) -> list[str]:
    """The words that an element of plain or inflected words stands for."""
    found = []
    for entry in element.split("|"):
        found += (
            [form for forms in _paradigm(entry).values() for form in forms]
            if entry[-1] in _PARTS
            else [entry]
        )
    return list(dict.fromkeys(found))


class Pattern:
    def __init__(self, source: str) -> None:
        self.elements = source.replace("[", "[ ").replace("]", " ]").split()

    @property
    def required(self) -> list[str]:
        """The elements of words that every match has."""
        return [element for element in self.elements if element[0].isalpha() and element[-1] != "?"]

    @cached_property
    def _required_words(self) -> list[list[str]]:
        return list(map(spellings, self.required))

    def may_match(self, words: Set[str]) -> bool:
        """Saves compiling the expression, which takes far longer than searching with it."""
        return not any(map(words.isdisjoint, self._required_words))

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile("".join(map(self._expression, range(len(self.elements)))) + " ")

    def _expression(self, place: int) -> str:
        element = self.elements[place]
        if element in "[]^":
            return {"[": "(?P<phrase>", "]": ")", "^": "^"}[element]
        name = element.strip("!?")
        if name[0] == "<":
            options = _SHORTHANDS.get(name[1:-1], r"\S+")
        else:
            options = "|".join(map(re.escape, spellings(name)))
        if element[0] != "!":
            return f"(?: (?P<e{place}>{options})){'?' * (element[-1] == '?')}"
        if any(earlier[0] not in "![" for earlier in self.elements[:place]):
            return f"(?! (?:{options}) )"
        return "".join(f"(?<! {option})" for option in options.split("|"))

    def matches(self, line: str) -> Iterator[re.Match[str]]:
        """`line` is lower-case words, with a space before each and after the last."""
        for match in self._regex.finditer(line):
            if all(_CLASSES.get(element.strip("<>?"), bool)(word) for element, word in self._filled(match)):
                yield match

    def _filled(self, match: re.Match[str]) -> list[tuple[str, str]]:
        """Each element that took a word, with the word."""
        groups = match.groupdict().items()
        return [(self.elements[int(name[1:])], word) for name, word in groups if word and name != "phrase"]

    def rewrite(self, match: re.Match[str], replacement: str) -> list[str]:
        """The replacement's words, in the forms that the match calls for."""
        return [self._form(match, entry) for entry in replacement.split()]

    def _form(self, match: re.Match[str], entry: str) -> str:
        filled = self._filled(match)
        if entry[0] == "<":
            name, _, tag = entry[1:-1].partition(":")
            word = next(word for element, word in filled if element.strip("<>?") == name)
            return next((forms[tag][0] for forms in paradigms(word) if tag in forms), word)
        if entry[-1] not in _PARTS:
            return entry
        element, word = next((element, word) for element, word in filled if entry[-1] in element)
        olds = (_paradigm(old) for old in element.split("|") if old[-1] == entry[-1])
        tags = [tag for old in olds for tag, forms in old.items() if word in forms]
        place = match.string.index(f" {word} ", match.start())
        if "VBN" in tags and _follows_auxiliary(match.string[max(place - 40, 0) : place]):
            tags = ["VBN"]
        return _paradigm(entry)[tags[0]][0]


def _follows_auxiliary(before: str) -> bool:
    word = next((word for word in reversed(before.split()) if word not in MID_ADVERBS), "")
    return word in BE | HAVE or word.endswith(("'ve", "haven't", "hasn't"))

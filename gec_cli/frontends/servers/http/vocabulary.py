"""Languages, rules and categories, by the names that LanguageTool's clients know."""

from typing import NamedTuple


class Language(NamedTuple):
    code: str
    name: str
    dialect: str | None = None


class Category(NamedTuple):
    id: str
    name: str
    issue_type: str


ENGLISH = Language("en", "English")
LANGUAGES = (
    ENGLISH,
    Language("en-US", "English (US)", "american"),
    Language("en-GB", "English (GB)", "british"),
    Language("en-AU", "English (Australian)"),
    Language("en-CA", "English (Canadian)"),
    Language("en-NZ", "English (New Zealand)"),
    Language("en-ZA", "English (South African)"),
)

# LTeX offers "Add to dictionary" only for an id with this ending.
UNKNOWN_WORD = "UNKNOWN_WORD_SPELLING_RULE"

_GRAMMAR = Category("GRAMMAR", "Grammar", "grammar")
_CATEGORIES = {
    "spelling": Category("TYPOS", "Spelling", "misspelling"),
    "punctuation": Category("PUNCTUATION", "Punctuation", "typographical"),
    "capitalization": Category("CASING", "Capitalization", "typographical"),
    "word-choice": Category("CONFUSED_WORDS", "Word choice", "grammar"),
}


def category_of(rule: str) -> Category:
    return _CATEGORIES.get(rule, _GRAMMAR)


def ids_of(rule: str) -> set[str]:
    return {id_of(rule), UNKNOWN_WORD} if rule == "spelling" else {id_of(rule)}


def id_of(name: str) -> str:
    return name.strip().upper().replace("-", "_")

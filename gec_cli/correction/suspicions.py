"""What the heads suspect at a word for which they have no likely fix."""

from gec_cli.detector.detector import Suspect
from gec_cli.detector.operations import MOVES
from gec_cli.english.grammar import ARTICLES, CONJUNCTIONS, FUNCTION_WORDS, PREPOSITIONS
from gec_cli.english.inflections import TAGS

_MISSING = {
    "An article may be missing before '{}'. One countable thing needs 'a', 'the' or the like": ARTICLES,
    "A preposition may be missing before '{}', to link it to the words before": PREPOSITIONS,
    "A linking word such as 'and' or 'that' may be missing before '{}'": CONJUNCTIONS
    | {"that", "which", "who"},
    "A punctuation mark may be missing before '{}', to separate two parts of the sentence": set(",.;:"),
}
_OPERATIONS = {
    "Check the number of '{}'. A countable noun is plural for several, or for the class": TAGS["NOUN"],
    "Check the form of '{}'. A verb's form shows its time, and follows its subject or helper": TAGS["VERB"],
    "Check the form of '{}'. An adjective describes a noun, and an adverb describes a verb": TAGS["ADJ"],
    "'{}' may be out of place. In a statement, the order is subject, verb, object": MOVES,
    "'{}' may not be needed. Read the sentence without it": ("delete",),
}


def suspicion(word: str, suspect: Suspect) -> str:
    """Names a fault only if it has most of the heads' doubt."""
    operations = {name: share for name, share in suspect.operations.items() if name != "keep"}
    faults: dict[str, float] = {}
    for message, names in _OPERATIONS.items():
        faults[message] = sum(operations.get(name, 0) for name in names)
    for message, words in _MISSING.items():
        faults[message] = suspect.missing * sum(suspect.insertions.get(new, 0) for new in words)
    faults[_other_word(word.lower(), suspect)] = operations.get("replace", 0)
    message, share = max(faults.items(), key=lambda fault: fault[1])
    changed = sum(operations.values())
    if share > (changed + suspect.missing) / 2:
        return message.format(word)
    if suspect.missing > changed:
        return f"Something may be missing before '{word}'"
    return f"'{word}' may be wrong here; check this part of the sentence"


def _other_word(word: str, suspect: Suspect) -> str:
    for words, message in (
        (
            PREPOSITIONS,
            "'{}' may be the wrong preposition. A dictionary gives it under the phrase's main word",
        ),
        (ARTICLES, "Check the article '{}'. 'The' is for what the reader can identify, and 'a' for any one"),
    ):
        if word in words and sum(suspect.replacements.get(new, 0) for new in words - {word}) > 0.5:
            return message
    if word in FUNCTION_WORDS:
        return "'{}' may not fit the words around it; check how this part is built"
    return "'{}' may not be the word that is meant; check its meaning in a dictionary"

"""What the heads suspect at a word for which they have no likely fix."""

from gec_cli.correction.change import Change
from gec_cli.correction.kinds import SUSPICIONS
from gec_cli.correction.patterns import fits
from gec_cli.detector.detector import Suspect
from gec_cli.detector.operations import MOVES
from gec_cli.english.grammar import ARTICLES, CONJUNCTIONS, FUNCTION_WORDS, PREPOSITIONS
from gec_cli.english.inflections import DEGREE_TAGS, TAGS

# Each fault, with the heads' outputs that point to it and the words that it can lie among.
_MISSING = [
    ("missing-article", ARTICLES, "!DT|JJ [JJ|~NN>_]"),
    ("missing-preposition", PREPOSITIONS, "VB+-AUXILIARIES|JJ|NN [DT|PRP|VBG>_]"),
    ("missing-link", CONJUNCTIONS | {"that", "which", "who"}, "[_>_]"),
    ("missing-mark", frozenset(",.;:"), "[_>_]"),
]
_OPERATIONS = [
    ("number", TAGS["NOUN"], "[NN>_]"),
    ("verb-form", TAGS["VERB"], "[VB>_]"),
    ("degree", tuple(DEGREE_TAGS), "[JJ|RB>_]"),
    ("adverb-order", MOVES, "VB [RB>_] DT|JJ|NN|PRP"),
    ("order", MOVES, "[_*>_*]"),
    ("needless", ("delete",), "[_*>_*]"),
]


def suspicion(hint: Change, suspect: Suspect) -> str:
    """Names a fault only if it has most of the heads' doubt, and the words allow it."""
    word = hint.old[0]
    operations = {name: share for name, share in suspect.operations.items() if name != "keep"}
    faults = {_other_word(word.lower(), suspect): operations.get("replace", 0)}
    insertions = {new: suspect.missing * share for new, share in suspect.insertions.items()}
    for rows, shares in ((_OPERATIONS, operations), (_MISSING, insertions)):
        faults |= {f: sum(shares.get(n, 0) for n in names) for f, names, where in rows if fits(hint, where)}
    fault, changed = max(faults, key=faults.__getitem__), sum(operations.values())
    if faults[fault] <= (changed + suspect.missing) / 2:
        fault = "missing" if suspect.missing > changed else "unclear"
    return SUSPICIONS[fault].format(word)


def _other_word(word: str, suspect: Suspect) -> str:
    for fault, words in (("preposition", PREPOSITIONS), ("article", ARTICLES)):
        if word in words and sum(suspect.replacements.get(new, 0) for new in words - {word}) > 0.5:
            return fault
    return "function-word" if word in FUNCTION_WORDS else "content-word"

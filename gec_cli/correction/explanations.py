"""Messages that tell a learner what is wrong, and why."""

from gec_cli.correction.conjuncts import with_speaker_last
from gec_cli.correction.edits import Proposal, Reading
from gec_cli.correction.questions import without_do_support
from gec_cli.correction.rules import governing_word, is_doubled
from gec_cli.english.grammar import DETERMINERS, NUMBERS, SUBJECT_PRONOUNS, expand
from gec_cli.english.inflections import are_related, tags_of
from gec_cli.english.words import is_word

_MARKS = {
    ",": "comma",
    ".": "full stop",
    ";": "semicolon",
    ":": "colon",
    "?": "question mark",
    "!": "exclamation mark",
    "-": "hyphen",
    "'": "apostrophe",
}
_VERB_FORMS = {
    "VBG": "the -ing form",
    "VB": "the base form",
    "VBN": "the past participle",
    "VBD": "the past tense",
}
_WORD_FORMS = {"RB": "the adverb", "JJ": "the adjective", "JJR": "the comparative", "JJS": "the superlative"}


def explain(reading: Reading, proposal: Proposal, rule: str) -> str:
    old, new = " ".join(reading.old_words(proposal)), " ".join(proposal.words)
    before, after = reading.word(proposal.start - 1), reading.word(proposal.end)
    if rule == "punctuation":
        return _punctuation(old, new, before, after, proposal.operation)
    if rule == "word-order":
        return f"Change the word order to '{new}'"
    if (whole := without_do_support(reading, proposal)) and whole.words:
        return f"An indirect question takes no '{old}': write '{' '.join(whole.words)}'"
    if whole := with_speaker_last(reading, proposal):
        return f"A subject takes 'I', which comes last: write '{' '.join(whole.words)}'"
    if is_doubled(reading, proposal):
        return f"'{old}' is written twice"
    noun = f"the {rule} " if rule in ("article", "preposition") else ""
    if not new:
        return f"Leave out {noun}'{old}' here"
    if not old:
        place = (
            f"before '{after}'"
            if after.isalpha() and (rule == "article" or not before.isalpha())
            else f"after '{before}'"
        )
        return f"Add {noun}'{new}' {place if after.isalpha() or before.isalpha() else 'here'}"
    return _swap(reading, proposal, rule, old, new) or f"Use {noun}'{new}' here, not '{old}'"


def explain_doubt(word: str, rule: str) -> str:
    """For an error with no known fix."""
    if rule == "missing-word":
        return f"Something may be missing before '{word}'"
    if rule == "spelling":
        return f"'{word}' is not in the dictionary"
    return f"'{word}' may be wrong here; check this part of the sentence"


def _swap(reading: Reading, proposal: Proposal, rule: str, old: str, new: str) -> str | None:
    before, lower = reading.word(proposal.start - 1), new.lower()
    if rule == "article" and {old.lower(), lower} == {"a", "an"}:
        sound = "vowel" if lower == "an" else "consonant"
        return f"Use '{lower}' before '{reading.word(proposal.end)}', which starts with a {sound} sound"
    if rule == "capitalization":
        if new.islower():
            return f"'{new}' needs no capital letter here"
        return (
            f"Start the sentence with a capital letter: '{new}'"
            if reading.starts_sentence(proposal.start)
            else f"Write '{new}' with a capital letter"
        )
    if proposal.operation == "dialect":
        return f"The {str(reading.dialect).capitalize()} spelling of '{old}' is '{new}'"
    if rule == "spelling":
        return _spelling(old, new)
    if rule == "agreement":
        if lower in DETERMINERS:
            return f"Use '{new}', which matches the noun in number"
        subject = f"the subject '{before}'" if before.lower() in SUBJECT_PRONOUNS else "its subject"
        return f"The verb must agree with {subject}: use '{new}', not '{old}'"
    if rule == "noun-number":
        counts = before.lower() in DETERMINERS | NUMBERS or before.isdigit()
        plural = proposal.operation == "NNS" or (proposal.operation != "NN" and "NNS" in tags_of(lower))
        form = f"the {'plural' if plural else 'singular'} '{new}'"
        return (
            f"After '{before}', use {form}"
            if counts and before.lower() != "the" and is_word(old)
            else f"Use {form}, not '{old}'"
        )
    if rule in ("verb-form", "tense"):
        return _verb(reading, proposal, rule, old, new)
    if proposal.operation in _WORD_FORMS:
        return f"Use {_WORD_FORMS[proposal.operation]} '{new}' here, not '{old}'"
    return None


def _verb(reading: Reading, proposal: Proposal, rule: str, old: str, new: str) -> str | None:
    tags, governor = tags_of(new.lower()), governing_word(reading, proposal.start)
    if old.lower() == "of":
        return f"After '{governor or reading.word(proposal.start - 1)}', write 'have', not 'of'"
    if governor and rule == "verb-form":
        takes_participle = governor in "have has had having be am is are was were been being".split()
        order = ("VBG", "VBN", "VB") if takes_participle else ("VBG", "VB", "VBN")
        form = next((_VERB_FORMS[tag] + " " for tag in order if tag in tags), "")
        # "'d" may be "had" or "would", so it is quoted as written.
        before = reading.word(proposal.start - 1)
        governor = before if before.endswith(("'d", "'s")) else governor
        if governor == "to" and "VBG" in tags:
            governor = f"{reading.word(proposal.start - 2)} to".strip()
        return f"After '{governor}', use {form}'{new}'"
    if "VBD" in tags and (rule == "tense" or not is_word(old) or are_related(old.lower(), new.lower())):
        return f"Use the past tense '{new}' here, not '{old}'"
    if rule == "tense" and tags & {"VB", "VBZ"} and new.lower() not in ("have", "has"):
        return f"Use the present tense '{new}' here, not '{old}'"
    return f"Use the -ing form '{new}' here, not '{old}'" if "VBG" in tags else None


def _spelling(old: str, new: str) -> str:
    if old.replace(" ", "") == new.replace(" ", ""):
        return f"Write '{new}' as {'two words' if ' ' in new else 'one word'} here"
    if not is_word(old):
        return (
            f'"{new}" needs an apostrophe'
            if new.replace("'", "").lower() == old.lower()
            else f"'{old}' is misspelt; write '{new}'"
        )
    if len(parts := expand(new)) > 1:
        full = " ".join(parts).replace("can not", "cannot") + " or has" * new.endswith("'s")
        return f"Write \"{new}\" (short for {full}) here, not '{old}'"
    return f"'{old}' is easily confused with '{new}', which is the word needed here"


def _punctuation(old: str, new: str, before: str, after: str, operation: str) -> str:
    if operation == "possessive" or (old, new) == ("", "'"):
        return f'Show possession with an apostrophe: "{new if old else before + new}"'
    if "possessive" in operation:
        return f"Nothing is owned here, so write '{new}' with no apostrophe"
    place = f"after '{before}'" if before[:1].isalnum() else "here"
    if new == "-":
        return f"Join '{before}' and '{after}' with a hyphen"
    if not new:
        return f"Remove the {_MARKS.get(old, 'mark')} {place}"
    mark = _MARKS.get(new, "mark")
    wanted = f"{'an' if mark[0] in 'ae' else 'a'} {mark}"
    return f"Use {wanted} {place}, not the {_MARKS.get(old, 'mark')}" if old else f"Add {wanted} {place}"

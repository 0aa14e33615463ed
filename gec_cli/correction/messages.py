"""A finding's message: what to change, and why."""

from gec_cli.correction.change import Change, Claim
from gec_cli.correction.patterns import fits
from gec_cli.correction.teaching import reason_for
from gec_cli.english.misspellings import listed_corrections
from gec_cli.english.words import is_word

MARKS = {
    ",": "comma",
    ".": "full stop",
    ";": "semicolon",
    ":": "colon",
    "?": "question mark",
    "!": "exclamation mark",
    "-": "hyphen",
    "'": "apostrophe",
}
_LIKELY = 0.5


def explain(change: Change) -> str:
    if change.message:
        return change.message
    if len(change.parts) == 1:
        # The words around it may have changed only in their capitals.
        (change,) = change.parts
    analysis, kind, before = change.analysis, change.kind, change.before
    old, new = _as_written(change)
    if change.claim == Claim.HINT:
        is_unknown = kind.rule == "spelling"
        return f"'{old}' is not in the dictionary" if is_unknown else f"Check '{old}'. {kind.reason}"
    reason = reason_for(change)
    if kind.condition and change.confidence < _LIKELY and len(change.parts) == 1 and reason == kind.reason:
        return f"{instruction(change)}, if {kind.condition}"
    # Only a pronoun just before the verb is surely its subject, and not in "Ana and I" or "each of you".
    lacks_subject = kind.rule == "agreement" and (
        not fits(change, "SUBJECT_PRONOUNS [_*>_*]") or fits(change, "CC|of _ [_*>_*]")
    )
    if not kind.message or len(change.parts) > 1 or reason != kind.reason or lacks_subject:
        return f"{instruction(change)}. {reason}"
    if kind.name == "misspelling" and not (is_word(old) or listed_corrections(old.lower())):
        # It may be a term that is spelt as its users spell it.
        return f"'{old}' is not in the dictionary; the likeliest spelling is '{new}'"
    # "'d" may be "had" or "would", so it is quoted as written.
    governor = before if before.endswith(("'d", "'s")) else analysis.governor(change.start)
    return kind.message.format(
        old=old,
        new=new,
        first=analysis.word(change.start),
        before=before,
        after=change.after,
        governor=governor,
        sound="vowel" if new.lower() == "an" else "consonant",
        dialect=str(analysis.options.dialect).capitalize(),
    )


def _as_written(change: Change) -> tuple[str, str]:
    if change.text is None:
        return " ".join(change.old), " ".join(change.new).replace(" -", "-").replace("- ", "-")
    tokens = change.analysis.tokens
    return change.analysis.sentence.text[tokens[change.start].start : tokens[change.end - 1].end], change.text


def instruction(change: Change) -> str:
    """What to change, without the reason."""
    old, new = _as_written(change)
    before, after = change.before, change.after
    place = f"after '{before}'" if before[:1].isalnum() else "here"
    if not old and new == "-":
        return f"Join '{before}' and '{after}' with a hyphen"
    if not new:
        return f"Remove the {MARKS[old]} {place}" if old in MARKS else f"Leave out '{old}'"
    if new in MARKS:
        mark = f"{'an' if MARKS[new][0] in 'ae' else 'a'} {MARKS[new]}"
        place = f"in place of '{old}'" if old[:1].isalnum() else place
        return f"Use {mark} {place}" if old else f"Add {mark} {place}"
    if old:
        return f"Use '{new}', not '{old}'"
    leads = after.isalnum() and (change.kind.rule in ("article", "verb-form") or not before.isalpha())
    return f"Add '{new}' before '{after}'" if leads else f"Add '{new}' {place}"

"""A finding's message: what to change, and why."""

from gec_cli.correction.change import Change, Claim
from gec_cli.english.grammar import SUBJECT_PRONOUNS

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


def explain(change: Change) -> str:
    if change.message:
        return change.message
    if len(change.parts) == 1:
        # The words around it may have changed only in their capitals.
        (change,) = change.parts
    analysis, kind, before = change.analysis, change.kind, change.before
    old, new = _as_written(change)
    if change.claim == Claim.HINT:
        return (
            f"'{old}' is not in the dictionary"
            if kind.rule == "spelling"
            else f"Check '{old}'. {kind.reason}"
        )
    if not kind.message or len(change.parts) > 1:
        return f"{instruction(change)}. {kind.reason}"
    # "'d" may be "had" or "would", so it is quoted as written.
    governor = before if before.endswith(("'d", "'s")) else analysis.governor(change.start)
    if kind.name == "gerund-after-preposition" and governor == "to":
        governor = f"{analysis.word(change.start - 2)} to".strip()
    return kind.message.format(
        old=old,
        new=new,
        first=analysis.word(change.start),
        before=before,
        after=change.after,
        governor=governor,
        subject=f"the subject '{before}'" if before.lower() in SUBJECT_PRONOUNS else "its subject",
        sound="vowel" if new.lower() == "an" else "consonant",
        dialect=str(analysis.options.dialect).capitalize(),
    )


def _as_written(change: Change) -> tuple[str, str]:
    if change.text is None:
        return " ".join(change.old), " ".join(change.new).replace(" - ", "-")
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
        return f"Remove the {_MARKS[old]} {place}" if old in _MARKS else f"Leave out '{old}'"
    if new in _MARKS and not old[:1].isalnum():
        mark = f"{'an' if _MARKS[new][0] in 'ae' else 'a'} {_MARKS[new]}"
        return f"Use {mark} {place}" if old else f"Add {mark} {place}"
    if old:
        return f"Use '{new}', not '{old}'"
    leads = after.isalnum() and (change.kind.rule == "article" or not before.isalpha())
    return f"Add '{new}' before '{after}'" if leads else f"Add '{new}' {place}"

"""Words that the detector is sure are wrong, for which no fix is known."""

from gec_cli.correction.edits import Edit, Reading
from gec_cli.correction.explanations import explain_doubt
from gec_cli.correction.scope import is_headline
from gec_cli.detector.operations import UNLISTED
from gec_cli.english.words import is_word


def doubt(reading: Reading, index: int, guess: str | None) -> Edit | None:
    """`guess` is the rule of the likeliest fix, if any was proposed."""
    token, suspect = reading.tokens[index], reading.prediction.suspects.get(index)
    if not suspect:
        return None
    unlisted = token.text.isalpha() and not is_word(token.text)
    if (unlisted and not token.text.islower() and not reading.starts_sentence(index)) or (
        is_headline(reading) and not unlisted
    ):
        return None
    if not token.text[0].isalpha() and not guess:
        return None
    operations = {name: chance for name, chance in suspect.operations.items() if name != "keep"}
    likeliest = max(operations, key=operations.__getitem__, default="")
    knows_word = likeliest == "replace" and any(
        chance > 0.5 and new != UNLISTED for new, chance in suspect.replacements.items()
    )
    if unlisted:
        rule = "spelling"
    elif suspect.missing > sum(operations.values()):
        rule = "missing-word"
    elif not guess and (likeliest in ("capitalize", "lowercase") or knows_word):
        # The heads' fix was ruled out of scope, and the doubt goes with it.
        return None
    else:
        rule = guess or "other"
    error, message = reading.prediction.error[index], explain_doubt(token.text, rule)
    return Edit(token.start, token.end, None, rule, message, error, False, (("detector", error),))

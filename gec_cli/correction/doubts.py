"""Words that the detector is sure are wrong, for which no fix is known."""

from collections.abc import Iterator

from gec_cli.correction.edits import Edit, Reading
from gec_cli.correction.evidence import Features, evidence, logit
from gec_cli.correction.explanations import explain_doubt
from gec_cli.correction.scope import is_headline
from gec_cli.detector.operations import UNLISTED
from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.english.words import is_word

# Below this error probability, no doubter would be sure.
_LEAST_ERROR = 0.3


def doubter_features(reading: Reading) -> Iterator[tuple[int, Features]]:
    """For each word that the detector suspects, what speaks for its being wrong."""
    for index, suspect in reading.prediction.suspects.items():
        if (word := reading.word(index)) and reading.prediction.error[index] >= _LEAST_ERROR:
            features = evidence(reading, index, index + 1) | {
                "needed": logit(1 - suspect.operations.get("keep", 0) * (1 - suspect.missing)),
                "missing": suspect.missing,
                "comma": suspect.missing * suspect.insertions.get(",", 0),
                "deletion": suspect.operations.get("delete", 0),
                "replacement": suspect.operations.get("replace", 0),
                "mark": float(not word[0].isalpha()),
                "unlisted": float(word.isalpha() and not is_word(word)),
                "function word": float(word.lower() in FUNCTION_WORDS),
            }
            yield index, features


def doubt(reading: Reading, index: int, chance: float, guess: str | None) -> Edit | None:
    """`guess` is the rule of the likeliest fix, if any was proposed."""
    token, suspect = reading.tokens[index], reading.prediction.suspects[index]
    unlisted = token.text.isalpha() and not is_word(token.text)
    if (unlisted and not token.text.islower() and not reading.starts_sentence(index)) or (
        is_headline(reading) and not unlisted
    ):
        return None
    if not token.text[0].isalpha() and not guess:
        return None
    operations = {name: share for name, share in suspect.operations.items() if name != "keep"}
    likeliest = max(operations, key=operations.__getitem__, default="")
    knows_word = likeliest == "replace" and any(
        share > 0.5 and new != UNLISTED for new, share in suspect.replacements.items()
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
    return Edit(token.start, token.end, None, rule, message, chance, False, (("detector", error),))

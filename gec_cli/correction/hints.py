"""Words that are probably wrong, for which no fix is likely enough. Faint guesses go with them."""

from collections.abc import Iterator

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.correction.choosing import Review, splices
from gec_cli.correction.edits import Edit
from gec_cli.correction.messages import explain
from gec_cli.correction.policy import PLAUSIBLE
from gec_cli.correction.policy.scope import in_scope, is_headline
from gec_cli.correction.scoring import Features, doubter_features, probability
from gec_cli.correction.suspicions import suspicion
from gec_cli.correction.teaching import reason_for
from gec_cli.detector.operations import UNLISTED
from gec_cli.english.coinages import is_derived, is_rare_word
from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.english.words import is_word


def hints(review: Review, doubter: Features) -> Iterator[Edit]:
    analysis, thresholds = review.analysis, review.thresholds
    found = {c.start: c for c in review.changes if c.claim == Claim.HINT and c.confidence >= thresholds.edit}
    for index, features in doubter_features(analysis):
        if index not in found and (chance := probability(features, doubter)) >= thresholds.detect:
            best = next(iter(review.others(index, index + 1)), None)
            if hint := _hint(analysis, index, best if best and best.confidence >= PLAUSIBLE / 2 else None):
                hint.confidence = chance
                hint.scores = {"detector": analysis.prediction.error[index], "doubt": chance}
                found[index] = hint
    for hint in found.values():
        if in_scope(hint) and (kind := hint.kind).rule in analysis.options.rules:
            start, end = analysis.tokens[hint.start].start, analysis.tokens[hint.end - 1].end
            guesses = splices([one for one in review.others(hint.start, hint.end) if not one.adds_comma])
            scores = tuple(hint.scores.items())
            yield Edit(
                start,
                end,
                None,
                kind.rule,
                explain(hint),
                hint.confidence,
                False,
                scores,
                kind.name,
                None,
                guesses,
            )


def _hint(analysis: Analysis, index: int, guess: Change | None) -> Change | None:
    word, suspect = analysis.word(index), analysis.prediction.suspects[index]
    hint = Change(analysis, index, index + 1, (word,), claim=Claim.HINT)
    if word.isalpha() and not is_word(word):
        hint.named = "unknown-word"
        may_be_name = not word.islower() and not analysis.starts_sentence(index)
        # The speller reports a word of known parts only where a likelier one is near.
        return None if may_be_name or is_derived(word.lower()) or is_rare_word(word.lower()) else hint
    if is_headline(analysis) or (guess.adds_comma if guess else not word[0].isalpha()):
        return None
    operations = {name: share for name, share in suspect.operations.items() if name != "keep"}
    likeliest = max(operations, key=operations.__getitem__, default="")
    knows_word = any(share > 0.5 and new != UNLISTED for new, share in suspect.replacements.items())
    if guess and guess.confidence >= PLAUSIBLE:
        # A faint guess at a word of other meaning would mislead, unless it is a look-alike with a reason.
        is_wild = (
            guess.kind.name in ("wrong-word", "omitted-word")
            and not FUNCTION_WORDS.issuperset(map(str.lower, guess.old + guess.new))
            and (reason_for(guess) == guess.kind.reason or word[0] != guess.new[0][0])
        )
        hint.named = guess.kind.name
        hint.message = suspicion(hint, suspect) if is_wild else f"Possibly wrong. {explain(guess)}"
    elif suspect.missing > sum(operations.values()):
        hint.named, hint.message = "omitted-word", suspicion(hint, suspect)
    elif guess or not (likeliest in ("capitalize", "lowercase") or (likeliest == "replace" and knows_word)):
        hint.named, hint.message = "unclear-error", suspicion(hint, suspect)
    # Otherwise the heads' fix was out of scope, and the hint goes with it.
    return hint if hint.named else None

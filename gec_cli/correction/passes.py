"""Sentences that changed go round again, until they stop changing."""

from collections.abc import Iterable

from gec_cli.correction.composer import Draft
from gec_cli.correction.edits import Edit
from gec_cli.correction.engines import Engine
from gec_cli.correction.review import Reviewer
from gec_cli.text.language import is_english
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import tokenize

MOST_PASSES = 7


def correct_sentences(
    sentences: Iterable[Sentence], engine: Engine, reviewer: Reviewer
) -> dict[Sentence, list[Edit]]:
    done: dict[Sentence, list[Edit]] = {sentence: [] for sentence in sentences}
    histories = {s: [Draft(s.text, s.text)] for s in done if is_english(tokenize(s.text))}
    # Sentences that have come back to an earlier text, and so would change for ever.
    circling: set[Sentence] = set()
    for remaining in reversed(range(MOST_PASSES)):
        current = [sentence._replace(text=history[-1].text) for sentence, history in histories.items()]
        readings = engine.read(current, reviewer.options.dialect)
        for (sentence, history), reading in zip(list(histories.items()), readings, strict=True):
            edits = reviewer.review(reading, may_fix=remaining > 0 and sentence not in circling)
            if not edits or not edits[0].safe:
                done[sentence] = histories.pop(sentence)[-1].edits(edits)
                continue
            draft = history[-1].revised(edits)
            texts = [earlier.text for earlier in history]
            if draft.text in texts:
                del history[texts.index(draft.text) + 1 :]
                circling.add(sentence)
            else:
                history.append(draft)
    return done

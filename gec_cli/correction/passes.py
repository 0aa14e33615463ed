"""Sentences that changed go round again, until they stop changing."""

from collections.abc import Iterable

from gec_cli.correction.composer import Draft
from gec_cli.correction.edits import Edit, Reading
from gec_cli.correction.engines import Engine
from gec_cli.correction.reconsidering import reconsider
from gec_cli.correction.review import Reviewer
from gec_cli.text.language import is_prose
from gec_cli.text.sentences import Sentence

MOST_PASSES = 7


def correct_sentences(
    sentences: Iterable[Sentence], engine: Engine, reviewer: Reviewer
) -> dict[Sentence, list[Edit]]:
    done: dict[Sentence, list[Edit]] = {sentence: [] for sentence in sentences}
    histories = {s: [Draft(s.text, s.text)] for s in done if is_prose(s.text)}
    # Sentences that have come back to an earlier text, and so would change for ever.
    circling: set[Sentence] = set()
    originals: dict[Sentence, Reading] = {}
    for remaining in reversed(range(MOST_PASSES)):
        current = [sentence._replace(text=history[-1].text) for sentence, history in histories.items()]
        readings = engine.read(current, reviewer.options.dialect)
        for (sentence, history), reading in zip(list(histories.items()), readings, strict=True):
            edits = reviewer.review(reading, may_fix=remaining > 0 and sentence not in circling)
            if not edits or not edits[0].safe:
                original = originals.pop(sentence, reading)
                done[sentence] = [
                    reconsider(original, edit) for edit in histories.pop(sentence)[-1].edits(edits)
                ]
                continue
            originals.setdefault(sentence, reading)
            draft = history[-1].revised(edits)
            texts = [earlier.text for earlier in history]
            if draft.text in texts:
                del history[texts.index(draft.text) + 1 :]
                circling.add(sentence)
            else:
                history.append(draft)
    return done

"""A fix made over several passes is judged and explained again as one, against what the user wrote."""

from gec_cli.correction.edits import Edit, Proposal, Reading
from gec_cli.correction.explanations import explain
from gec_cli.correction.rules import rule_of
from gec_cli.correction.safety import keeps_meaning
from gec_cli.detector.operations import REWRITES
from gec_cli.english.words import is_word
from gec_cli.text.alignment import changes
from gec_cli.text.tokens import tokenize, tokens_within


def reconsider(original: Reading, edit: Edit) -> Edit:
    """Two safe steps can make an unsafe one: "fith" to "with", and then to nothing."""
    if edit.passes == 1:
        return edit
    start, end = tokens_within(original.tokens, edit.start, edit.end)
    old, new = original.words[start:end], [token.text for token in tokenize(edit.text or "")]
    steps = [Proposal(start, end, tuple(new), "move", 1.0)]
    is_move = set(old) == set(new) and list(dict.fromkeys(old)) != list(dict.fromkeys(new))
    if not is_move:
        steps = [
            Proposal(start + a, start + b, tuple(new[c:d]), _operation(old[a:b], new[c:d], edit.rule), 1.0)
            for a, b, c, d in changes(old, new)
        ]
    rules = [rule_of(original, step) for step in steps]
    return edit._replace(
        message="; ".join(map(explain, [original] * len(steps), steps, rules)) or edit.message,
        safe=all(keeps_meaning(original, step) for step in steps),
    )


def _operation(old: list[str], new: list[str], rule: str) -> str:
    if len(old) != 1 or len(new) != 1 or not old[0][0].isalpha():
        return "replace"
    names = [name for name, rewrite in REWRITES.items() if rewrite(old[0]) == new[0]]
    # "walks" is a plural only if the last pass took it for one.
    names.sort(key=lambda name: name.startswith("NN") != (rule == "noun-number"))
    return names[0] if names else "replace" if is_word(old[0]) else "respell"

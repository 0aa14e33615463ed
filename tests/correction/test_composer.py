from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from gec_cli.correction.composer import Draft
from gec_cli.correction.edits import Edit
from gec_cli.detector.subwords import Encoding
from gec_cli.detector.windows import WINDOW, batches, windows
from gec_cli.text.finding import Splice, splice


def edit(start, end, text, message="m"):
    return Edit(start, end, text, "other", message, 0.9, True)


def applied(text, edits):
    return splice(text, [Splice(*edit[:3]) for edit in edits])


def test_a_fix_of_a_fix_is_one_finding():
    draft = (
        Draft("he goo home", "he goo home")
        .revised([edit(3, 6, "go", "spelling")])
        .revised([edit(3, 5, "goes", "agreement")])
    )
    assert draft.edits([]) == [edit(3, 6, "goes", "agreement")._replace(passes=2)]


def test_a_fix_that_is_undone_leaves_no_finding():
    assert Draft("a b", "a b").revised([edit(1, 1, ",")]).revised([edit(1, 2, "")]).edits([]) == []


def test_advice_is_placed_in_the_original():
    draft = Draft("a cat dgo", "a cat dgo").revised([edit(0, 1, "the")])
    assert [found[:2] for found in draft.edits([edit(8, 11, None), edit(0, 3, None)])] == [(0, 1), (6, 9)]


def test_only_a_hint_may_touch_a_fix():
    draft = Draft("in of dgo", "in of dgo").revised([edit(3, 6, "")])
    assert [found[:3] for found in draft.edits([edit(3, 6, None)])] == [(3, 6, ""), (6, 9, None)]
    assert [found[:3] for found in draft.edits([edit(3, 6, "dog")])] == [(3, 6, "")]


@given(st.text("abc ", max_size=20), st.data())
def test_composed_edits_give_the_last_text(original, data):
    draft, text = Draft(original, original), original
    for _ in range(3):
        cuts = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=6)))
        spans = [(a, data.draw(st.sampled_from([a, b]))) for a, b in zip(cuts[::2], cuts[1::2], strict=False)]
        fixes = [edit(*span, data.draw(st.text("xy", max_size=3))) for span in spans]
        draft, text = draft.revised(fixes), applied(text, fixes)
        edits = draft.edits([])
        assert draft.text == applied(original, edits) == text
        assert all(first.end < second.start for first, second in pairwise(edits))


@given(st.lists(st.integers(1, 10), min_size=1, max_size=200))
def test_windows_answer_for_every_token_once(lengths):
    firsts = [1]
    for length in lengths:
        firsts.append(firsts[-1] + length)
    found = list(windows(0, Encoding(list(range(firsts[-1] + 1)), firsts)))
    assert [window.ids[position] for window in found for position in window.positions] == firsts
    assert all(len(window.ids) <= WINDOW for window in found)
    grouped = list(batches(found, 768))
    assert sorted(window for batch in grouped for window in batch) == sorted(found)
    assert all(len({len(window.ids) for window in batch}) == 1 for batch in grouped)

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from marked_changes import analysed

from gec_cli.correction.change import Change
from gec_cli.correction.drafts import Draft
from gec_cli.correction.edits import Edit
from gec_cli.detector.subwords import Encoding
from gec_cli.detector.windows import WINDOW, batches, windows
from gec_cli.text.finding import splice


def revised(draft, *changes):
    analysis = analysed(draft.text)
    return draft.revised([Change(analysis, start, end, tuple(new.split())) for start, end, new in changes])


def start(text):
    return Draft.of(analysed(text))


def test_a_fix_of_a_fix_is_one_change_to_what_was_written():
    draft = revised(revised(start("he goo home"), (1, 2, "go")), (1, 2, "goes"))
    (revision,) = draft.revisions
    assert draft.splice(revision) == (3, 6, "goes")
    assert (draft.change(revision).old, draft.change(revision).new) == (("goo",), ("goes",))


def test_a_fix_that_is_undone_leaves_no_revision():
    assert revised(revised(start("so we"), (1, 1, ",")), (1, 2, "")).revisions == []


def test_later_edits_are_traced_to_the_base_unless_they_overlap():
    draft = revised(start("one cat dgo"), (0, 1, "every"))
    edits = [Edit(*span, None, "other", "", 0.9, False) for span in [(0, 5), (10, 13)]]
    assert [edit[:2] for edit in draft.traced(edits)] == [(8, 11)]


WORDS = st.sampled_from("cat dog go goes the a apple , .".split())


@given(st.lists(WORDS, min_size=1, max_size=12), st.data())
def test_the_revisions_give_the_last_text(words, data):
    draft = start(original := " ".join(["we", *words]))
    for _ in range(3):
        places = sorted(data.draw(st.sets(st.sampled_from(range(1, len(draft.tokens) + 1, 4)), max_size=3)))
        spans = [(at, min(at + data.draw(st.integers(0, 1)), len(draft.tokens))) for at in places]
        changes = [(a, b, data.draw(WORDS if a == b else WORDS | st.just(""))) for a, b in spans]
        analysis = analysed(draft.text)
        if analysis.tokens != draft.tokens:
            break
        draft = revised(draft, *changes)
        splices = [draft.splice(revision) for revision in draft.revisions]
        assert splice(original, splices) == draft.text
        assert all(first.end <= second.start for first, second in pairwise(splices))
        assert all(draft.text[token.start : token.end] == token.text for token in draft.tokens)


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

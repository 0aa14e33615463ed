import random
from itertools import count

import pytest
from word_samples import (
    BOLD,
    BREAK,
    EQUATION,
    NOTE,
    PICTURE,
    TAB,
    W,
    assert_sound,
    body_of,
    changed,
    control,
    docx,
    earlier,
    field,
    link,
    own_changes,
    paragraph,
    run,
    table,
    text_box,
    unzipped,
)

from gec_cli.text.docx import read_docx
from gec_cli.text.finding import Splice, splice


def tracked(contents, before, old, new):
    original = docx(paragraph(*contents))
    corrected = changed(original, before, old, new)
    assert_sound(original, corrected)
    return body_of(corrected).find(f".//{W}p")


def outline(parent):
    return [(element.tag.rpartition("}")[2], "".join(element.itertext())) for element in parent]


def test_a_split_word_is_one_deletion_and_one_insertion_that_looks_like_most_of_it():
    result = tracked(["I re", run("cieve", BOLD), " it."], "I ", "recieve", "receive")
    assert outline(result) == [("r", "I "), ("del", "recieve"), ("ins", "receive"), ("r", " it.")]
    assert result.find(f"{W}ins/{W}r/{W}rPr/{W}b") is not None


def test_an_earlier_insertion_is_divided_around_the_new_text():
    result = tracked([earlier("ins", 1, "See teh end.")], "See ", "teh", "the")
    assert outline(result) == [("ins", "See teh"), ("ins", "the"), ("ins", " end.")]
    assert [change.get(W + "author") for change in result] == ["Ann", "gec", "Ann"]
    assert result[0].get(W + "id") == "1"
    assert outline(result[0]) == [("r", "See "), ("del", "teh")]


@pytest.mark.parametrize(
    ("thing", "shown"),
    [
        (link(run("it", BOLD)), "it"),
        (field("HYPERLINK x", run("it", BOLD)), "it"),
        (field("CITATION a", run("(Lee)", BOLD)), "(Lee)"),
        (control("<w:citation/>", "(Lee)"), "(Lee)"),
        (run("ls", '<w:rStyle w:val="Code"/>'), "ls"),
        (EQUATION, "x=teh"),
        (PICTURE, "[picture]"),
    ],
)
def test_new_text_at_an_edge_goes_outside_and_looks_like_the_prose(thing, shown):
    first = tracked([thing, run(" is here", "<w:i/>")], "", "", "The ")[0]
    last = tracked([run("See ", "<w:i/>"), thing], "See " + shown, "", ".")[-1]
    for insertion in (first, last):
        assert insertion.tag == W + "ins"
        assert [setting.tag for setting in insertion.find(f"{W}r/{W}rPr")] == [W + "i"]


def test_a_full_stop_goes_before_a_footnote_mark():
    assert [tag for tag, _ in outline(tracked(["It ends", NOTE], "ends", "", "."))] == ["r", "ins", "r"]


def test_both_copies_of_a_text_box_change():
    result = tracked(["Body", text_box(paragraph("teh box"))], "", "teh", "the")
    assert ["".join(change.itertext()) for change in own_changes(result, "ins")] == ["the", "the"]


def test_only_changed_parts_are_rewritten_and_numbers_are_new_in_all_of_them():
    original = docx(
        paragraph("Fine."),
        header=paragraph("teh top"),
        comments=f'<w:comment w:id="1">{paragraph(earlier("ins", 2, "Hm"))}</w:comment>',
    )
    before, after = unzipped(original), unzipped(changed(original, "", "teh", "the"))
    assert list(before) == list(after)
    assert [name for name in before if before[name] != after[name]] == ["word/header.xml"]
    assert b'w:id="1"' not in after["word/header.xml"] and b'w:id="2"' not in after["word/header.xml"]


def test_no_splices_give_the_same_bytes_and_writing_does_not_use_the_file_up():
    original = docx(paragraph("teh end"))
    word = read_docx(original)
    word.with_tracked_changes([Splice(0, 3, "a")])
    assert word.with_tracked_changes([]) == original
    assert read_docx(word.with_tracked_changes([Splice(4, 7, "top")])).document.text == "teh top\n"


def test_typed_text_cannot_break_the_xml():
    corrected = changed(docx(paragraph("a b")), "a ", "b", "<w:p>&\x00\n!")
    assert read_docx(corrected).document.text == "a <w:p>&  !\n"


@pytest.mark.parametrize("spans", [[(0, 3)], [(2, 5)], [(0, 1), (0, 1)], [(99, 99)]])
def test_splices_outside_the_prose_are_a_fault_of_the_caller(spans):
    word = read_docx(docx(paragraph("a", TAB, "b"), paragraph("c")))
    with pytest.raises(ValueError, match="splice"):
        word.with_tracked_changes([Splice(*span, "x") for span in spans])


def random_contents(rng, numbers, depth=0):
    def words():
        return "".join(
            rng.choices(["the ", "ca", "t ", "é", "😀", " ", "&", ". ", "Dog"], k=rng.randint(1, 4))
        )

    def inner():
        return random_contents(rng, numbers, depth + 1)

    def bookmark():
        number = next(numbers)
        return f'<w:bookmarkStart w:id="{number}"/><w:bookmarkEnd w:id="{number}"/>'

    makers = [
        *[lambda: run(words(), rng.choice(["", BOLD, "<w:i/>"]))] * 6,
        lambda: run(
            words(), rng.choice(['<w:vertAlign w:val="superscript"/>', "<w:noProof/>", "<w:vanish/>"])
        ),
        lambda: run(words(), f'<w:rPrChange w:id="{next(numbers)}" w:author="Ann"><w:rPr/></w:rPrChange>'),
        lambda: "<w:r><w:t>one</w:t><w:tab/><w:t>two</w:t><w:br/><w:t>three</w:t></w:r>",
        lambda: rng.choice([TAB, BREAK, NOTE, PICTURE, EQUATION]),
        lambda: earlier(
            rng.choice(["ins", "del", "moveTo"]), next(numbers), run(words()), run(words(), BOLD)
        ),
        bookmark,
    ]
    if depth < 2:
        makers += [
            lambda: link(*inner()),
            lambda: field(rng.choice(["HYPERLINK x", "CITATION"]), *inner()),
            lambda: control(rng.choice(["", "<w:citation/>"]), *inner()),
            lambda: text_box(paragraph(words(), words())),
        ]
    return [rng.choice(makers)() for _ in range(rng.randint(1, 7 - 2 * depth))]


def random_splices(rng, document):
    reached = -1
    for piece in (piece for block in document.blocks for piece in block.pieces):
        for _ in range(2):
            start = end = rng.choice([piece.start, piece.end])
            if piece.verbatim:
                start, end = sorted(rng.choice([start, rng.randint(piece.start, piece.end)]) for _ in "ab")
            if start >= reached:
                yield Splice(start, end, rng.choice(["", "x", " new ", "<&>"]))
                reached = max(end, start + 1)


@pytest.mark.parametrize("seed", range(5))
def test_any_splices_can_be_accepted_or_rejected(seed):
    rng = random.Random(seed)
    for _ in range(40):
        numbers = count(1)
        first, cell, last = (paragraph(*random_contents(rng, numbers)) for _ in range(3))
        original = data = docx(first, table(cell), last)
        # The second round edits the changes of the first.
        for _ in range(2):
            word = read_docx(data)
            splices = list(random_splices(rng, word.document))
            data = word.with_tracked_changes(splices)
            assert read_docx(data).document.text == splice(word.document.text, splices)
            assert_sound(original, data)

"""Every finding reaches the file, with its reason."""

import random
from io import BytesIO

import docx as python_docx
import pytest
from lxml import etree
from word_samples import (
    BOLD,
    EQUATION,
    NOTE,
    TAB,
    W,
    body_of,
    control,
    docx,
    earlier,
    field,
    link,
    paragraph,
    run,
    text_box,
    unzipped,
)

from gec_cli.text.docx import read_docx
from gec_cli.text.finding import Alternative, Finding, Splice, apply

FOOTNOTE = f'<w:footnote w:id="2">{paragraph("A big end.")}</w:footnote>'


def finding(text, start, end, new, safe=False, **details):
    splices = () if new is None else (Splice(start, end, new),)
    return Finding(
        start, end, 1, 1, text[start:end], new, safe, "other", "Why.", 1.0, splices=splices, **details
    )


def at(word, old, new, **details):
    text = word.document.text
    return finding(text, text.index(old), text.index(old) + len(old), new, **details)


def comments(data):
    """The words that each comment covers, and what it says."""
    parts, covered, opened = unzipped(data), {}, set()
    said = {
        comment.get(W + "id"): " ".join(comment.itertext())
        for comment in etree.fromstring(parts["word/comments.xml"])
    }
    for element in etree.fromstring(parts["word/document.xml"]).iter():
        number = element.get(W + "id")
        if element.tag == W + "commentRangeStart":
            covered[number] = ""
            opened.add(number)
        elif element.tag == W + "commentRangeEnd":
            opened.remove(number)
        elif element.tag in (W + "t", W + "delText"):
            covered |= {number: covered[number] + element.text for number in opened}
    assert not opened
    return [(words, said[number]) for number, words in covered.items()]


def test_a_change_has_its_reason_and_an_offer_its_fixes():
    essay, saved = python_docx.Document(), BytesIO()
    essay.add_paragraph("See teh big end of of it.")
    essay.save(saved)
    word = read_docx(saved.getvalue())
    others = (Alternative("long", ()),)
    reviewed = word.reviewed(
        [
            at(word, "teh", "the", safe=True),
            at(word, "big", "far", alternatives=others, held_back="it changes a name"),
            at(word, "end", None),
            at(word, "of ", ""),
        ]
    )
    assert read_docx(reviewed).document.text == "See the big end of of it.\n"
    assert comments(reviewed) == [
        ("tehthe", "Why."),
        ("big", "Why. Suggestion: write “far”, or write “long”. Left to you, as it changes a name."),
        ("end", "Why."),
        ("of ", "Why. Suggestion: remove “of”."),
    ]
    assert [comment.author for comment in python_docx.Document(BytesIO(reviewed)).comments] == ["gec"] * 4


def test_a_second_run_adds_only_new_comments():
    word = read_docx(docx(paragraph("A big end."), paragraph("A big start.")))
    first, second = at(word, "big", "far"), finding(word.document.text, 13, 16, "far")
    once = word.reviewed([first])
    assert read_docx(once).reviewed([first]) == once
    assert len(comments(read_docx(once).reviewed([first, second]))) == 2


def test_other_comments_are_kept():
    note = f'<w:comment w:id="1" w:author="Ann">{paragraph("Nice.")}</w:comment>'
    word = read_docx(docx(paragraph("A big end."), comments=note))
    written = etree.fromstring(unzipped(word.reviewed([at(word, "big", None)]))["word/comments.xml"])
    assert [(each.get(W + "id"), "".join(each.itertext())) for each in written] == [
        ("1", "Nice."),
        ("2", "Why."),
    ]


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (docx(paragraph("Body."), header=paragraph("A big end.")), "the header"),
        (docx(paragraph("Body.", text_box(paragraph("A big end.")))), "a text box"),
        (docx(paragraph("Body.", NOTE), footnotes=FOOTNOTE), "a footnote"),
    ],
    ids=["header", "text box", "footnote"],
)
def test_where_word_takes_no_comment_it_goes_on_the_body(data, place):
    word = read_docx(data)
    reviewed = word.reviewed([at(word, "big", None)])
    assert comments(reviewed) == [("", f"In {place}, at “big”: Why.")]
    assert len(body_of(reviewed).findall(f"{W}body/{W}p/{W}r/{W}commentReference")) == 1
    assert read_docx(reviewed).reviewed([at(word, "big", None)]) == reviewed


def test_comments_anywhere_leave_the_text_whole():
    rng = random.Random(0)
    kinds = [run, lambda text: run(text, BOLD), link, lambda text: control("", text)]
    kinds += [lambda text: field("HYPERLINK x", text), lambda text: earlier("ins", 90, text)]
    for _ in range(150):
        contents = [rng.choice(kinds)("ab cd ") for _ in range(4)]
        word = read_docx(docx(paragraph(*contents, rng.choice([TAB, EQUATION, "."]))))
        edges = sorted(rng.choices(range(25), k=6))
        spans = dict(zip(edges[::2], edges[1::2], strict=True)).items()
        findings = [finding(word.document.text, *span, "X", safe=rng.random() < 0.5) for span in spans]
        reviewed = word.reviewed(findings)
        assert read_docx(reviewed).document.text == apply(word.document.text, findings)
        assert len(comments(reviewed)) == len(findings)
        assert not body_of(reviewed).findall(f".//{W}ins//{W}commentReference")

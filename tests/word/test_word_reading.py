import pytest
from word_samples import (
    BOLD,
    BREAK,
    EQUATION,
    MAIN,
    NOTE,
    PICTURE,
    TAB,
    changed,
    control,
    docx,
    earlier,
    field,
    field_mark,
    field_start,
    link,
    paragraph,
    run,
    table,
    text_box,
    unzipped,
    zipped,
)

from gec_cli.text.document import Role
from gec_cli.text.docx import read_docx
from gec_cli.text.tokens import PLACEHOLDER

FRENCH = '<w:lang w:val="fr-FR"/>'
RAISED = '<w:vertAlign w:val="superscript"/>'
HINTS = [FRENCH, "<w:noProof/>", '<w:rFonts w:ascii="Courier New"/>']


def document(*body, **others):
    return read_docx(docx(*body, **others)).document


def prose(*body, **others):
    return [block.text.replace(PLACEHOLDER, "§") for block in document(*body, **others).blocks]


@pytest.mark.parametrize(
    ("middle", "shown", "read"),
    [
        (field("ADDIN ZOTERO_ITEM", "(Teh, ", "2020)"), "(Teh, 2020)", "§"),
        (field("IF", field("HYPERLINK x", "teh")), "teh", "§"),
        (
            field_mark("begin")
            + field("REF a", "inner")
            + field_mark("separate")
            + run("7")
            + field_mark("end"),
            "7",
            "§",
        ),
        (field("XE entry") + run("it"), "it", "it"),
        (field(" HYPERLINK x", "this page"), "this page", "this page"),
        (f'<w:fldSimple w:instr="REF a">{run("Table 1")}</w:fldSimple>', "Table 1", "§"),
        (link("this page"), "this page", "this page"),
        (control("<w:text/>", "my words"), "my words", "my words"),
        (control("<w:citation/>", "(Teh)"), "(Teh)", "§"),
        (control('<w:lock w:val="sdtContentLocked"/>', "teh"), "teh", "§"),
        (control("<w:dataBinding/>", "teh"), "teh", "§"),
        (EQUATION, "x=teh", "§"),
        (PICTURE, "[picture]", "§"),
        (run("teh", '<w:rStyle w:val="VerbatimChar"/>'), "teh", "§"),
        (run("it") + run("3,4", RAISED) + NOTE, "it3,4", "it"),
        (run("1") + run("st", RAISED), "1st", "1st"),
        (run("it") + run(" teh", "<w:vanish/>"), "it", "it"),
        (run("it", '<w:vanish w:val="0"/>'), "it", "it"),
        (earlier("del", 1, "old") + earlier("ins", 2, "new"), "new", "new"),
        (earlier("moveFrom", 1, "old") + earlier("moveTo", 2, "new"), "new", "new"),
        (
            "<w:r><w:t>e</w:t><w:noBreakHyphen/><w:t>ma</w:t><w:softHyphen/><w:t>il</w:t></w:r>",
            "e‑mail",
            "e‑mail",
        ),
        ("<w:r><w:t> it </w:t></w:r>", "it", "it"),
        (run("a\nb"), "a b", "a b"),
        *((run("mot", hint), "mot", "§") for hint in HINTS),
        (run("it") + run(", ", FRENCH) + run("too"), "it, too", "it, too"),
        (run("it", '<w:lang w:val="en-GB" w:eastAsia="ja-JP"/>'), "it", "it"),
    ],
)
def test_what_is_shown_and_what_is_read(middle, shown, read):
    body = paragraph("We saw ", middle, " there.")
    assert document(body).text == f"We saw {shown} there.\n"
    assert prose(body) == [f"We saw {read} there."]


def test_split_runs_are_one_piece():
    body = paragraph("I rec", '<w:proofErr w:type="spellStart"/>', run("ie", BOLD), link("ve it."))
    assert document(body) == document(paragraph("I recieve it."))


@pytest.mark.parametrize("hint", HINTS)
def test_a_hint_on_most_of_the_text_is_not_trusted(hint):
    assert prose(paragraph(run("This is English all the same. ", hint), "Yes.")) == [
        "This is English all the same. Yes."
    ]


def test_english_marked_in_a_file_whose_default_is_not():
    styles = f"<w:docDefaults><w:rPrDefault><w:rPr>{FRENCH}</w:rPr></w:rPrDefault></w:docDefaults>"
    body = paragraph(
        run("They said it was ", '<w:lang w:val="en-US"/>'), "bon ", run("too", '<w:lang w:val="en"/>')
    )
    assert prose(body, styles=styles) == ["They said it was § too"]


def test_roles_follow_style_names_and_inheritance():
    styles = (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Mine"><w:basedOn w:val="berschrift1"/></w:style>'
        '<w:style w:styleId="Zitat"><w:name w:val="Quote"/></w:style>'
        '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
    )
    blocks = document(
        paragraph("Heading", style="Mine"),
        paragraph("item", properties='<w:numPr><w:numId w:val="1"/></w:numPr>'),
        table(paragraph("cell")),
        paragraph("Quoted.", style="Zitat"),
        paragraph("Plain.", style="Loop"),
        *(paragraph("not prose", style=style) for style in ("SourceCode", "Bibliography", "TOC1")),
        styles=styles,
    ).blocks
    assert [(block.role, block.quoted) for block in blocks] == [
        (Role.LABEL, False),
        (Role.ITEM, False),
        (Role.LABEL, False),
        (Role.PARAGRAPH, True),
        (Role.PARAGRAPH, False),
    ]


def test_a_sentence_may_run_through_a_displayed_equation():
    blocks = document(paragraph("Good. We set"), paragraph(EQUATION), paragraph("where x is real.")).blocks
    assert [block.role for block in blocks] == [Role.ITEM, Role.ITEM]


def test_tabs_divide_and_line_breaks_divide_only_between_sentences():
    assert prose(paragraph("Name", TAB, "Age")) == ["Name", "Age"]
    assert prose(paragraph("Dear Ann,", BREAK, "Thank you.")) == ["Dear Ann,", "Thank you."]
    (block,) = document(paragraph("I went to the", BREAK, "market.")).blocks
    assert [(piece.text, piece.verbatim) for piece in block.pieces] == [
        ("I went to the", True),
        (" ", False),
        ("market.", True),
    ]


def test_every_story_is_read_once_and_in_order():
    read = document(
        paragraph("Bo", text_box(paragraph("Box")), "dy"),
        paragraph(),
        table(paragraph("Cell")),
        table(paragraph("Deleted row"), row='<w:del w:id="1"/>'),
        footer=paragraph("Footer"),
        header=paragraph("Header") + paragraph(),
        endnotes=f"<w:endnote>{paragraph('Endnote')}</w:endnote>",
        footnotes=f'<w:footnote w:type="separator">{paragraph("-")}</w:footnote>'
        f"<w:footnote>{paragraph('Footnote')}</w:footnote>",
        comments=f"<w:comment>{paragraph('Comment')}</w:comment>",
    )
    assert read.text == "Body\nBox\n\nCell\nFootnote\nEndnote\nHeader\nFooter\n"


@pytest.mark.parametrize("properties", ['<w:rPr><w:del w:id="1"/></w:rPr>', '<w:framePr w:dropCap="drop"/>'])
def test_a_paragraph_that_runs_on_into_the_next(properties):
    assert prose(paragraph("O", properties=properties), paragraph("nce more.")) == ["Once more."]


def test_a_field_over_several_paragraphs_is_protected_to_its_end():
    body = paragraph(field_start("TOC"), "One"), paragraph("Two", field_mark("end")), paragraph("After.")
    assert prose(*body) == ["After."]


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: xml.replace(MAIN, "http://purl.oclc.org/ooxml/wordprocessingml/main").encode(),
        lambda xml: xml.replace("w:", "word:").replace("xmlns:w=", "xmlns:word=").encode(),
        lambda xml: xml.replace("<w:r>", "\n <?pi?><!-- c --><w:r>").encode("utf-16"),
    ],
    ids=["strict", "another prefix", "utf-16 with comments"],
)
def test_other_spellings_of_the_same_xml(rewrite):
    parts = unzipped(docx(paragraph("See teh end.")))
    parts["Word/Document.xml"] = rewrite(parts.pop("word/document.xml").decode())
    assert read_docx(changed(zipped(parts), "See ", "teh", "the")).document.text == "See the end.\n"

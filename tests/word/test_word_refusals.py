import random
import struct
from zipfile import ZIP_BZIP2

import pytest
from word_samples import changed, docx, paragraph, relationships, text_box, unzipped, zipped

from gec_cli.errors import GecError
from gec_cli.text.docx import package, read_docx
from gec_cli.text.finding import Splice

SOUND = docx(paragraph("See teh end."))
PARTS = unzipped(SOUND)
COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)


def with_body(xml):
    return zipped(PARTS | {"word/document.xml": xml})


def with_last_entry(offset, layout, value):
    """Overwrites a field of the zip directory's entry for the body."""
    data = bytearray(SOUND)
    struct.pack_into(layout, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


def nested(levels):
    return docx(paragraph("<w:smartTag>" * levels, "Deep.", "</w:smartTag>" * levels))


REFUSED = {
    "empty": (b"", "empty"),
    "text": (b"Just words.", "no zip"),
    "pdf": (b"%PDF-1.7", "PDF"),
    "rtf": (b"{\\rtf1 words}", "RTF"),
    "doc": (COMPOUND_FILE, r"old \.doc"),
    "encrypted": (COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "encrypted zip": (with_last_entry(8, "<H", 1), "password"),
    "other zip": (zipped({"mimetype": "text"}), "no Word document"),
    "spreadsheet": (with_body("<workbook/>"), "no Word document"),
    "bzip2": (zipped(PARTS, ZIP_BZIP2), "compressed"),
    "cut short": (SOUND[:-40], "damaged or cut short"),
    "same name": (zipped(PARTS | {"WORD/document.xml": ""}), "same name"),
    "bad xml": (with_body("<w:document"), "not well-formed"),
    "dtd": (with_body('<!DOCTYPE d [<!ENTITY e "words">]><d>&e;</d>'), "DTD"),
    "large": (with_last_entry(24, "<I", 2_000_000_000), "over 1000 MB unzipped"),
    "large xml": (with_last_entry(24, "<I", 200_000_000), "over 100 MB of text"),
    "understated size": (with_last_entry(24, "<I", 10), "damaged"),
    "deep": (nested(package.MOST_NESTING), "nested too deeply"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_the_refusal_is_one_line_that_names_the_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(GecError, match=cause) as refusal:
        read_docx(data)
    assert "\n" not in str(refusal.value)


def test_an_overlong_run():
    with pytest.raises(GecError, match="in one run"):
        read_docx(docx(paragraph("word " * 2_100_000)))


def test_nesting_up_to_the_limit_is_read():
    assert read_docx(changed(nested(package.MOST_NESTING - 6), "", "Deep", "Low")).document.text == "Low.\n"
    box = paragraph("Deep.")
    for _ in range(60):
        box = paragraph(f"<w:r><w:pict><w:txbxContent>{box}</w:txbxContent></w:pict></w:r>")
    assert read_docx(docx(paragraph(text_box(box)))).document.text.endswith("Deep.\n")


def test_a_signed_file_is_read_but_not_changed():
    links = relationships({"officeDocument": "/word/document.xml", "origin": "origin.sigs"})
    word = read_docx(zipped(PARTS | {"_rels/.rels": links, "origin.sigs": ""}))
    with pytest.raises(GecError, match="signed"):
        word.with_tracked_changes([Splice(4, 7, "the")])


def test_random_damage_is_refused_or_harmless():
    rng = random.Random(0)
    for _ in range(1500):
        data = bytearray(SOUND)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            corrected = changed(bytes(data), "", "teh", "the")
        except GecError:
            continue
        assert read_docx(corrected).document.text == "See the end.\n"


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        ("<w:p/>", package.MOST_NODES, "tags"),
        ('<w:b a="" b="" c=""/>', package.MOST_NODES // 4, "tags and attributes"),
        ("<w:p/>", package.MOST_PARAGRAPHS + 1, "paragraphs"),
    ],
)
def test_a_small_zip_of_endless_markup(piece, times, cause):
    with pytest.raises(GecError, match=cause):
        read_docx(docx(piece * times))

"""LibreOffice makes the file, and LibreOffice judges the corrections."""

import shutil
import subprocess
from collections import Counter
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from lxml import etree
from word_samples import assert_sound, safe_splices, unzipped

from gec_cli.text.docx import read_docx
from gec_cli.text.finding import splice

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")

HERE = Path(__file__).parent
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
BLANKS = {TEXT + "s": " ", TEXT + "line-break": " ", TEXT + "tab": "\t"}
FIXES = {
    "heading": ("a apple tree", "an apple tree"),
    "split word": ("recieve", "receive"),
    "italics": ("teh spring", "the spring"),
    "deletion": ("on the the table", "on the table"),
    "footnote": ("a envelope", "an envelope"),
    "endnote": ("a hour", "an hour"),
    "link": ("teh guide", "the guide"),
    "commented text": ("a expert", "an expert"),
    "bookmark": ("teh tree", "the tree"),
    "earlier insertion": ("a open", "an open"),
    "list": ("a umbrella", "an umbrella"),
    "table": ("a axe", "an axe"),
    "text box": ("a important", "an important"),
    "after a tab": ("teh fruit", "the fruit"),
    "line break": ("in a old barn", "in an old barn"),
    "header": ("teh orchard", "the orchard"),
    "footer": ("teh report", "the report"),
}


def soffice(folder, *arguments):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--norestore", *map(str, arguments)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=180)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, checker):
    folder = tmp_path_factory.mktemp("libreoffice")
    shutil.copy(HERE / "report.fodt", folder / "original.fodt")
    soffice(folder, "--convert-to", "docx", "original.fodt")
    word = read_docx((folder / "original.docx").read_bytes())
    (folder / "corrected.docx").write_bytes(word.with_tracked_changes(safe_splices(checker, word)))
    (folder / "reviewed.docx").write_bytes(word.reviewed(checker.check_documents([word.document])[0]))
    (folder / "profile/user/basic/Standard/Module1.xba").write_text(
        '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" '
        f'script:language="StarBasic">{escape((HERE / "review.bas").read_text())}</script:module>'
    )
    soffice(folder, f'macro:///Standard.Module1.Main("{folder.as_uri()}")')
    return folder


def outcome(folder, name):
    return etree.parse(folder / f"{name}.fodt")


def lines(folder, name):
    """Each paragraph's own text; notes, comments and text boxes have their own paragraphs."""

    def own_text(element):
        skipped = etree.QName(element).localname in ("note", "annotation", "frame", "custom-shape")
        inner = "".join(own_text(child) + (child.tail or "") for child in element)
        return "" if skipped else BLANKS.get(element.tag, element.text or "") + inner

    return [own_text(line).strip() for line in outcome(folder, name).iter(TEXT + "p", TEXT + "h")]


def changes(folder, name):
    return len(list(outcome(folder, name).iter(TEXT + "changed-region")))


def test_rejecting_all_gives_the_original(folder):
    assert lines(folder, "rejected") == lines(folder, "original-rejected")
    assert changes(folder, "rejected") == 0


def test_accepting_all_gives_the_corrected_text(folder, checker):
    word = read_docx((folder / "original.docx").read_bytes())
    expected = splice(word.document.text, safe_splices(checker, word))
    accepted = set(lines(folder, "accepted"))
    assert {line.replace("[picture]", "").strip() for line in expected.splitlines()} <= accepted
    assert changes(folder, "accepted") == 0


@pytest.mark.parametrize("place", FIXES)
def test_every_place_is_corrected(folder, place):
    wrong, right = FIXES[place]
    assert wrong in "\n".join(lines(folder, "original-accepted"))
    assert right in "\n".join(lines(folder, "accepted"))


@pytest.mark.parametrize("kept", ["Type teh", "teh right word", "il a une pomme", "ate a apple"])
def test_what_is_not_the_writers_prose_stays(folder, kept):
    assert kept in "\n".join(lines(folder, "accepted"))


def test_one_change_can_be_accepted_alone(folder):
    """The step from change to change takes a deletion and the insertion after it together, or one of them."""
    assert changes(folder, "opened") - changes(folder, "one-accepted") in (1, 2)


@pytest.mark.parametrize(
    "thing", ["annotation", "image", "a", "bookmark-start", "note", "table", "list", "bibliography-mark"]
)
def test_nothing_is_lost(folder, thing):
    before, after = (len(list(outcome(folder, n).iter("{*}" + thing))) for n in ("original-opened", "opened"))
    assert before == after > 0


def test_every_finding_is_a_comment_beside_the_same_changes(folder, checker):
    word = read_docx((folder / "original.docx").read_bytes())
    messages = Counter(finding.message for finding in checker.check_documents([word.document])[0])
    assert messages <= Counter(lines(folder, "reviewed-accepted"))
    assert Counter(lines(folder, "accepted")) <= Counter(lines(folder, "reviewed-accepted"))
    assert Counter(lines(folder, "rejected")) <= Counter(lines(folder, "reviewed-rejected"))


def test_other_parts_keep_their_bytes(folder):
    original, corrected = ((folder / f"{name}.docx").read_bytes() for name in ("original", "corrected"))
    assert_sound(original, corrected)
    before, after = unzipped(original), unzipped(corrected)
    rewritten = {Path(name).stem.rstrip("0123456789") for name in before if before[name] != after[name]}
    assert rewritten == {"document", "footnotes", "endnotes", "header", "footer"}

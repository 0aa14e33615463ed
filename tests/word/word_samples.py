"""Builds small Word files from XML, and looks into corrected ones without the reader's help."""

from collections import Counter
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from gec_cli.text.docx import read_docx
from gec_cli.text.finding import Splice

OFFICE = "http://schemas.openxmlformats.org"
MAIN = f"{OFFICE}/wordprocessingml/2006/main"
W = f"{{{MAIN}}}"
NAMESPACES = (
    f'xmlns:w="{MAIN}" xmlns:m="{OFFICE}/officeDocument/2006/math" '
    f'xmlns:mc="{OFFICE}/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:wp="{OFFICE}/drawingml/2006/wordprocessingDrawing"'
)
ROOTS = {"header": "hdr", "footer": "ftr"}

BOLD = "<w:b/>"
TAB, BREAK = "<w:r><w:tab/></w:r>", "<w:r><w:br/></w:r>"
PICTURE = "<w:r><w:drawing><wp:inline/></w:drawing></w:r>"
EQUATION = "<m:oMath><m:r><m:t>x=teh</m:t></m:r></m:oMath>"
NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def run(text, properties=""):
    properties = properties and f"<w:rPr>{properties}</w:rPr>"
    return f'<w:r>{properties}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def joined(contents):
    return "".join(part if part.startswith("<") else run(part) for part in contents)


def paragraph(*contents, properties="", style=""):
    properties = (style and f'<w:pStyle w:val="{style}"/>') + properties
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{joined(contents)}</w:p>"


def link(*contents):
    return f'<w:hyperlink w:anchor="top">{joined(contents)}</w:hyperlink>'


def control(properties, *contents):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{joined(contents)}</w:sdtContent></w:sdt>"


def field_mark(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def field_start(instruction):
    return f"{field_mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{field_mark('separate')}"


def field(instruction, *result):
    return field_start(instruction) + joined(result) + field_mark("end")


def earlier(kind, number, *contents):
    inner = joined(contents)
    if kind == "del":
        inner = inner.replace("<w:t ", "<w:delText ").replace("</w:t>", "</w:delText>")
    return f'<w:{kind} w:id="{number}" w:author="Ann">{inner}</w:{kind}>'


def text_box(*paragraphs):
    content = f"<w:txbxContent>{''.join(paragraphs)}</w:txbxContent>"
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wp"><w:drawing><wp:anchor>{content}</wp:anchor>'
        f"</w:drawing></mc:Choice><mc:Fallback><w:pict><v:textbox>{content}</v:textbox></w:pict>"
        "</mc:Fallback></mc:AlternateContent></w:r>"
    )


def table(*cells, row=""):
    return f"<w:tbl><w:tr><w:trPr>{row}</w:trPr>{''.join(f'<w:tc>{c}</w:tc>' for c in cells)}</w:tr></w:tbl>"


def relationships(targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{OFFICE}/officeDocument/2006/relationships/{kind}" Target="{to}"/>'
        for kind, to in targets.items()
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{links}</Relationships>'


def zipped(parts, compression=ZIP_DEFLATED):
    result = BytesIO()
    with ZipFile(result, "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return result.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def docx(*body, **others):
    parts = {
        "_rels/.rels": relationships({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": relationships({kind: f"{kind}.xml" for kind in others}),
    }
    for kind, content in {"document": f"<w:body>{''.join(body)}</w:body>", **others}.items():
        root = ROOTS.get(kind, kind)
        parts[f"word/{kind}.xml"] = f"<w:{root} {NAMESPACES}>{content}</w:{root}>"
    return zipped(parts)


def body_of(data):
    return etree.fromstring(unzipped(data)["word/document.xml"])


def changed(data, before, old, new):
    """The file with `old` replaced where it follows `before`."""
    word = read_docx(data)
    start = word.document.text.index(before + old) + len(before)
    return word.with_tracked_changes([Splice(start, start + len(old), new)])


def safe_splices(checker, word):
    findings = checker.check_documents([word.document])[0]
    return [change for finding in findings if finding.safe for change in finding.splices]


def own_changes(root, kind):
    return [change for change in root.iter(W + kind) if change.get(W + "author") == "gec"]


def without_own_changes(element, context=()):
    """Every character and every other leaf, with its formatting and all that encloses it."""
    tag, author = etree.QName(element).localname, element.get(W + "author")
    if tag == "rPr" or (tag, author) == ("ins", "gec"):
        return []
    if tag in ("t", "delText"):
        return [(character, context) for character in element.text or ""]
    if tag == "r":
        context += tuple((s.tag, s.get(W + "val")) for s in element.iterfind(f"{W}rPr//*"))
    elif author != "gec":
        context += ((tag, author or tuple(element.items())),)
    leaves = [leaf for inner in element for leaf in without_own_changes(inner, context)]
    is_divisible = tag == "r" or author
    return leaves if is_divisible else [(tag, element.text, context), *leaves]


def repeated_numbers(root):
    """LibreOffice itself gives a bookmark and a change the same number."""
    numbered = root.iter(*(W + name for name in ("ins", "del", "moveTo", "rPrChange", "bookmarkStart")))
    numbers = Counter(element.get(W + "id") for element in numbered)
    return {number: times for number, times in numbers.items() if times > 1}


def assert_sound(original, corrected):
    """Rejecting the corrections gives the original, and the markup is what Word expects."""
    root = body_of(corrected)
    assert without_own_changes(root) == without_own_changes(body_of(original))
    assert repeated_numbers(root) == repeated_numbers(body_of(original))
    for insertion in own_changes(root, "ins"):
        assert insertion.getparent().tag not in (W + "ins", W + "moveTo", W + "del", W + "r")
    for deletion in own_changes(root, "del"):
        assert {e.tag for e in deletion.iterfind(f"{W}r/*")} - {W + "rPr"} == {W + "delText"}

"""The zip around a Word file: its limits, its refusals, and its parts."""

import posixpath
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from gec_cli.errors import GecError
from gec_cli.text.docx.markup import Element, is_word_markup, name_of

MOST_UNZIPPED_MB = 1000
MOST_XML_MB = 100
# These two are libxml2's own, and hold as long as `huge_tree` is off.
MOST_NESTING = 256
MOST_RUN_MB = 10

_MB = 1_000_000
_LOCKED = "the file is password-protected; save a copy without the password"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


class Package:
    def __init__(self, data: bytes) -> None:
        if not data.startswith(b"PK"):
            raise GecError(_why_no_zip(data))
        with _unzipping():
            self._zip = ZipFile(BytesIO(data))
        members = self._zip.infolist()
        if any(member.flag_bits & 1 for member in members):
            raise GecError(_LOCKED)
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise GecError("not a Word file: the zip is compressed in a way that Word does not read")
        if sum(member.file_size for member in members) > MOST_UNZIPPED_MB * _MB:
            raise GecError(f"the Word file is too large: over {MOST_UNZIPPED_MB} MB unzipped")
        self._members = {_key(member.filename): member for member in members}
        if len(self._members) < len(members):
            raise GecError("the Word file is broken: two of its parts have the same name")
        self._xml_size = 0

    def main_part(self) -> tuple[str, Element]:
        for name in self.related("", "officeDocument"):
            root = self.parse(name)
            if name_of(root) == "document" and is_word_markup(root):
                return name, root
        raise GecError("not a Word file: the zip holds no Word document")

    def related(self, source: str, *kinds: str) -> list[str]:
        """The parts of these kinds that `source` refers to, kind by kind. The package itself is ""."""
        folder, base = posixpath.split(source)
        listing = _key(posixpath.join(folder, "_rels", base + ".rels"))
        if listing not in self._members:
            return []
        links = [
            (link.get("Type", "").rpartition("/")[2], _key(posixpath.join(folder, link.get("Target", ""))))
            for link in self.parse(listing).iterchildren("{*}Relationship")
        ]
        found = sorted((kinds.index(kind), name) for kind, name in links if kind in kinds)
        return list(dict.fromkeys(name for _, name in found if name in self._members and name != source))

    def parse(self, name: str) -> Element:
        member = self._members[name]
        self._xml_size += member.file_size
        if self._xml_size > MOST_XML_MB * _MB:
            raise GecError(f"the Word file is too large: over {MOST_XML_MB} MB of text and markup unzipped")
        with _unzipping(), self._zip.open(member) as stream:
            # Without a size, a part that understates its own would be inflated whole.
            xml = stream.read(member.file_size)
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
        try:
            root = etree.fromstring(xml, parser)
        except etree.XMLSyntaxError as error:
            raise GecError(_why_unparsed(name, error.msg)) from None
        if root.getroottree().docinfo.doctype:
            raise GecError(f"the Word file is broken: {name!r} declares a DTD, which Word does not allow")
        return root

    def replacing(self, parts: Mapping[str, Element]) -> bytes:
        """The same zip, in which only these parts are written anew."""
        if self.related("", "origin"):
            raise GecError("the Word file is digitally signed, and a correction would void the signature")
        result = BytesIO()
        with _unzipping(), ZipFile(result, "w") as archive:
            archive.comment = self._zip.comment
            for name, member in self._members.items():
                entry = copy(member)
                entry.extra = b""
                with archive.open(entry, "w") as target:
                    if name in parts:
                        tree = parts[name].getroottree()
                        tree.write(target, encoding="UTF-8", xml_declaration=True, standalone=True)
                    else:
                        with self._zip.open(member) as source:
                            shutil.copyfileobj(source, target)
        return result.getvalue()


def _key(name: str) -> str:
    """Part names ignore case, and may be written as addresses."""
    return posixpath.normpath(unquote(name).replace("\\", "/")).lstrip("/").lower()


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError):
        raise GecError("the Word file is broken: its zip is damaged or cut short") from None


def _why_no_zip(data: bytes) -> str:
    if data.startswith(_COMPOUND_FILE):
        # Word wraps an encrypted .docx in the container of the old format.
        encrypted = "EncryptedPackage".encode("utf-16-le") in data
        return _LOCKED if encrypted else "the file is in the old .doc format; save it as .docx"
    for signature, kind in ((b"%PDF", "a PDF"), (b"{\\rtf", "RTF")):
        if data.startswith(signature):
            return f"not a Word file: it is {kind}"
    return "not a Word file: it is " + ("no zip archive" if data else "empty")


def _why_unparsed(name: str, complaint: str) -> str:
    if "depth" in complaint:
        return f"the Word file is nested too deeply: over {MOST_NESTING} levels"
    if "XML_PARSE_HUGE" in complaint or "huge text" in complaint:
        return f"the Word file is too large: over {MOST_RUN_MB} MB of text in one run"
    return f"the Word file is broken: {name!r} is not well-formed XML"

"""The zip around a Word file: its limits, its refusals, and its parts."""

import posixpath
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from io import BytesIO
from itertools import count
from typing import IO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from gec_cli.errors import GecError
from gec_cli.text.docx.markup import Element, is_word_markup, name_of, qualified, relationship_type

MOST_UNZIPPED_MB = 1000
MOST_XML_MB = 100
# Memory goes by the number of nodes, and tiny ones zip a thousandfold. A long book has a tenth of these.
MOST_NODES = 4_000_000
MOST_PARAGRAPHS = 250_000
# These two are libxml2's own, and hold as long as `huge_tree` is off.
MOST_NESTING = 256
MOST_RUN_MB = 10

_MB = 1_000_000
_CHUNK = 2**16
_TYPES = "[content_types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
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
        self._xml_size = self._nodes = self._paragraphs = 0

    def main_part(self) -> tuple[str, Element]:
        for name in self.related("", "officeDocument"):
            root = self.parse(name)
            if name_of(root) == "document" and is_word_markup(root):
                return name, root
        raise GecError("not a Word file: the zip holds no Word document")

    def related(self, source: str, *kinds: str) -> list[str]:
        """The parts of these kinds that `source` refers to, kind by kind. The package itself is ""."""
        folder, listing = posixpath.dirname(source), _key(_listing_of(source))
        if listing not in self._members:
            return []
        links = [
            (link.get("Type", "").rpartition("/")[2], _key(posixpath.join(folder, link.get("Target", ""))))
            for link in self.parse(listing).iterchildren("{*}Relationship")
        ]
        found = sorted((kinds.index(kind), name) for kind, name in links if kind in kinds)
        return list(dict.fromkeys(name for _, name in found if name in self._members and name != source))

    def parse(self, name: str) -> Element:
        self._weigh(name)
        parser = etree.XMLPullParser(
            ["start"], tag="{*}p", resolve_entities=False, no_network=True, remove_comments=True
        )
        try:
            for chunk in self._chunks(name):
                parser.feed(chunk)
                self._paragraphs += sum(1 for _ in parser.read_events())
                if self._paragraphs > MOST_PARAGRAPHS:
                    raise GecError(f"the Word file is too large: over {MOST_PARAGRAPHS:,} paragraphs")
            root = parser.close()
        except etree.XMLSyntaxError as error:
            raise GecError(_why_unparsed(name, error.msg)) from None
        if root.getroottree().docinfo.doctype:
            raise GecError(f"the Word file is broken: {name!r} declares a DTD, which Word does not allow")
        return root

    def _weigh(self, name: str) -> None:
        """Refuses a part before any of its tree is built."""
        self._xml_size += self._members[name].file_size
        if self._xml_size > MOST_XML_MB * _MB:
            raise GecError(f"the Word file is too large: over {MOST_XML_MB} MB of text and markup unzipped")
        for chunk in self._chunks(name):
            self._nodes += chunk.count(b"<") + chunk.count(b"=")
            if self._nodes > MOST_NODES:
                raise GecError(f"the Word file is too large: over {MOST_NODES:,} tags and attributes")

    def _chunks(self, name: str) -> Iterator[bytes]:
        with _unzipping(), self._zip.open(self._members[name]) as stream:
            while chunk := stream.read(_CHUNK):
                yield chunk

    def adding(self, source: str, kind: str, root: Element) -> dict[str, Element]:
        """The parts to write so that `source` refers to a new part: that part, and the lists that name it."""
        source = self._members[source].filename
        beside = (posixpath.join(posixpath.dirname(source), f"{kind}{n or ''}.xml") for n in count())
        name = next(name for name in beside if _key(name) not in self._members)
        listing = _listing_of(source)
        if _key(listing) in self._members:
            listing = _key(listing)
            links = self.parse(listing)
        else:
            links = etree.Element(f"{{{_RELATIONSHIPS}}}Relationships", nsmap={None: _RELATIONSHIPS})
        taken = {link.get("Id") for link in links.iterchildren("{*}*")}
        etree.SubElement(
            links,
            qualified(links, "Relationship"),
            Id=next(free for n in count(1) if (free := f"rId{n}") not in taken),
            Type=relationship_type(root, kind),
            Target=posixpath.basename(name),
        )
        parts = {name: root, listing: links}
        if _TYPES in self._members:
            parts[_TYPES] = types = self.parse(_TYPES)
            media_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
            etree.SubElement(types, qualified(types, "Override"), PartName=f"/{name}", ContentType=media_type)
        return parts

    def replacing(self, parts: Mapping[str, Element]) -> bytes:
        """The same zip, in which only these parts are written anew or added."""
        if self.related("", "origin"):
            raise GecError("the Word file is digitally signed, and a correction would void the signature")
        result = BytesIO()
        with _unzipping(), ZipFile(result, "w", ZIP_DEFLATED) as archive:
            archive.comment = self._zip.comment
            for name, member in self._members.items():
                entry = copy(member)
                entry.extra = b""
                with archive.open(entry, "w") as target:
                    if name in parts:
                        _write(parts[name], target)
                    else:
                        with self._zip.open(member) as source:
                            shutil.copyfileobj(source, target)
            for name in sorted(parts.keys() - self._members.keys()):
                with archive.open(name, "w") as target:
                    _write(parts[name], target)
        return result.getvalue()


def _write(root: Element, target: IO[bytes]) -> None:
    root.getroottree().write(target, encoding="UTF-8", xml_declaration=True, standalone=True)


def _listing_of(source: str) -> str:
    folder, base = posixpath.split(source)
    return posixpath.join(folder, "_rels", base + ".rels")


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

"""Names in WordprocessingML, whose transitional and strict forms differ only in their namespaces."""

import re
from functools import lru_cache

from lxml import etree

type Element = etree._Element

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# Each with the start of its relationships' types.
_WORD_NAMESPACES = {
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main": (
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
    "http://purl.oclc.org/ooxml/wordprocessingml/main": (
        "http://purl.oclc.org/ooxml/officeDocument/relationships"
    ),
}
# XML cannot hold most of these, and the rest would need elements of their own.
_CONTROLS = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def name_of(element: Element) -> str:
    """The tag without its namespace; empty for a processing instruction."""
    return _local(element.tag) if isinstance(element.tag, str) else ""


@lru_cache(maxsize=1024)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


def is_word_markup(element: Element) -> bool:
    return etree.QName(element).namespace in _WORD_NAMESPACES


def relationship_type(part: Element, kind: str) -> str:
    return f"{_WORD_NAMESPACES[etree.QName(part).namespace]}/{kind}"


def qualified(element: Element, name: str) -> str:
    """`name` in the element's own namespace."""
    return element.tag[: element.tag.find("}") + 1] + name


def new_element(word: Element, name: str, *children: Element, **attributes: str) -> Element:
    """In the namespace of `word`."""
    element = word.makeelement(
        qualified(word, name), {qualified(word, key): value for key, value in attributes.items()}
    )
    element.extend(children)
    return element


def new_text(word: Element, text: str, name: str = "t") -> Element:
    element = word.makeelement(qualified(word, name), {XML_SPACE: "preserve"})
    element.text = text
    return element


def writable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def attribute(element: Element | None, name: str = "val") -> str:
    return "" if element is None else element.get(qualified(element, name), "")


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        if element is not None:
            element = next(element.iterchildren("{*}" + name), None)
    return element


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def text_of(element: Element) -> str:
    """What a `w:t` shows: Word drops the spaces around it unless told to keep them."""
    text = element.text or ""
    bare = text.strip(" \t\r\n")
    if bare == text or element.get(XML_SPACE) == "preserve":
        return text
    return text if any(outer.get(XML_SPACE) == "preserve" for outer in element.iterancestors()) else bare


def run_properties(run: Element) -> Element | None:
    """They come first, and a search would cost as much as the run is long."""
    first = next(run.iterchildren("{*}*"), None)
    return first if first is not None and name_of(first) == "rPr" else None

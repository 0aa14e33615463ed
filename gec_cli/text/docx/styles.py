"""What styles and direct formatting say about a paragraph or a run."""

import re
from enum import Enum, auto
from typing import NamedTuple

from gec_cli.text.document import Role
from gec_cli.text.docx.markup import Element, attribute, child, is_on, name_of

# Built-in styles keep their English names in the file, whatever the language of the menus.
_HEADING = re.compile(r"\b(heading|title|subtitle)\b")
_ITEM = re.compile(r"\b(list|caption|signature|salutation|closing|date|author|addressee|sender)\b")
_QUOTATION = re.compile(r"quot(e|ation)|\bblock text\b|\bepigraph\b")
_CODE = re.compile(
    r"\b(source ?)?code(block)?\b|verbatim|preformatted|teletype|\b(source|macro) text\b|^macro$"
    r"|\bhtml (keyboard|sample|typewriter|variable)\b|\buser entry\b"
)
_GENERATED = re.compile(r"^(toc|contents|index) \d|bibliography|^table of (figures|authorities)")
_FIXED_WIDTH = re.compile(r"courier|consol|menlo|monaco|\bmono(space)?\b|\bcode\b", re.IGNORECASE)
_ENGLISH = re.compile(r"en\b|$|x-none|und\b", re.IGNORECASE)
_LONGEST_INHERITANCE = 30

Settings = dict[str, Element]


class Hint(Enum):
    """Formatting that sets text apart from English prose, unless it is simply how the file was typed."""

    NO_PROOFING = auto()
    OTHER_LANGUAGE = auto()
    FIXED_WIDTH = auto()


class ParagraphLook(NamedTuple):
    style: str
    role: Role | None
    quoted: bool
    is_prose: bool


class RunLook(NamedTuple):
    hidden: bool = False
    code: bool = False
    shift: str = ""
    """"superscript", "subscript" or neither."""
    hints: tuple[Hint, ...] = ()


class _Style(NamedTuple):
    names: list[str]
    """Its own, and those of the styles it is based on."""
    paragraph: Settings
    run: Settings


class Styles:
    def __init__(self, root: Element | None) -> None:
        definitions = [] if root is None else list(root.iterchildren("{*}style"))
        self._definitions = {attribute(style, "styleId"): style for style in definitions}
        self._resolved: dict[str, _Style] = {}
        self._run_defaults = _settings(child(root, "docDefaults", "rPrDefault", "rPr"))
        defaults = (
            attribute(style, "styleId")
            for style in definitions
            if attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true")
        )
        self._default = next(defaults, "")

    def paragraph(self, properties: Element | None) -> ParagraphLook:
        direct = _settings(properties)
        identifier = attribute(direct.get("pStyle")) or self._default
        style = self._style(identifier)
        settings = style.paragraph | direct
        role = None
        if _named(style, _HEADING) or attribute(settings.get("outlineLvl")) not in ("", "9"):
            role = Role.LABEL
        elif _named(style, _ITEM) or attribute(child(settings.get("numPr"), "numId")) not in ("", "0"):
            role = Role.ITEM
        is_prose = not _named(style, _CODE) and not _named(style, _GENERATED)
        return ParagraphLook(identifier, role, _named(style, _QUOTATION), is_prose)

    def run(self, properties: Element | None, paragraph: ParagraphLook) -> RunLook:
        direct = _settings(properties)
        style = self._style(attribute(direct.get("rStyle")))
        layers = (direct, style.run, self._style(paragraph.style).run, self._run_defaults)

        def value(name: str, key: str = "val") -> str:
            """A layer may set one script's font or language, and inherit the others."""
            for layer in layers:
                if name in layer and (found := attribute(layer[name], key)):
                    return found
            return ""

        settings = layers[3] | layers[2] | layers[1] | direct
        hints = []
        if is_on(settings.get("noProof")):
            hints.append(Hint.NO_PROOFING)
        if not _ENGLISH.match(value("lang")):
            hints.append(Hint.OTHER_LANGUAGE)
        if _FIXED_WIDTH.search(value("rFonts", "ascii")):
            hints.append(Hint.FIXED_WIDTH)
        return RunLook(is_on(settings.get("vanish")), _named(style, _CODE), value("vertAlign"), tuple(hints))

    def _style(self, identifier: str) -> _Style:
        if identifier not in self._resolved:
            names: list[str] = []
            paragraph: Settings = {}
            run: Settings = {}
            ancestor = identifier
            while ancestor and len(names) < _LONGEST_INHERITANCE:
                definition = self._definitions.get(ancestor)
                # Generated files use "Heading1" and the like without defining them.
                name = attribute(child(definition, "name")) or re.sub(
                    r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)", " ", ancestor
                )
                names.append(name.lower())
                paragraph = _settings(child(definition, "pPr")) | paragraph
                run = _settings(child(definition, "rPr")) | run
                ancestor = attribute(child(definition, "basedOn"))
            self._resolved[identifier] = _Style(names, paragraph, run)
        return self._resolved[identifier]


def _settings(properties: Element | None) -> Settings:
    return {} if properties is None else {name_of(setting): setting for setting in properties}


def _named(style: _Style, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.search, style.names))

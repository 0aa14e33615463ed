"""Walks a story (the body, a header, a note, a text box) as it reads with earlier changes accepted."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gec_cli.text.document import Role
from gec_cli.text.docx.markup import Element, attribute, child, is_on, name_of, run_properties, text_of
from gec_cli.text.docx.paragraph import Kind, Paragraph, Span, Wrapper
from gec_cli.text.docx.styles import RunLook, Styles

_CONTAINERS = frozenset("body tbl sdtContent customXml smartTag ins moveTo dir bdo".split())
_GRAPHICS = frozenset("drawing pict object AlternateContent".split())
_CHARACTERS = {
    "tab": ("\t", Kind.FIXED),
    "ptab": ("\t", Kind.FIXED),
    "br": (" ", Kind.BREAK),
    "cr": (" ", Kind.BREAK),
    "noBreakHyphen": ("‑", Kind.FIXED),
    "sym": ("[symbol]", Kind.OPAQUE),
}
# Content controls whose text is chosen, generated, or stored a second time elsewhere.
_FILLED_CONTROLS = frozenset(
    "showingPlcHdr dataBinding citation bibliography equation dropDownList comboBox date checkbox".split()
)
_ONE_LINE = str.maketrans("\r\n", "  ")


class _Place(NamedTuple):
    role: Role
    protected: bool = False
    wrapper: Wrapper | None = None

    def inside(self, element: Element, protected: bool) -> "_Place":
        # Around whole paragraphs, a control has no edge within a line.
        inline = next(element.iterancestors("{*}p", "{*}txbxContent"), None)
        wraps = inline is not None and name_of(inline) == "p"
        wrapper = self.wrapper or (Wrapper(element, element) if wraps else None)
        return _Place(self.role, self.protected or protected, wrapper)


@dataclass
class _Field:
    """Its start, instruction, result and end lie side by side, maybe over several paragraphs."""

    within: Wrapper | None
    hidden: bool
    """Whether it lies in another field's instruction."""
    protected: bool
    wrapper: Wrapper | None = None
    instruction: str = ""
    in_result: bool = False


def read_story(story: Element, styles: Styles, role: Role) -> list[Paragraph]:
    """Each paragraph is followed by those of its text boxes."""
    walk = _Walk(styles)
    walk.children(story, _Place(role))
    walk.end_held_paragraph(role)
    return walk.paragraphs


class _Walk:
    def __init__(self, styles: Styles) -> None:
        self.paragraphs: list[Paragraph] = []
        self._styles = styles
        self._look = styles.paragraph(None)
        self._spans: list[Span] = []
        self._boxed: list[Paragraph] = []
        self._fields: list[_Field] = []

    def children(self, parent: Element, place: _Place) -> None:
        for element in parent:
            name = name_of(element)
            if name == "r":
                self._run(element, place)
            elif name == "p":
                self._paragraph(element, place)
            elif name in _CONTAINERS or (name == "tr" and child(element, "trPr", "del") is None):
                self.children(element, place)
            elif name == "tc":
                self.end_held_paragraph(place.role)
                self.children(element, place._replace(role=Role.LABEL))
                self.end_held_paragraph(Role.LABEL)
            elif name == "hyperlink":
                self.children(element, place.inside(element, protected=False))
            elif name == "fldSimple":
                self.children(element, place.inside(element, not _is_link(attribute(element, "instr"))))
            elif name == "sdt":
                self.children(element, place.inside(element, _is_filled(child(element, "sdtPr"))))
            elif name in ("oMath", "oMathPara"):
                self._add(_text_within(element) or "[equation]", Kind.OPAQUE, element, place)
            elif name == "AlternateContent":
                for branch in element[:1]:
                    self.children(branch, place.inside(element, protected=True))

    def end_held_paragraph(self, role: Role) -> None:
        if self._spans or self._boxed:
            self._end_paragraph(role)

    def _paragraph(self, element: Element, place: _Place) -> None:
        properties = child(element, "pPr")
        self._look = self._styles.paragraph(properties)
        held = len(self._spans)
        self.children(element, place if self._look.is_prose else place._replace(protected=True))
        # A drop cap, or a paragraph whose mark is deleted, runs on into the next one.
        if attribute(child(properties, "framePr"), "dropCap") in ("drop", "margin"):
            for span in self._spans[held:]:
                span.kind = Kind.FIXED
        elif all(child(properties, "rPr", removal) is None for removal in ("del", "moveFrom")):
            self._end_paragraph(place.role)

    def _end_paragraph(self, role: Role) -> None:
        self.paragraphs += [Paragraph(self._spans, self._look.role or role, self._look.quoted), *self._boxed]
        self._spans, self._boxed = [], []
        if self._fields:
            self._fields[0].wrapper = None

    def _run(self, run: Element, place: _Place) -> None:
        look = self._styles.run(run_properties(run), self._look)
        for element in run:
            name = name_of(element)
            if name == "fldChar":
                self._field_mark(element, place)
            elif name == "instrText" and self._fields:
                # Only the first word matters, and a citation's data can be very long.
                self._fields[-1].instruction = (self._fields[-1].instruction + (element.text or ""))[:40]
            elif look.hidden:
                continue
            elif name == "t":
                text = text_of(element).translate(_ONE_LINE)
                self._add(text, _kind_of(text, look), element, place, look)
            elif name in _CHARACTERS:
                self._add(*_CHARACTERS[name], element, place)
            elif name == "ruby":
                self._add(_text_within(child(element, "rubyBase")), Kind.OPAQUE, element, place)
            elif name in _GRAPHICS:
                self._graphic(element, place)
            elif name.endswith("noteReference") and attribute(element, "customMarkFollows") in ("1", "true"):
                look = look._replace(shift="superscript")

    def _add(
        self, text: str, kind: Kind, element: Element, place: _Place, look: RunLook | None = None
    ) -> None:
        wrapper, protected = place.wrapper, place.protected
        if self._fields:
            innermost = self._fields[-1]
            if innermost.hidden or not innermost.in_result:
                return
            field_wrapper = self._extend_field(element)
            # The outer one counts: a link may hold the field, or the field a link.
            if wrapper is None or wrapper is not self._fields[0].within:
                wrapper = field_wrapper
            protected |= innermost.protected
        if protected and kind != Kind.UNREAD:
            kind = Kind.OPAQUE
        if text:
            self._spans.append(Span(text, kind, element, wrapper, look.hints if look else ()))

    def _field_mark(self, mark: Element, place: _Place) -> None:
        step, fields = attribute(mark, "fldCharType"), self._fields
        if step == "begin":
            hidden = bool(fields) and (fields[-1].hidden or not fields[-1].in_result)
            fields.append(_Field(place.wrapper, hidden, protected=bool(fields) and fields[-1].protected))
        if fields:
            self._extend_field(mark)
            if step == "separate":
                fields[-1].in_result = True
                fields[-1].protected |= not _is_link(fields[-1].instruction)
            elif step == "end":
                fields.pop()

    def _extend_field(self, element: Element) -> Wrapper:
        """The outermost field, as far as it has come in this paragraph."""
        outermost = self._fields[0]
        outermost.wrapper = outermost.wrapper or Wrapper(element, element)
        outermost.wrapper.last = element
        return outermost.wrapper

    def _graphic(self, graphic: Element, place: _Place) -> None:
        boxed = list(_text_boxes(graphic, self._styles))
        self._boxed += boxed
        if not _floats(graphic):
            # An emoji is stored as a graphic, with the character as its fallback.
            shown = "" if boxed else _text_within(graphic)
            self._add(shown or "[picture]", Kind.OPAQUE, graphic, place)


def _text_boxes(element: Element, styles: Styles) -> Iterator[Paragraph]:
    name = name_of(element)
    if name == "txbxContent":
        yield from read_story(element, styles, Role.ITEM)
    elif name == "AlternateContent":
        versions = [version for branch in element if (version := list(_text_boxes(branch, styles)))]
        for version in versions[1:]:
            for paragraph, copy in zip(versions[0], version, strict=False):
                if copy.text == paragraph.text:
                    paragraph.copies += [copy, *copy.copies]
        yield from versions[0] if versions else ()
    else:
        for inner in element:
            yield from _text_boxes(inner, styles)


def _floats(graphic: Element) -> bool:
    """Whether it is placed on the page, and so is no part of the sentence that anchors it."""
    for element in graphic.iter("{*}*"):
        if name_of(element) in ("anchor", "inline"):
            return name_of(element) == "anchor"
        if "position:absolute" in element.get("style", ""):
            return True
    return False


def _text_within(element: Element | None) -> str:
    texts = () if element is None else element.iter("{*}t")
    shown = (text for text in texts if next(text.iterancestors("{*}del", "{*}moveFrom"), None) is None)
    return "".join(text.text or "" for text in shown).translate(_ONE_LINE)


def _kind_of(text: str, look: RunLook) -> Kind:
    if look.shift == "superscript":
        return Kind.FIXED if text.strip() in ("st", "nd", "rd", "th") else Kind.UNREAD
    return Kind.OPAQUE if look.code or look.shift == "subscript" else Kind.PROSE


def _is_link(instruction: str) -> bool:
    """A link's text is the writer's own. Any other field's is overwritten when the field is updated."""
    return instruction.lstrip().upper().startswith("HYPERLINK")


def _is_filled(properties: Element | None) -> bool:
    if properties is None:
        return False
    return (
        any(name_of(setting) in _FILLED_CONTROLS and is_on(setting) for setting in properties)
        or "contentlocked" in attribute(child(properties, "lock")).lower()
        or attribute(child(properties, "docPartObj", "docPartGallery"))
        in ("Table of Contents", "Bibliographies")
        or attribute(child(properties, "tag")).lower().startswith(("mendeley", "citavi"))
    )

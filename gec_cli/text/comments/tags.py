"""The tags, fields and sections of doc comments: Javadoc, JSDoc, Doxygen, Sphinx, Google and NumPy."""

import re
from enum import Enum, auto


class Section(Enum):
    PROSE = auto()
    ENTRIES = auto()
    """Names or types, each with a description."""
    UNREAD = auto()


_SECTIONS = {
    name: section
    for section, names in {
        Section.PROSE: "note,notes,warning,warnings,todo,tip,hint,important,caution,attention,deprecated",
        Section.ENTRIES: "args,arguments,attributes,keyword args,keyword arguments,kwargs,methods,"
        "other parameters,parameters,params,raises,receives,return,returns,throws,warns,yield,yields",
        Section.UNREAD: "usage,references,see also",
    }.items()
    for name in names.split(",")
}
ADMONITIONS = frozenset(name for name, section in _SECTIONS.items() if section is Section.PROSE)

_TYPE = r"(?:\{(?!@)(?:[^{}]|\{[^{}]*+\})*+\}[ ]*+|\[[^\[\]]*+\][ ]*+)"
_BARE_TYPE = r"[^\s<]++(?:<[^$]*>\S*+)?"
_TAG = re.compile(
    rf"""[@\\](?:
        (?:param|tparam|arg|argument|prop|property|throws|exception|raise|retval|typeParam|template
        |field|option|var)
        (?:\[[\w, ]++\])? [ ]++ {_TYPE}? (?:{_BARE_TYPE}[ ]++(?=[&.]*+\$))?
        (?:\[[^\]]*+\]|\S++) [ ]*+ {_TYPE}?
        | (?:returns?|yields?|result)(?!\S) [ ]*+ (?:{_TYPE} | (?P<type>{_BARE_TYPE}))?
        | (?:brief|short|details|summary|desc|description|classdesc|(?:file)?overview|remarks?|note
            |warning|attention|deprecated|todo|pre|post|apiNote|implNote|implSpec|notice|dev|doc)(?!\S)
    ) [ ]*+ (?:[-–:][ ]++)?
    | :(?:param|parameter|arg|argument|key|keyword|[ic]?var|raises?|except|returns?|yields?)\b[^:]*+:(?!\S)
    | @\w++:[ ]""",
    re.VERBOSE,
)
_ANY_TAG = re.compile(r"@[A-Za-z]|\\(?![abcep][ ]|ref[ ]|em[ ])[a-z]{2}|:[A-Za-z][^:`]*+:(?!\S)")
ENTRY = re.compile(r"[*\w.\[\]`:~|]+?(?:,[ ]\*{0,2}\w++)*+[ ]*+(?:\([^:]*\))?(?::|[ ]--?)(?:[ ]|$)")
"""The start of an entry in Google's style, up to its description."""


def section_named(title: str) -> Section | None:
    return _SECTIONS.get(title.lower())


def is_tag(line: str) -> bool:
    return _ANY_TAG.match(line) is not None


def description_start(line: str, has_bare_types: bool) -> int | None:
    """Where the prose starts in a line that starts with a tag; None if the tag takes none."""
    tag = _TAG.match(line)
    if tag is None:
        return None
    return tag.start("type") if tag["type"] and not has_bare_types else tag.end()

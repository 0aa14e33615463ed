"""The LaTeX commands and environments that are known to hold prose, or to leave no mark in it."""

from gec_cli.text.document import Role


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _counts(*by_count: str) -> dict[str, int]:
    return {name: count for count, names in enumerate(by_count) for name in names.split()}


FORMATTING = _counts(
    """emph textbf textit textsl textsc textrm textup textmd textnormal underline uline hl mbox text alert
    hyperref structure""",
    "textcolor colorbox href hyperlink hypertarget",
    "multicolumn multirow",
)
"""Their last argument is part of the sentence. The number is how many others come before it."""

REVISIONS = (
    dict.fromkeys(_names("added highlight add DIFadd DIFaddFL ul uwave uuline dashuline dotuline"), "+")
    | dict.fromkeys(_names("deleted remove DIFdel DIFdelFL sout xout st"), "-")
    | dict.fromkeys(_names("replaced annote"), "+-")
    | dict.fromkeys(_names("change replace"), "-+")
)
"""Of changes, trackchanges, easyReview, latexdiff, soul and ulem. A "+" is the argument that stays in the
sentence, and a "-" one that is not read. In a project's own, "^" is a footnote and "#" a heading."""

SILENT = _counts(
    """em bf it sl sc rm sf bfseries itshape slshape scshape upshape mdseries rmfamily sffamily normalfont
    tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge noindent indent centering
    raggedright raggedleft protect relax xspace ignorespaces unskip nobreak allowbreak sloppy pause
    begingroup endgroup leavevmode DIFaddbegin DIFaddend DIFdelbegin DIFdelend DIFaddbeginFL DIFaddendFL
    DIFdelbeginFL DIFdelendFL - / @ !""",
    "label index glossary nocite vspace color phantom hphantom vphantom todo",
)
"""They are read as nothing. The number is how many arguments they take."""

HEADINGS = dict.fromkeys(
    _names("title subtitle part chapter section subsection subsubsection paragraph subparagraph frametitle"),
    Role.LABEL,
) | dict.fromkeys(_names("caption subcaption"), Role.ITEM)
FOOTNOTES = _names("footnote footnotetext endnote thanks marginpar sidenote")
QUOTATIONS = _names("enquote say textquote")
CITATIONS = _names("citep citealp parencite autocite footcite supercite footnotemark")
"""They are no part of the sentence, unlike \\citet and \\ref, which stand in it as noun phrases."""
INCLUDES = _names("input include subfile")
DEFINITIONS = _names(
    """newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator NewDocumentCommand
    RenewDocumentCommand newenvironment renewenvironment let"""
)
TEX_DEFINITIONS = _names("def gdef edef xdef")
VERBATIM = _names("verb Verb lstinline mintinline url path nolinkurl")
SPACES = _names("quad qquad enspace space thinspace hfill hspace linebreak , ; :")
LINE_BREAKS = _names("\\ newline tabularnewline")
SEPARATORS = _names(
    """par item bibitem newpage clearpage smallskip medskip bigskip vfill hline cline toprule midrule
    cmidrule bottomrule maketitle tableofcontents appendix"""
)
"""They end a block, and take no argument that a brace on the next line could be."""
STRETCHES = {"iffalse": "fi", "makeatletter": "makeatother", "ExplSyntaxOn": "ExplSyntaxOff"}
"""From each to its partner is code."""
ACCENTS = _names("' ` ^ \" ~ = . c v u H k r d b")
LETTERS = _names(
    """ss ae AE oe OE aa AA o O l L i j & % $ # _ { } dots ldots textellipsis textendash textemdash
    textquoteright textquoteleft textquotedblleft textquotedblright"""
)

LISTS = _names("itemize enumerate description compactitem compactenum inparaenum")
TABLES = _counts("", "tabular longtable", "tabularx tabulary tabular*")
QUOTED = _names("quote quotation verse displayquote")
FLOATS = _counts("figure table center flushleft flushright titlepage", "subfigure subtable", "wrapfigure")
PROSE = _counts(
    """document abstract proof theorem lemma corollary proposition definition remark example claim conjecture
    assumption exercise solution note acknowledgements acknowledgments acks appendices frame columns sloppypar
    small footnotesize frontmatter""",
    "minipage multicols block column letter spacing",
)
"""The environments that are read, with the number of arguments that each takes."""
READ = frozenset((*PROSE, *LISTS, *TABLES, *QUOTED, *FLOATS))
DISPLAY_SHORTHANDS = _names("be beq beqn beqa bea ba bal bse")
"""By custom each opens a formula, which the same name with an "e" for its "b" closes."""

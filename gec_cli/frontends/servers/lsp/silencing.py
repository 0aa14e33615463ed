"""Where a comment can go that silences a finding's paragraph."""

import re

from gec_cli.frontends.servers.lsp.snapshot import Snapshot
from gec_cli.frontends.servers.underlines import Underline
from gec_cli.text.document import LINE_END, Piece
from gec_cli.text.finding import Splice, splice
from gec_cli.text.readers import ignore_comment, read

_INDENT = re.compile(r"[ \t>]*")


def silencing_comment(snapshot: Snapshot, underline: Underline) -> Splice | None:
    """None if there is no place for one, as in plain text or the middle of a table."""
    comment, text = ignore_comment(snapshot.syntax), snapshot.document.text
    if comment is None:
        return None
    at = snapshot.line_start(underline.block.pieces[0].start)
    at += text.startswith("\ufeff", at)
    indent, line_end = _INDENT.match(text, at), LINE_END.search(text)
    newline = line_end[0] if line_end else "\n"
    gap = newline if snapshot.syntax == "rst" else ""
    insertion = Splice(at, at, f"{indent[0] if indent else ''}{comment}{newline}{gap}")
    if snapshot.syntax == "rst" and not _starts_rst_paragraph(text, at, underline.block.pieces[0]):
        return None
    # A comment in the wrong place breaks the markup around it, so the result is read before it is offered.
    others = [block.text for block in snapshot.document.blocks if block is not underline.block]
    after = read(splice(text, [insertion]), snapshot.syntax, snapshot.document.project)
    # All but the last of the structure is the containers, which show a list that is cut in two.
    is_intact = after.structure[:-1] == snapshot.document.structure[:-1]
    return insertion if is_intact and [block.text for block in after.blocks] == others else None


def _starts_rst_paragraph(text: str, line_start: int, first: Piece) -> bool:
    """Its reader knows no lists or overlines, so it would not see that a comment has split one."""
    *earlier, _ = LINE_END.split(text[max(line_start - 200, 0) : line_start])
    lead = text[line_start : first.start - first.opener].strip()
    return not "".join(earlier[-1:]).strip() and (not lead or lead.endswith("::"))

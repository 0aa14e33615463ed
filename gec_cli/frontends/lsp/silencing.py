"""Where a comment can go that silences a finding's paragraph."""

import re

from gec_cli.frontends.lsp.snapshot import Snapshot
from gec_cli.frontends.underlines import Underline
from gec_cli.text.document import LINE_END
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
    # A comment in the wrong place breaks the markup around it, so the result is read before it is offered.
    others = [block.text for block in snapshot.document.blocks if block is not underline.block]
    left = [block.text for block in read(splice(text, [insertion]), snapshot.syntax).blocks]
    return insertion if left == others else None

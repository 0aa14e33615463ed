"""What an editor shows over an underline: why it is an error, an example, and why its fix is held back."""

from lsprotocol import types

from gec_cli.correction.kinds import KINDS
from gec_cli.frontends.servers.lsp.snapshot import Snapshot
from gec_cli.text.finding import Finding


def hover(snapshot: Snapshot, position: types.Position) -> types.Hover | None:
    for underline, diagnostic in snapshot.touching(types.Range(position, position)):
        if text := _explanation(underline.finding):
            return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), diagnostic.range)
    return None


def _explanation(finding: Finding) -> str:
    paragraphs = []
    if kind := KINDS.get(finding.kind):
        paragraphs += [kind.explanation, f"Wrong: {kind.wrong}\nRight: {kind.right}"]
    if finding.held_back:
        paragraphs.append(f"The fix is left to you, as {finding.held_back}.")
    return "\n\n".join(paragraphs)

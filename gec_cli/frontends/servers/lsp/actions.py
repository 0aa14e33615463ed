"""Code actions: fix, add to the dictionary, ignore, and fix all."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lsprotocol import types

from gec_cli.frontends.servers.lsp.memory import identity
from gec_cli.frontends.servers.lsp.silencing import silencing_comment
from gec_cli.frontends.servers.lsp.snapshot import Snapshot
from gec_cli.frontends.servers.underlines import Underline
from gec_cli.text.finding import Splice
from gec_cli.text.tokens import plain

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.gec"
ADD_WORD, IGNORE, APPLY = "gec.addWord", "gec.ignore", "gec.apply"

_WORD = re.compile(r"\w[\w'-]*")
# Placing a comment reads the whole file again, too slow for every finding in a large selection.
_MOST_COMMENTS = 3


@dataclass
class Actions:
    snapshot: Snapshot
    versioned: bool
    """Whether the client takes edits that name their version, and so can refuse stale ones."""

    def offered(self, place: types.Range, kinds: Iterable[str] | None) -> Iterator[types.CodeAction]:
        if _is_wanted(QUICK_FIX, kinds):
            here = self.snapshot.touching(place)
            for underline, diagnostic in here:
                for action in self._for_finding(underline, len(here) <= _MOST_COMMENTS):
                    action.kind, action.diagnostics = QUICK_FIX, [diagnostic]
                    yield action
        if _is_wanted(FIX_ALL, kinds) and (safe := self.snapshot.safe_fixes):
            edit = self._edit(change for finding in safe for change in finding.splices)
            yield types.CodeAction(f"Fix all that is safe to fix ({len(safe)})", FIX_ALL, edit=edit)

    def as_command(self, action: types.CodeAction) -> types.Command:
        """For a client that takes only commands: the server makes the edit when it is asked to."""
        arguments = [self.snapshot.uri, self.snapshot.version, action.edit]
        return action.command or types.Command(action.title, APPLY, arguments=arguments)

    def _for_finding(self, underline: Underline, with_comment: bool) -> Iterator[types.CodeAction]:
        finding, word = underline.finding, plain(underline.finding.original).removesuffix("'s")
        for rank, fix in enumerate(underline.fixes):
            old, new = " ".join(finding.original.split()), " ".join(fix.replacement.split())
            title = f"Change to '{new}'" if new else f"Remove '{old}'"
            yield types.CodeAction(
                title, edit=self._edit(fix.splices), is_preferred=finding.safe and not rank
            )
        if finding.rule == "spelling" and _WORD.fullmatch(word):
            yield self._command(f"Add '{word}' to the dictionary", ADD_WORD, word)
        yield self._command("Ignore here", IGNORE, *identity(underline))
        if with_comment and (comment := silencing_comment(self.snapshot, underline)):
            yield types.CodeAction("Ignore this paragraph with a comment", edit=self._edit([comment]))

    def _command(self, title: str, name: str, *arguments: str | int) -> types.CodeAction:
        return types.CodeAction(
            title, command=types.Command(title, name, arguments=[self.snapshot.uri, *arguments])
        )

    def _edit(self, splices: Iterable[Splice]) -> types.WorkspaceEdit:
        edits = [types.TextEdit(self.snapshot.range(start, end), text) for start, end, text in splices]
        if not self.versioned:
            return types.WorkspaceEdit(changes={self.snapshot.uri: edits})
        file = types.OptionalVersionedTextDocumentIdentifier(self.snapshot.uri, self.snapshot.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(file, edits)])


def _is_wanted(kind: str, kinds: Iterable[str] | None) -> bool:
    """Kinds nest: to ask for `source` is to ask for `source.fixAll` too."""
    return not kinds or any(not wanted or f"{kind}.".startswith(f"{wanted}.") for wanted in kinds)

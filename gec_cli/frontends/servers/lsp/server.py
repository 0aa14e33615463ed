"""Keeps the diagnostics of the open files up to date."""

import asyncio
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.settings import settings_for
from gec_cli.frontends.servers.code_units import well_formed
from gec_cli.frontends.servers.lsp.languages import syntax_of
from gec_cli.frontends.servers.lsp.memory import Memory
from gec_cli.frontends.servers.lsp.snapshot import Snapshot
from gec_cli.frontends.servers.scheduler import Scheduler
from gec_cli.text.readers import project_of, read


@dataclass
class OpenFile:
    memory: Memory
    check: asyncio.Task[Snapshot | None] | None = None
    """The latest, finished or not."""


class Server(LanguageServer):
    def __init__(self, scheduler: Scheduler, overrides: dict[str, Any]) -> None:
        # Whole texts, as pygls misplaces a partial change after a form feed or U+2028.
        super().__init__("gec", version("gec-cli"), types.TextDocumentSyncKind.Full)
        self.files: dict[str, OpenFile] = {}
        self._scheduler, self._overrides = scheduler, overrides
        self._last_complaints: dict[str, str] = {}

    def check(self, uri: str, delay: float = 0) -> None:
        """Takes the place of any check of this file that is waiting or under way."""
        file = self.files.setdefault(uri, OpenFile(Memory(self._scheduler)))
        if file.check:
            file.check.cancel()
        file.check = asyncio.create_task(self._check_and_publish(uri, file.memory, delay))

    def check_all(self) -> None:
        for uri in self.files:
            self.check(uri)

    def close(self, uri: str) -> None:
        if (file := self.files.pop(uri, None)) and file.check:
            file.check.cancel()
        self._last_complaints.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    async def snapshot(self, uri: str) -> Snapshot | None:
        """Of the text as it is now; None if it changes before its check ends."""
        if not (file := self.files.get(uri)) or not (check := file.check):
            return None
        await asyncio.wait([check])
        return check.result() if check is file.check and not check.cancelled() else None

    def path_of(self, uri: str) -> Path:
        """A buffer that is no file takes the workspace's settings."""
        return Path(to_fs_path(uri) or self.workspace.root_path or ".")

    def show_error(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"gec: {message}"))

    async def _check_and_publish(self, uri: str, memory: Memory, delay: float) -> Snapshot | None:
        await asyncio.sleep(delay)
        snapshot = None
        try:
            snapshot = await self._take_snapshot(uri, memory)
            self._last_complaints.pop(uri, None)
        except Exception as error:
            self._complain_once(
                uri, str(error) if isinstance(error, GecError) else f"the check failed: {error!r}"
            )
        diagnostics, version = (
            snapshot.diagnostics if snapshot else [],
            self.workspace.get_text_document(uri).version,
        )
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))
        return snapshot

    async def _take_snapshot(self, uri: str, memory: Memory) -> Snapshot | None:
        buffer, path = self.workspace.get_text_document(uri), self.path_of(uri)
        settings = settings_for(path)
        if to_fs_path(uri) and settings.excludes(path):
            return None
        syntax = syntax_of(buffer, settings)
        document = read(
            well_formed(buffer.source), syntax, project_of(to_fs_path(uri), syntax, settings.macros)
        )
        underlines = await memory.underlines(document, settings.options(**self._overrides))
        encoding = self.workspace.position_encoding or "utf-16"
        return Snapshot(uri, buffer.version, syntax, encoding, document, underlines)

    def _complain_once(self, uri: str, message: str) -> None:
        """Broken settings would otherwise be announced at every keystroke, in every file."""
        if message not in self._last_complaints.values():
            self.show_error(message)
        self._last_complaints[uri] = message

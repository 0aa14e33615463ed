"""The messages that the language server answers."""

from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability

from gec_cli.errors import GecError
from gec_cli.frontends.inputs.settings import OWN_FILE, SHARED_FILE, add_word
from gec_cli.frontends.servers.lsp.actions import ADD_WORD, APPLY, FIX_ALL, IGNORE, QUICK_FIX, Actions
from gec_cli.frontends.servers.lsp.hover import hover
from gec_cli.frontends.servers.lsp.server import Server
from gec_cli.frontends.servers.scheduler import Scheduler
from gec_cli.text import surroundings

_LITERALS = "text_document.code_action.code_action_literal_support"


def create_server(scheduler: Scheduler, overrides: dict[str, Any], typing_delay: float) -> Server:
    server = Server(scheduler, overrides)

    def client_supports(capability: str) -> bool:
        return bool(get_capability(server.client_capabilities, capability))

    @server.feature(types.INITIALIZE)
    def offer_actions(params: types.InitializeParams) -> None:
        # The protocol allows these options only with a client that takes whole actions.
        options = types.CodeActionOptions([QUICK_FIX, FIX_ALL]) if client_supports(_LITERALS) else None
        server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(code_actions)

    @server.feature(types.INITIALIZED)
    def watch_settings(params: types.InitializedParams) -> None:
        if client_supports("workspace.did_change_watched_files.dynamic_registration"):
            watchers = [types.FileSystemWatcher(f"**/{name}") for name in (OWN_FILE, SHARED_FILE)]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration(
                "gec-settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options
            )
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def settings_changed(params: types.DidChangeWatchedFilesParams) -> None:
        server.check_all()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.check(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        server.check(params.text_document.uri, typing_delay)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        surroundings.forget()
        if params.text_document.uri in server.files:
            server.check(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.close(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def explain(params: types.HoverParams) -> types.Hover | None:
        snapshot = await server.snapshot(params.text_document.uri)
        return hover(snapshot, params.position) if snapshot else None

    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction | types.Command]:
        if not (snapshot := await server.snapshot(params.text_document.uri)):
            return []
        actions = Actions(snapshot, client_supports("workspace.workspace_edit.document_changes"))
        offered = actions.offered(params.range, params.context.only)
        return list(offered) if client_supports(_LITERALS) else list(map(actions.as_command, offered))

    @server.command(APPLY)
    def apply_edit(uri: str, version: int, edit: types.WorkspaceEdit) -> None:
        if uri in server.files and server.workspace.get_text_document(uri).version == version:
            server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))
        else:
            server.show_error("the text has changed since this fix was offered")

    @server.command(ADD_WORD)
    def add_to_dictionary(uri: str, word: str) -> None:
        try:
            add_word(server.path_of(uri), word)
        except (GecError, OSError) as error:
            server.show_error(str(error))
        server.check_all()

    @server.command(IGNORE)
    def ignore(uri: str, sentence: str, place: int, message: str) -> None:
        if file := server.files.get(uri):
            file.memory.ignored.add((sentence, place, message))
            server.check(uri)

    return server

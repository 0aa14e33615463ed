import asyncio
import re
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

pytestmark = pytest.mark.asyncio(loop_scope="module")

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
WRONG, RIGHT = "I ate an banana in teh garden.", "I ate a banana in the garden."


class Buffer:
    """A file as an editor holds it."""

    def __init__(self, client, uri, text, language="plaintext"):
        self.client, self.uri, self.text, self.version = client, uri, text, 1
        client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, text))
        )

    def type(self, text):
        self.text, self.version = text, self.version + 1
        file = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.diagnostics.pop(self.uri, None)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [change]))

    def span(self, place):
        codec, unit = CODECS[self.client.encoding]
        starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", self.text))]
        return tuple(
            starts[at.line]
            + len(self.text[starts[at.line] :].encode(codec)[: at.character * unit].decode(codec))
            for at in (place.start, place.end)
        )

    async def diagnostics(self):
        """The next that are published."""
        async with asyncio.timeout(60):
            while self.uri not in self.client.diagnostics:
                await asyncio.sleep(0.01)
        self.shown = list(self.client.diagnostics.pop(self.uri))
        return self.shown

    async def flagged(self):
        return [self.text[slice(*self.span(each.range))] for each in await self.diagnostics()]

    async def actions(self, place, only=None):
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(types.TextDocumentIdentifier(self.uri), place, context)
        return {action.title: action for action in await self.client.text_document_code_action_async(params)}

    async def choose(self, title, diagnostic):
        action = (await self.actions(diagnostic.range))[title]
        if action.command:
            params = types.ExecuteCommandParams(action.command.command, action.command.arguments)
            await self.client.workspace_execute_command_async(params)
        else:
            self.apply(action.edit)

    def apply(self, edit):
        if edit.document_changes:
            assert edit.document_changes[0].text_document.version == self.version
        text = self.text
        for change in reversed(edit.changes[self.uri] if edit.changes else edit.document_changes[0].edits):
            start, end = self.span(change.range)
            text = text[:start] + change.new_text + text[end:]
        self.type(text)


@asynccontextmanager
async def session(gec, capabilities, action_type=types.CodeAction):
    client = await ClientServerConfig(gec("lsp", "--delay=20")).start()
    # lsprotocol's client side mistakes a code action that carries a command for a bare command.
    converter = client.protocol._converter
    converter.register_structure_hook(
        types.Command | types.CodeAction, lambda action, _: converter.structure(action, action_type)
    )
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    result = await client.initialize_session(types.InitializeParams(capabilities))
    client.encoding = result.capabilities.position_encoding
    try:
        yield client
    finally:
        await client.shutdown_session()
        await client.stop()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(gec):
    async with session(gec, client_capabilities("visual-studio-code")) as client:
        yield client


@pytest.fixture
def open_file(client, tmp_path):
    return lambda name, text, language="plaintext": Buffer(client, (tmp_path / name).as_uri(), text, language)


async def assert_same_as_detect(client, awkward):
    text, findings = awkward
    buffer = Buffer(client, "untitled:awkward", text)
    diagnostics = await buffer.diagnostics()
    assert [(each.code, each.message) for each in diagnostics] == [
        (f["rule"], f["message"]) for f in findings
    ]
    for diagnostic, finding in zip(diagnostics, findings, strict=True):
        assert not finding["original"] or buffer.span(diagnostic.range) == (finding["start"], finding["end"])
    (fix_all,) = (await buffer.actions(diagnostics[0].range, ["source.fixAll"])).values()
    buffer.apply(fix_all.edit)
    for finding in reversed(findings):
        if finding["safe"]:
            text = text[: finding["start"]] + finding["replacement"] + text[finding["end"] :]
    assert buffer.text == text


async def test_the_same_findings_as_detect(client, awkward):
    assert client.encoding == "utf-16"
    await assert_same_as_detect(client, awkward)


async def test_positions_are_in_the_encoding_that_the_client_prefers(gec, awkward):
    general = types.GeneralClientCapabilities(position_encodings=["utf-8", "utf-16"])
    capabilities = client_capabilities("visual-studio-code")
    capabilities.general, capabilities.workspace = general, None
    async with session(gec, capabilities) as client:
        assert client.encoding == "utf-8"
        await assert_same_as_detect(client, awkward)


async def test_a_client_without_action_literals_gets_commands(gec):
    workspace = types.WorkspaceClientCapabilities(apply_edit=True)
    async with session(gec, types.ClientCapabilities(workspace=workspace), types.Command) as client:
        buffer, applied = Buffer(client, "untitled:plain", WRONG), asyncio.Queue()

        @client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply(params):
            applied.put_nowait(params.edit)
            return types.ApplyWorkspaceEditResult(True)

        command = (await buffer.actions((await buffer.diagnostics())[0].range))["Change to 'a'"]
        run = types.ExecuteCommandParams(command.command, command.arguments)
        await client.workspace_execute_command_async(run)
        buffer.apply(await asyncio.wait_for(applied.get(), 60))
        assert await buffer.flagged() == ["teh"]
        await client.workspace_execute_command_async(run)
        assert applied.empty() and "has changed" in client.messages[-1].message


async def test_a_quick_fix(open_file):
    buffer = open_file("note.txt", WRONG)
    assert await buffer.flagged() == ["an", "teh"]
    first, *_, last = await buffer.actions(buffer.shown[0].range, ["quickfix"])
    assert (first, last) == ("Change to 'a'", "Ignore here")
    await buffer.choose("Change to 'a'", buffer.shown[0])
    assert await buffer.flagged() == ["teh"]


async def test_fix_all_leaves_what_is_not_safe(open_file):
    quoted = "\n\n> Did you recieve it?\n"
    buffer = open_file("mail.txt", WRONG + quoted)
    *_, unsafe = await buffer.diagnostics()
    assert unsafe.severity == types.DiagnosticSeverity.Information
    assert not (await buffer.actions(unsafe.range))["Change to 'receive'"].is_preferred
    await buffer.choose("Fix all that is safe to fix (2)", unsafe)
    assert buffer.text == RIGHT + quoted


async def test_hovering_explains_the_error_and_why_its_fix_is_held_back(client, open_file):
    buffer = open_file("mail.txt", "> I ate an banana.")
    (diagnostic,) = await buffer.diagnostics()
    asked = types.HoverParams(types.TextDocumentIdentifier(buffer.uri), diagnostic.range.start)
    shown = (await client.text_document_hover_async(asked)).contents.value
    assert "vowel sound" in shown and "inside a quotation" in shown


async def test_only_the_latest_text_is_answered(open_file):
    buffer = open_file("typed.txt", RIGHT)
    assert await buffer.flagged() == []
    buffer.type(" ".join(f"This is teh sentence number {number}." for number in range(3000)))
    buffer.type(f"It is late.\n\n{WRONG}")
    anywhere = types.Range(types.Position(0, 0), types.Position(0, 0))
    (fix_all,) = (await buffer.actions(anywhere)).values()
    assert await buffer.flagged() == ["an", "teh"]
    buffer.apply(fix_all.edit)
    assert buffer.text == f"It is late.\n\n{RIGHT}"


async def test_adding_a_word_clears_it_in_every_file(open_file, tmp_path):
    first, second = open_file("a.txt", WRONG), open_file("b c.txt", "Open teh door.")
    assert (await first.flagged(), await second.flagged()) == (["an", "teh"], ["teh"])
    await first.choose("Add 'teh' to the dictionary", first.shown[1])
    assert (await first.flagged(), await second.flagged()) == (["an"], [])
    assert "teh" in (tmp_path / "gec.toml").read_text()


async def test_ignoring_here_leaves_the_same_error_beside_it(open_file):
    buffer = open_file("note.txt", "We saw teh cat in teh garden.")
    first, second = await buffer.diagnostics()
    await buffer.choose("Ignore here", first)
    assert await buffer.diagnostics() == [second]


@pytest.mark.parametrize(
    ("name", "language", "template"),
    [("a.json", "json", '["{}"]'), ("a.csv", "plaintext", "{},1"), ("rules", "starlark", 'x = "{}"')],
)
async def test_unknown_code_and_records_are_not_read_as_prose(open_file, name, language, template):
    assert await open_file(name, template.format(WRONG), language).flagged() == []


async def test_ignoring_here_outlasts_edits_elsewhere(open_file):
    buffer = open_file("note.txt", WRONG)
    await buffer.choose("Ignore here", (await buffer.diagnostics())[1])
    assert await buffer.flagged() == ["an"]
    buffer.type(f"Open teh door. {WRONG}")
    assert await buffer.flagged() == ["teh", "an"]


@pytest.mark.parametrize(
    ("name", "language", "template"),
    [
        ("a.md", "markdown", "Run `teh` now.\r\n\r\nIt was **late**.\r\n{}\r\n\r\nOpen teh door.\r\n"),
        ("a.md", "markdown", "- It was late.\n\n  {}\n\nOpen teh door.\n"),
        ("no-suffix", "tex", "We know that $teh$ is small.\n\n{}\n\nOpen teh door.\n"),
        ("a.py", "python", 'x = "teh"\n\n# {}\nx = 1\n\n# Open teh door.\n'),
        ("script", "shellscript", 'echo "an banana"\n\n# {}\nx=1\n\n# Open teh door.\n'),
        ("a.rst", "restructuredtext", "Run ``teh`` now.\n\n.. note::\n\n   {}\n\nOpen teh door.\n"),
        ("a.html", "html", '<div class="teh">\n  <p>{}</p>\n  <p>Open teh door.</p>\n</div>\n'),
    ],
)
async def test_markup_is_passed_over_and_a_comment_silences(open_file, name, language, template):
    buffer = open_file(name, template.format(WRONG), language)
    assert await buffer.flagged() == ["an", "teh", "teh"]
    await buffer.choose("Ignore this paragraph with a comment", buffer.shown[0])
    assert await buffer.flagged() == ["teh"]
    assert ("\r" in template) == ("-->\r\n" in buffer.text)


async def test_a_fix_in_a_title_is_shown_without_its_underline(open_file):
    buffer = open_file("a.rst", "She ate a apple today\n=====================\n")
    assert await buffer.flagged() == ["a"]
    await buffer.choose("Change to 'an'", buffer.shown[0])
    assert buffer.text == "She ate an apple today\n======================\n"


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.md", "| Name | Note |\n|---|---|\n| Lunch | {} |\n| Tea | None |\n"),
        ("a.md", "1. Lunch\n2. {}\n"),
        ("a.rst", "1. Lunch\n\n2. {}\n"),
        ("a.rst", "=" * 60 + "\n{}\n" + "=" * 60 + "\n"),
    ],
)
async def test_no_comment_is_offered_where_it_would_break_the_markup(open_file, name, template):
    buffer = open_file(name, template.format(WRONG))
    actions = await buffer.actions((await buffer.diagnostics())[0].range)
    assert "Ignore here" in actions and "Ignore this paragraph with a comment" not in actions


async def test_the_settings_are_followed_as_they_change(client, open_file, tmp_path):
    settings = tmp_path / "gec.toml"
    buffer = open_file("note.txt", WRONG)
    assert await buffer.flagged() == ["an", "teh"]
    for content, expected in [
        ('ignore = ["article"]', ["teh"]),
        ('exclude = ["note.txt"]', []),
        ("ignroe = []", []),
        ("ignroe = []", []),
        ("", ["an", "teh"]),
    ]:
        settings.write_text(content)
        event = types.FileEvent(settings.as_uri(), types.FileChangeType.Changed)
        client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
        assert await buffer.flagged() == expected
    assert sum("ignroe" in shown.message for shown in client.messages) == 1


async def test_closing_clears_the_diagnostics(client, open_file):
    buffer = open_file("note.txt", "\ud83c\n\n" + WRONG)
    place = (await buffer.diagnostics())[0].range
    client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(buffer.uri)))
    assert await buffer.diagnostics() == []
    assert await buffer.actions(place) == {}

import asyncio
import os
from contextlib import AsyncExitStack

import pytest
from lsprotocol import types
from pygls.protocol import JsonRPCResponseMessage
from pytest_lsp import ClientServerConfig, client_capabilities

from support import SCRIPTS, write_files

WIDTHS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


class Editor:
    """A pytest-lsp client on the real server process, with positions worked out in its encoding."""

    def __init__(self, client, root, capabilities):
        self.client, self.root = client, root
        self.capabilities, self.encoding = capabilities, capabilities.position_encoding
        self.texts, self.version = {}, 0

    def uri(self, name):
        return name if ":" in name else (self.root / name).as_uri()

    def position(self, name, needle):
        text = self.texts[name] if name in self.texts else (self.root / name).read_text("utf-8")
        lines = text[: text.index(needle)].split("\n")
        codec, width = WIDTHS[self.encoding]
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // width)

    def range(self, name, needle):
        start, (codec, width) = self.position(name, needle), WIDTHS[self.encoding]
        return types.Range(start, types.Position(start.line, start.character + len(needle.encode(codec)) // width))

    def open(self, name, text=None, language="java"):
        self.texts[name] = (self.root / name).read_text("utf-8") if text is None else text
        item = types.TextDocumentItem(self.uri(name), language, 0, self.texts[name])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def replace(self, name, old, new):
        change = types.TextDocumentContentChangePartial(self.range(name, old), new)
        self.texts[name] = self.texts[name].replace(old, new, 1)
        self.version += 1
        identifier = types.VersionedTextDocumentIdentifier(self.version, self.uri(name))
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(identifier, [change]))

    def close(self, name):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    async def hover(self, name, needle):
        return await self.client.text_document_hover_async(
            types.HoverParams(self.document(name), self.position(name, needle))
        )

    async def actions(self, name, needle, only=None):
        params = types.CodeActionParams(
            self.document(name), self.range(name, needle), types.CodeActionContext([], only)
        )
        # lsprotocol would misread an action that has a command as a bare command, so this takes plain JSON.
        self.client.protocol._converter.register_structure_hook(JsonRPCResponseMessage, lambda data, kind: kind(**data))
        self.client.protocol.get_result_type = lambda _: None
        reply = self.client.text_document_code_action_async(params)
        try:
            return {action["title"]: action for action in await reply}
        finally:
            del self.client.protocol.get_result_type

    async def execute(self, command, *arguments):
        return await self.client.workspace_execute_command_async(types.ExecuteCommandParams(command, list(arguments)))

    async def choose(self, action):
        return await self.execute(action["command"]["command"], *action["command"]["arguments"])

    async def search(self, query, **options):
        return await self.execute("sapflow.search", {"query": query, "wait": True, **options})

    async def diagnostics(self, name, count):
        await self.until(lambda: len(self.client.diagnostics.get(self.uri(name), [None] * (count + 1))) == count)
        return self.client.diagnostics[self.uri(name)]

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.02)


@pytest.fixture
async def start(tmp_path):
    async with AsyncExitStack() as stack:

        async def start_editor(files, encoding="utf-16", settings=None, root=None):
            root = root or tmp_path / "my projé"
            root.mkdir(exist_ok=True)
            write_files(root, files)
            client = await ClientServerConfig(
                [str(SCRIPTS / "sapflow"), "serve", "--stdio"], server_env=dict(os.environ)
            ).start()
            stack.push_async_callback(client.stop)
            capabilities = client_capabilities("neovim")
            capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
            folders = [types.WorkspaceFolder(root.as_uri(), "project")]
            result = await client.initialize_session(
                types.InitializeParams(capabilities, workspace_folders=folders, initialization_options=settings)
            )
            stack.push_async_callback(client.shutdown_session)
            assert result.capabilities.position_encoding == encoding
            return Editor(client, root, result.capabilities)

        yield start_editor


@pytest.fixture(params=WIDTHS)
def encoding(request):
    return request.param

"""What the server offers in reply to `initialize`, and all that it reads from that request."""

from typing import Any

import msgspec

from sapflow import __version__
from sapflow.syntax.text import ENCODINGS, Encoding

REQUESTS = ("textDocument/hover", "textDocument/codeAction", "workspace/symbol", "workspace/executeCommand")
COMMANDS = (
    "sapflow.search",
    "sapflow.similar",
    "sapflow.clones",
    "sapflow.clones.semantic",
    "sapflow.clones.diff",
    "sapflow.doc",
    "sapflow.names",
    "sapflow.repair",
    "sapflow.translate",
    "sapflow.flow.sources",
    "sapflow.flow.uses",
    "sapflow.flow.clear",
    "sapflow.status",
    "sapflow.pause",
    "sapflow.reindex",
)
ACTION_KINDS = (
    "quickfix",
    "refactor.rewrite.fix",
    "refactor.rewrite.doc",
    "refactor.rewrite.name",
    "refactor.rewrite.translate",
    "refactor.flow",
    "refactor.find",
)


class Params(msgspec.Struct, rename="camel", omit_defaults=True):
    pass


class _General(Params):
    position_encodings: list[str] | None = None


class _Support(Params):
    support: bool


class _Window(Params):
    work_done_progress: bool | None = None
    show_document: _Support | None = None


class _Hover(Params):
    content_format: list[str] | None = None


class _TextDocument(Params):
    hover: _Hover | None = None


class _Capabilities(Params):
    """The others are dropped, as lsprotocol rejects any value that is newer than itself."""

    general: _General | None = None
    window: _Window | None = None
    text_document: _TextDocument | None = None
    experimental: Any = None


class _Folder(Params):
    uri: str
    name: str | None = None


class Initialize(Params):
    capabilities: _Capabilities
    process_id: int | None = None
    root_uri: str | None = None
    root_path: str | None = None
    workspace_folders: list[_Folder] | None = None
    initialization_options: Any = None

    @property
    def encoding(self) -> Encoding:
        preferred = (self.capabilities.general and self.capabilities.general.position_encodings) or ()
        return next((each for wanted in preferred for each in ENCODINGS if each == wanted), "utf-16")

    def for_the_child(self) -> Any:
        self.capabilities.general = _General([self.encoding])
        if hover := self.capabilities.text_document and self.capabilities.text_document.hover:
            hover.content_format = [each for each in hover.content_format or () if each in ("markdown", "plaintext")]
        for folder in self.workspace_folders or ():
            folder.name = folder.name or ""
        return msgspec.to_builtins(self)

    def result(self) -> dict[str, Any]:
        capabilities = {
            "positionEncoding": self.encoding,
            "textDocumentSync": {"openClose": True, "change": 2, "save": True},
            "hoverProvider": True,
            "codeActionProvider": {"codeActionKinds": ACTION_KINDS},
            "workspaceSymbolProvider": True,
            "executeCommandProvider": {"commands": COMMANDS},
            "workspace": {"workspaceFolders": {"supported": True, "changeNotifications": True}},
        }
        return {"capabilities": capabilities, "serverInfo": {"name": "sapflow", "version": __version__}}

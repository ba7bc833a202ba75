"""The server's state. It changes only on the event loop."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any, cast

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from sapflow import __version__
from sapflow.errors import SettingsError
from sapflow.inference.models import Models
from sapflow.lsp.diagnostics import Diagnostics
from sapflow.lsp.documents import Document, Documents, path_of
from sapflow.lsp.indexer import Indexer
from sapflow.lsp.progress import editor_progress
from sapflow.lsp.scheduler import Lane
from sapflow.settings import Settings, load_settings
from sapflow.syntax.text import Encoding
from sapflow.workspace.files import is_too_broad
from sapflow.workspace.workspace import Workspace, no_progress

_MAX_TYPED_CHARACTERS = 40


class Session:
    def __init__(self, server: LanguageServer, user_settings: Path | None) -> None:
        self.server, self._user_settings = server, user_settings
        self.documents = Documents()
        self.requests = Lane("request", 4)
        # The last choice put to the user. The event loop alone would not keep it alive.
        self.question: asyncio.Task[None] | None = None
        self._indexing: asyncio.Task[None] | None = None
        self._editor_settings: Any = None
        self._pushed_status: dict[str, Any] = {}
        self._reported: set[str] = set()
        self.workspace = Workspace([], Settings(), Models(Settings(), self.report, needs_device=False))
        self.diagnostics = Diagnostics(server, self.documents, lambda: self.workspace)

    def initialize(self, params: types.InitializeParams) -> None:
        self._loop = asyncio.get_running_loop()
        encoding = self.server.workspace.position_encoding
        self.documents.encoding = cast(Encoding, getattr(encoding, "value", encoding))
        self._editor_settings = _own_section(params.initialization_options, params.initialization_options)
        roots = [folder.uri for folder in params.workspace_folders or ()] or [self.server.workspace.root_uri]
        self.documents.folders = {path_of(uri): uri for uri in roots if uri and uri.startswith("file:")}
        experimental = params.capabilities.experimental
        self._wants_status = isinstance(experimental, dict) and bool(experimental.get("sapflowStatus"))
        progress = no_progress if self._wants_status else partial(editor_progress, self.server, self._loop)
        on_activity = partial(self._loop.call_soon_threadsafe, self._push_status)
        self.indexer = Indexer(self._configured, progress, self.diagnostics.schedule, on_activity, self.report)

    def start(self) -> None:
        if not self._indexing:
            self._configured()
            self.indexer.refresh()
            self._indexing = asyncio.create_task(self.indexer.run())

    def status(self) -> dict[str, Any]:
        workspace = self.workspace
        return {
            "version": __version__,
            **self.indexer.activity._asdict(),
            "files": len(workspace.disk),
            "skipped": len(workspace.skipped),
            "device": workspace.models.device,
            "folders": list(map(str, workspace.roots)),
            "problems": list(workspace.models.problems.values()),
        }

    def _push_status(self) -> None:
        if self._wants_status and (status := self.status()) != self._pushed_status:
            self._pushed_status = status
            self.server.protocol.notify("sapflow/status", status)

    def report(self, message: str) -> None:
        """Shows a problem to the user, once. Any thread may call it."""
        if message not in self._reported:
            self._reported.add(message)
            shown = types.ShowMessageParams(types.MessageType.Warning, f"Sapflow: {message}")
            self._loop.call_soon_threadsafe(self.server.window_show_message, shown)

    def _configured(self) -> Workspace:
        """The workspace, brought in line with the folders and with every source of settings."""
        roots = [Path(folder) for folder in self.documents.folders]
        for root in filter(is_too_broad, roots):
            self.report(f"{root} is not indexed, as it is or holds your home folder. Open files still work.")
        for root in (root for root in roots if not root.exists()):
            self.report(f"The workspace folder {root} does not exist.")
        roots = [root for root in roots if not is_too_broad(root)]
        settings, earlier = self._settings(roots[0] if roots else None), self.workspace.settings
        if (settings.models, settings.device) != (earlier.models, earlier.device):
            buffers = self.workspace.buffers
            self.workspace = Workspace(roots, settings, Models(settings, self.report, needs_device=False))
            self.workspace.buffers = buffers
        self.workspace.roots, self.workspace.settings = roots, settings
        if settings != earlier:
            self.diagnostics.schedule()
        return self.workspace

    def _settings(self, project: Path | None) -> Settings:
        """A source of settings with a mistake in it is reported and left out."""
        for each, editor in (
            (project, self._editor_settings),
            (None, self._editor_settings),
            (project, None),
            (None, None),
        ):
            try:
                return load_settings(each, self._user_settings, editor)
            except SettingsError as error:
                self.report(f"{error}. Those settings are not used.")
        return Settings()

    def did_change_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        self._editor_settings = _own_section(params.settings, self._editor_settings)
        self._configured()
        self.indexer.refresh()

    def did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = {path_of(folder.uri) for folder in params.event.removed}
        folders = {path: uri for path, uri in self.documents.folders.items() if path not in removed}
        self.documents.folders = folders | {
            path_of(each.uri): each.uri for each in params.event.added if each.uri.startswith("file:")
        }
        self.indexer.refresh()

    def did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self._edited(self.documents.did_open(params.text_document), is_typed=False)

    def did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        is_typed = all(len(change.text.strip()) <= _MAX_TYPED_CHARACTERS for change in params.content_changes)
        self._edited(self.documents.did_change(params), is_typed=is_typed)

    def _edited(self, document: Document | None, *, is_typed: bool) -> None:
        """Warnings wait for a pause in typing, but follow a paste at once."""
        if document:
            self.workspace.set_buffer(document.path, document.buffer)
            self.diagnostics.flow_marks = {}
            self.diagnostics.schedule(document.path, at_once=not is_typed)

    def did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        if document := self.documents.get(params.text_document.uri):
            del self.documents.open[document.path]
            self.workspace.set_buffer(document.path, None)
            self.diagnostics.clear(document)
            self.diagnostics.schedule()

    def did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        self.documents.did_save(params.text_document.uri)
        self.indexer.refresh()

    def did_change_files(self, _: types.DidChangeWatchedFilesParams) -> None:
        self.indexer.refresh()


def _own_section(settings: Any, otherwise: Any) -> Any:
    return settings["sapflow"] if isinstance(settings, dict) and "sapflow" in settings else otherwise

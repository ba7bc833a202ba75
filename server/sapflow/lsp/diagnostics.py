"""Pushes the clone warnings of open documents, and the marks of a data-flow chain."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from sapflow.errors import SourceError
from sapflow.features.clones.finder import CloneFinder
from sapflow.lsp.clone_diagnostics import SOURCE, CloneNote, clone_notes
from sapflow.lsp.documents import Document, Documents
from sapflow.lsp.gap_diagnostics import gap_diagnostics
from sapflow.lsp.scheduler import Lane
from sapflow.workspace.buffers import Buffer
from sapflow.workspace.workspace import Workspace

_PAUSE_SECONDS = 0.1
_log = logging.getLogger(__name__)


class Diagnostics:
    def __init__(self, server: LanguageServer, documents: Documents, workspace: Callable[[], Workspace]) -> None:
        self._server, self._documents, self._workspace = server, documents, workspace
        self._lane = Lane("diagnostics", 1)
        self._update: asyncio.Task[None] | None = None
        self._published: dict[str, tuple[int, list[types.Diagnostic]]] = {}
        self._notes: dict[str, tuple[Buffer, list[CloneNote]]] = {}
        self.is_paused = False
        self.flow_marks: dict[str, list[types.Diagnostic]] = {}

    def schedule(self, first: str | None = None, *, at_once: bool = False) -> None:
        """A change anywhere can make or end a copy in any open document. It also cancels work on older text."""
        if self._update:
            self._update.cancel()
        self._update = asyncio.create_task(self._publish_all(first, 0 if at_once else _PAUSE_SECONDS))

    def clear(self, document: Document) -> None:
        self._published.pop(document.path, None)
        self._notes.pop(document.path, None)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(document.uri, []))

    async def _publish_all(self, first: str | None, pause: float) -> None:
        await asyncio.sleep(pause)
        workspace = self._workspace()
        finder = await self._lane.run(lambda: CloneFinder(workspace))
        for document in sorted(self._documents.open.values(), key=lambda each: each.path != first):
            try:
                found = await self._lane.run(partial(self._find, finder, document))
            except Exception:
                _log.exception("Cannot check %s", document.path)
                found = []
            latest = (document.version, found + self.flow_marks.get(document.path, []))
            if self._published.get(document.path) != latest:
                self._published[document.path] = latest
                self._server.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(document.uri, latest[1], document.version)
                )

    def _find(self, finder: CloneFinder, document: Document) -> list[types.Diagnostic]:
        try:
            document.buffer.source()
        except SourceError as error:
            start = types.Position(0, 0)
            message = f"Sapflow skips this file: it is past a limit ({error})."
            return [
                types.Diagnostic(
                    types.Range(start, start), message, types.DiagnosticSeverity.Information, source=SOURCE
                )
            ]
        gaps = (diagnostic for diagnostic, _ in gap_diagnostics(self._documents, document))
        return [*gaps, *(note.diagnostic for note in self._find_notes(finder, document))]

    def notes(self, document: Document) -> list[CloneNote]:
        """Those that the editor shows, unless the document has changed since."""
        known, notes = self._notes.get(document.path, (None, []))
        return notes if known is document.buffer else self._find_notes(CloneFinder(self._workspace()), document)

    def _find_notes(self, finder: CloneFinder, document: Document) -> list[CloneNote]:
        if self.is_paused:
            self._notes.pop(document.path, None)
            return []
        # An edit may have overtaken the request, and then the finder's lines are another revision's.
        if finder.snapshot.changes.get(document.path) is not document.buffer.record():
            return []
        notes = clone_notes(finder, self._documents, document)
        self._notes[document.path] = (document.buffer, notes)
        return notes

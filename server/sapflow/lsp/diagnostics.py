"""Pushes the clone warnings of open documents, and the marks of a data-flow chain."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from sapflow.errors import SourceError
from sapflow.features.clones.finder import CloneFinder, Match
from sapflow.lsp.documents import Document, Documents
from sapflow.lsp.scheduler import Lane
from sapflow.workspace.snapshot import Entry
from sapflow.workspace.workspace import Workspace

SOURCE = "sapflow"
_PAUSE_SECONDS = 0.1
_MAX_LINKS = 20


class Diagnostics:
    def __init__(self, server: LanguageServer, documents: Documents, workspace: Callable[[], Workspace]) -> None:
        self._server, self._documents, self._workspace = server, documents, workspace
        self._lane = Lane("diagnostics", 1)
        self._update: asyncio.Task[None] | None = None
        self._published: dict[str, tuple[int, list[types.Diagnostic]]] = {}
        self.flow_marks: dict[str, list[types.Diagnostic]] = {}

    def schedule(self, first: str | None = None) -> None:
        """A change anywhere can make or end a copy in any open document. It also cancels work on older text."""
        if self._update:
            self._update.cancel()
        self._update = asyncio.create_task(self._publish_all(first))

    def clear(self, document: Document) -> None:
        self._published.pop(document.path, None)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(document.uri, []))

    async def _publish_all(self, first: str | None) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        workspace = self._workspace()
        finder = await self._lane.run(lambda: CloneFinder(workspace))
        for document in sorted(self._documents.open.values(), key=lambda each: each.path != first):
            found = await self._lane.run(partial(self._find, workspace, finder, document))
            latest = (document.version, found + self.flow_marks.get(document.path, []))
            if self._published.get(document.path) != latest:
                self._published[document.path] = latest
                self._server.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(document.uri, latest[1], document.version)
                )

    def _find(self, workspace: Workspace, finder: CloneFinder, document: Document) -> list[types.Diagnostic]:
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
        if not workspace.settings.clones.warnings:
            return []
        copies = finder.copies(finder.snapshot.rows_of(document.path))
        return [self._warning(finder.snapshot.entries, copies[row]) for row in sorted(copies)]

    def _warning(self, entries: list[Entry], matches: list[Match]) -> types.Diagnostic:
        row, closest, (kind, similarity, _) = matches[0]
        path, _, function = entries[closest]
        place = f"{PurePath(path).name}:{function.name_start.line + 1}"
        message = f"{kind.capitalize()} copy of {function.qualified_name} ({place})"
        message += f", {similarity:.0%} alike" if kind != "exact" else ""
        message += f", and of {len(matches) - 1} more" if len(matches) > 1 else ""
        links = [
            types.DiagnosticRelatedInformation(
                types.Location(self._documents.uri(entries[other].path), self._name_range(entries[other])),
                f"{entries[other].function.qualified_name}: {verdict.kind}, {verdict.similarity:.0%} alike",
            )
            for _, other, verdict in matches[:_MAX_LINKS]
        ]
        severity = types.DiagnosticSeverity.Warning
        return types.Diagnostic(
            self._name_range(entries[row]),
            message,
            severity,
            "clone",
            source=SOURCE,
            related_information=links,
        )

    def _name_range(self, entry: Entry) -> types.Range:
        return self._documents.range_between(entry.function.name_start, entry.function.name_end)

"""The editor's documents, and conversion between its URIs and positions and our paths and offsets."""

import os
import sys
import unicodedata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from lsprotocol import types
from pygls import uris

from sapflow.languages import language_for_editor_id, language_of
from sapflow.syntax.text import Edit, Encoding, Position, Span, Text
from sapflow.workspace.buffers import Buffer
from sapflow.workspace.records import Point
from sapflow.workspace.snapshot import Entry

# Other schemes, such as a diff view's `git:`, show old versions of real files, which would all be copies.
_SCHEMES = ("file", "untitled", "vscode-notebook-cell")


class Document(NamedTuple):
    uri: str
    path: str
    version: int
    buffer: Buffer
    # What changes are measured from: the text as it was opened, and for newer functions as it was last saved.
    earlier: tuple[Buffer, ...]


def path_of(uri: str) -> str:
    """One name for all spellings of a file. A document that is no file keeps its URI."""
    try:
        path = (named := uris.to_fs_path(uri)) and Path(named).resolve()
        return str(_as_listed(path) if sys.platform == "darwin" else path) if path else uri
    except (OSError, RuntimeError, ValueError):
        return uri


def _as_listed(path: Path) -> Path:
    """macOS opens a file whatever the case and the composition of its accents, and `resolve` keeps those as given."""
    if path == path.parent:
        return path
    folder = _as_listed(path.parent)
    names = [each.name for each in folder.iterdir()] if path.exists() and os.access(folder, os.R_OK) else []
    alike = (name for name in names if _folded(name) == _folded(path.name))
    return folder / (path.name if path.name in names else next(alike, path.name))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


class Documents:
    def __init__(self) -> None:
        self.encoding: Encoding = "utf-16"
        self.open: dict[str, Document] = {}
        # The editor's spelling of each workspace folder.
        self.folders: dict[str, str] = {}

    def get(self, uri: str) -> Document | None:
        """By the spelling that opened it first, since a link on its path may have changed since."""
        return next((each for each in self.open.values() if each.uri == uri), None) or self.open.get(path_of(uri))

    def did_open(self, item: types.TextDocumentItem) -> Document | None:
        path, editor_id = path_of(item.uri), getattr(item.language_id, "value", item.language_id)
        language = language_of(path) or language_for_editor_id(editor_id)
        if language is None or item.uri.partition(":")[0] not in _SCHEMES:
            return None
        buffer = Buffer(language, Text.of(item.text))
        self.open[path] = Document(item.uri, path, item.version, buffer, (buffer,))
        return self.open[path]

    def did_save(self, uri: str) -> None:
        if document := self.get(uri):
            self.open[document.path] = document._replace(earlier=(document.earlier[0], document.buffer))

    def did_change(self, params: types.DidChangeTextDocumentParams) -> Document | None:
        if (document := self.get(params.text_document.uri)) is None:
            return None
        text = document.buffer.text
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                text = text.replace(self.span(text, change.range), change.text)
            else:
                text = Text.of(change.text)
        buffer = Buffer(document.buffer.language, text, document.buffer)
        self.open[document.path] = document._replace(version=params.text_document.version, buffer=buffer)
        return self.open[document.path]

    def uri(self, path: str) -> str:
        if document := self.open.get(path):
            return document.uri
        for folder, uri in self.folders.items():
            if Path(path).is_relative_to(folder):
                return f"{uri.removesuffix('/')}/{quote(Path(path).relative_to(folder).as_posix())}"
        return Path(path).as_uri() if Path(path).is_absolute() else path

    def offset(self, text: Text, position: types.Position) -> int:
        return text.offset(Position(position.line, position.character), self.encoding)

    def span(self, text: Text, lsp_range: types.Range) -> Span:
        return Span(*sorted((self.offset(text, lsp_range.start), self.offset(text, lsp_range.end))))

    def range(self, text: Text, span: Span) -> types.Range:
        return types.Range(*(types.Position(*text.position(offset, self.encoding)) for offset in span))

    def text_edit(self, document: Document, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range(document.buffer.text, edit.span), edit.text)

    def name_location(self, entry: Entry) -> types.Location:
        return types.Location(self.uri(entry.path), self.range_between(entry.unit.name_start, entry.unit.name_end))

    def range_between(self, start: Point, end: Point) -> types.Range:
        return types.Range(*(types.Position(*point.position(self.encoding)) for point in (start, end)))

"""What the editor has told the server, kept so that a new child can be told the same."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple
from urllib.parse import unquote

import msgspec

from sapflow.lsp.front.handshake import Initialize, Params
from sapflow.lsp.front.wire import encoded
from sapflow.syntax.text import Position, Span, Text

# Of the requests that the editor did not send, and whose replies it must not get.
OWN_ID = "sapflow/own"
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class _Position(Params):
    line: Count
    character: Count


class _Range(Params):
    start: _Position
    end: _Position


class _Change(Params):
    text: str
    range: _Range | None = None


class _Document(Params):
    uri: str
    version: int | None = None
    language_id: str = ""
    text: str = ""


class _DocumentParams(Params):
    text_document: _Document
    content_changes: tuple[_Change, ...] = ()


class _Open(NamedTuple):
    document: _Document
    text: Text


class Mirror:
    def __init__(self, initialize: Initialize) -> None:
        self._encoding = initialize.encoding
        self._start = [encoded(id=OWN_ID, method="initialize", params=initialize.for_the_child())]
        self._latest: dict[str, bytes] = {}
        self._open: dict[str, _Open] = {}
        self.edits = 0

    def note(self, method: str, params: Any, body: bytes) -> None:
        if method in ("initialized", "workspace/didChangeWorkspaceFolders"):
            self._start.append(body)
        elif method == "workspace/didChangeConfiguration" and b'"sapflow"' in body:
            self._latest[method] = body
        elif method == "workspace/executeCommand" and isinstance(params, dict):
            if params.get("command") in ("sapflow.pause", "sapflow.reindex"):
                is_pause = params["command"] == "sapflow.pause"
                self._latest[method] = encoded(id=OWN_ID, method=method, params=params) if is_pause else b""
        elif method in ("textDocument/didOpen", "textDocument/didChange", "textDocument/didClose"):
            try:
                self._note_document(method, msgspec.convert(params, _DocumentParams))
            except msgspec.ValidationError:
                return

    def _note_document(self, method: str, params: _DocumentParams) -> None:
        document, key = params.text_document, unquote(params.text_document.uri)
        self.edits += 1
        if method == "textDocument/didOpen":
            self._open[key] = _Open(msgspec.structs.replace(document, text=""), Text.of(document.text))
        elif (known := self._open.pop(key, None)) and method == "textDocument/didChange":
            text = known.text
            for change in params.content_changes:
                text = (
                    text.replace(self._span(text, change.range), change.text) if change.range else Text.of(change.text)
                )
            known.document.version = document.version
            self._open[key] = _Open(known.document, text)

    def _span(self, text: Text, changed: _Range) -> Span:
        ends = (Position(each.line, each.character) for each in (changed.start, changed.end))
        return Span(*sorted(text.offset(each, self._encoding) for each in ends))

    def messages(self) -> Iterator[bytes]:
        yield from self._start
        yield from filter(None, self._latest.values())
        for document, text in self._open.values():
            item = {"uri": document.uri, "languageId": document.language_id, "version": document.version or 0}
            yield encoded(method="textDocument/didOpen", params={"textDocument": {**item, "text": text.data.decode()}})

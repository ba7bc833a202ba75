"""The arguments of commands that act at a place."""

from lsprotocol import types
from msgspec import Struct

from sapflow.errors import SapflowError
from sapflow.lsp.documents import Document
from sapflow.lsp.front.mirror import Count
from sapflow.lsp.session import Session


class NoArguments(Struct):
    pass


class Position(Struct):
    line: Count
    character: Count

    def to_protocol(self) -> types.Position:
        return types.Position(self.line, self.character)


class Range(Struct):
    start: Position
    end: Position

    def to_protocol(self) -> types.Range:
        return types.Range(self.start.to_protocol(), self.end.to_protocol())


def open_document(session: Session, uri: str) -> Document:
    if (document := session.documents.get(uri)) is None:
        raise SapflowError(f"{uri} is not open, or not in a language that Sapflow reads")
    return document


class PlaceArguments(Struct):
    uri: str
    position: Position | None = None
    # Whether the server should put the result before the user, for editors without a plugin.
    show: bool = False

    def locate(self, session: Session) -> tuple[Document, int | None]:
        document = open_document(session, self.uri)
        if self.position is None:
            return document, None
        return document, session.documents.offset(document.buffer.text, self.position.to_protocol())

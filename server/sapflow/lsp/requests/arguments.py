"""The argument of commands that act at a place."""

from typing import Annotated

from lsprotocol import types
from msgspec import Meta, Struct

from sapflow.errors import SapflowError
from sapflow.lsp.documents import Document
from sapflow.lsp.session import Session

_Count = Annotated[int, Meta(ge=0)]


class Position(Struct):
    line: _Count
    character: _Count


class PlaceArguments(Struct):
    uri: str
    position: Position | None = None
    # Whether the server should put the result before the user, for editors without a plugin.
    show: bool = False

    def locate(self, session: Session) -> tuple[Document, int | None]:
        if (document := session.documents.get(self.uri)) is None:
            raise SapflowError(f"{self.uri} is not open, or not in a language that Sapflow reads")
        if self.position is None:
            return document, None
        position = types.Position(self.position.line, self.position.character)
        return document, session.documents.offset(document.buffer.text, position)

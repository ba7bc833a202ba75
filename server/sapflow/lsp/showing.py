"""Puts results before the user with standard requests alone, for editors without a plugin."""

import asyncio
import tempfile
from collections.abc import Mapping
from pathlib import Path

from lsprotocol import types

from sapflow.errors import SapflowError
from sapflow.lsp.documents import Document
from sapflow.lsp.session import Session


def tell(session: Session, message: str) -> None:
    session.server.window_show_message(types.ShowMessageParams(types.MessageType.Info, message))


def _open(session: Session, uri: str, selection: types.Range | None, otherwise: str) -> None:
    window = session.server.client_capabilities.window
    if window and window.show_document and window.show_document.support:
        session.server.window_show_document(types.ShowDocumentParams(uri, take_focus=True, selection=selection))
    else:
        tell(session, otherwise)


def apply_edit(session: Session, document: Document, edit: types.TextEdit, label: str) -> None:
    if (now := session.documents.get(document.uri)) is None or now.version != document.version:
        raise SapflowError("the file changed meanwhile; try again")
    session.server.workspace_apply_edit(
        types.ApplyWorkspaceEditParams(types.WorkspaceEdit({document.uri: [edit]}), label)
    )


def show_text(session: Session, file_name: str, text: str, title: str) -> str:
    """Returns the URI. The folder is new and private, so nothing of the user's is touched."""
    path = Path(tempfile.mkdtemp(prefix="sapflow-")) / file_name
    path.write_bytes(text.encode())
    _open(session, path.as_uri(), None, f"Sapflow wrote {title} to {path}")
    return path.as_uri()


def offer_places(session: Session, message: str, places: Mapping[str, types.Location]) -> None:
    """Opens the place that the user picks. The request that asked does not wait for that."""

    async def ask() -> None:
        choices = [types.MessageActionItem(title) for title in places]
        question = types.ShowMessageRequestParams(types.MessageType.Info, message, choices)
        if (answer := await session.server.window_show_message_request_async(question)) and answer.title in places:
            place = places[answer.title]
            _open(session, place.uri, place.range, place.uri)

    if places:
        session.question = asyncio.create_task(ask())
    else:
        tell(session, message)

"""Builds the server that runs behind the front, and owns failure: a handler only raises."""

import asyncio
import gc
import logging
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from sapflow import __version__
from sapflow.errors import SapflowError
from sapflow.lsp.protocol import Protocol
from sapflow.lsp.requests import clones, code_actions, flow, hover, repair, search, status, summaries, translate
from sapflow.lsp.requests.arguments import NoArguments, PlaceArguments
from sapflow.lsp.session import Session
from sapflow.trials import try_parses_first

Handler = Callable[[Session, Any], Awaitable[Any]]

# Each command's handler, and the type of its one argument.
COMMANDS: dict[str, tuple[Handler, type]] = {
    "sapflow.search": (search.search, search.SearchArguments),
    "sapflow.similar": (search.similar, search.SimilarArguments),
    "sapflow.clones": (clones.groups, clones.GroupArguments),
    "sapflow.clones.semantic": (clones.semantic, PlaceArguments),
    "sapflow.clones.diff": (clones.diff, clones.DiffArguments),
    "sapflow.doc": (summaries.write_doc, PlaceArguments),
    "sapflow.names": (summaries.names, PlaceArguments),
    "sapflow.repair": (repair.repair, PlaceArguments),
    "sapflow.translate": (translate.translate, translate.TranslateArguments),
    "sapflow.flow.sources": (partial(flow.trace, "sources"), PlaceArguments),
    "sapflow.flow.uses": (partial(flow.trace, "uses"), PlaceArguments),
    "sapflow.flow.clear": (flow.clear, NoArguments),
    "sapflow.status": (status.status, NoArguments),
    "sapflow.pause": (status.pause, status.PauseArguments),
    "sapflow.reindex": (status.reindex, NoArguments),
}
_log = logging.getLogger(__name__)


def build_server(user_settings: Path | None) -> LanguageServer:
    server = LanguageServer("sapflow", __version__, protocol_cls=Protocol)
    session = Session(server, user_settings)
    notifications: dict[str, Callable[[Any], None]] = {
        types.INITIALIZE: session.initialize,
        types.INITIALIZED: lambda _: session.start(),
        types.TEXT_DOCUMENT_DID_OPEN: session.did_open,
        types.TEXT_DOCUMENT_DID_CHANGE: session.did_change,
        types.TEXT_DOCUMENT_DID_CLOSE: session.did_close,
        types.TEXT_DOCUMENT_DID_SAVE: session.did_save,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: session.did_change_files,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: session.did_change_configuration,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: session.did_change_folders,
    }
    for method, notify in notifications.items():
        server.feature(method)(partial(notify))
    server.feature(types.TEXT_DOCUMENT_HOVER)(_guarded(session, hover.hover))
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION)(_guarded(session, code_actions.code_actions))
    server.feature(types.WORKSPACE_SYMBOL)(_guarded(session, search.workspace_symbol))
    server.feature(types.WORKSPACE_EXECUTE_COMMAND)(_guarded(session, _execute))
    return server


async def _execute(session: Session, params: types.ExecuteCommandParams) -> Any:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"There is no command {params.command}")
    handler, arguments_type = COMMANDS[params.command]
    try:
        arguments: Any = msgspec.convert((params.arguments or [{}])[0], arguments_type)
    except msgspec.ValidationError as error:
        raise JsonRpcInvalidParams(f"{params.command}: {error}") from error
    return await handler(session, arguments)


def _guarded(session: Session, handler: Handler) -> Callable[[Any], Awaitable[Any]]:
    async def handle(params: Any) -> Any:
        try:
            # A request that waits for the index must not wait for an editor that never sends `initialized`.
            session.start()
            return await handler(session, params)
        except JsonRpcException:
            raise
        except SapflowError as error:
            raise JsonRpcException(f"Sapflow: {error}", types.LSPErrorCodes.RequestFailed) from None
        except Exception as error:
            _log.exception("A request failed")
            raise JsonRpcException(
                f"Sapflow failed ({error!r}); its log has the details", types.ErrorCodes.InternalError
            ) from None

    return handle


def run_server(inbox: Connection, outbox: Connection, user_settings: Path | None, *, is_careful: bool) -> None:
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
    # pygls logs every message with its text, and a traceback for every error reply.
    for library in ("pygls", "watchfiles"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    if is_careful:
        try_parses_first()
    protocol = build_server(user_settings).protocol
    assert isinstance(protocol, Protocol)
    protocol.send = outbox.send_bytes
    gc.freeze()
    loop = asyncio.new_event_loop()

    def receive_all() -> None:
        with suppress(EOFError, OSError):
            while True:
                loop.call_soon_threadsafe(protocol.receive, inbox.recv_bytes())

    threading.Thread(target=receive_all, daemon=True).start()
    loop.run_forever()
